//! The learners that fit named coefficients to a run's games: the evaluation's, and the ratings' weights.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use dualchess_core::coefficients::Id;
use dualchess_core::engine::Profile;

use super::fit::{Corpus, Fit, Fitted, Target};
use super::generations::{Candidate, Loop, read};
use super::progress::Match;
use super::{Selection, unless_starved};
use crate::data::{GameFile, SelfplayRules, Task};
use crate::machine::System;
use crate::work::chunks;

const GAMES: &str = "games.dcg";
/// Played whatever the clock says, since a fit needs something to work on.
const FEWEST_GAMES: u64 = 8;
/// Random moves lead to positions that the present coefficients would never choose.
const RANDOM_SHARE: f64 = 0.02;
/// A fit learns from this many generations, the last ones.
const WINDOW: u32 = 3;

/// The ratings are fitted to this many positions for each second of the run, within bounds.
const RATED_A_SECOND: f64 = 4.0;
const FEWEST_RATED: f64 = 500.0;
const MOST_RATED: f64 = 20_000.0;

/// Plays until a time, and fits the chosen coefficients of the evaluation unless the candidate is `made` already.
pub(super) fn candidate(run: &mut Loop<'_>, best: &Profile, made: Option<Profile>, until: f64) -> Result<Candidate> {
    let (generation, games) = (run.done() + 1, play(run, until)?);
    if let Some(profile) = made {
        return Ok(Candidate { profile, games });
    }
    run.working(format!("generation {generation}: fitting"))?;
    let window = generation.saturating_sub(WINDOW) + 1..=generation;
    let files: Vec<_> = window.map(|generation| run.place(generation).join(GAMES)).collect();
    let tuned = run.run.start().into_iter().flat_map(|start| start.tuned()).flatten();
    let fit = new_fit(run, Target::Eval, tuned)?;
    // A tiny variant's games may all end in the opening, or have mate scores throughout.
    let fitted = fitted(run, &fit, &files, Target::Eval.most_positions())?;
    let coefficients = fitted.map_or_else(|| best.coefficients.clone(), |fitted| fitted.coefficients);
    Ok(Candidate { profile: Profile { coefficients, ..best.clone() }, games })
}

/// Returns the number of games that the generation has.
fn play(run: &mut Loop<'_>, until: f64) -> Result<u64> {
    let (generation, player) = (run.done() + 1, run.player(&run.best_place()));
    let (planned, mut file) =
        (run.tuner.method.games(generation), GameFile::open(&run.place(generation).join(GAMES), |_| Ok(()))?);
    let goes_on = |run: &mut Loop<'_>, games: u64| {
        let seconds = run.working(format!("generation {generation}: self-play, {games} of {planned}"))?;
        anyhow::Ok(games < planned && (seconds < until || games < FEWEST_GAMES))
    };
    if goes_on(run, file.summary().games)? {
        let rules = SelfplayRules { random_share: RANDOM_SHARE, ..SelfplayRules::default() };
        let numbers = chunks(file.summary().games..planned, run.tuner.executor.unit_games());
        run.play(
            run.seed(),
            numbers.map(|numbers| (vec![player.clone()], Task::Selfplay(rules, numbers))),
            |run, played| {
                played.games.iter().try_for_each(|game| file.add(game))?;
                goes_on(run, file.summary().games)
            },
        )?;
    }
    Ok(file.summary().games)
}

/// The best profile with its ratings' weights fitted to strong games, if those predict better and play no worse.
pub(super) fn with_better_ratings(run: &mut Loop<'_>, best: Profile, games: &[PathBuf]) -> Result<Profile> {
    let (generation, method) = (run.done(), &run.tuner.method);
    let place = run.place(generation).join("ratings");
    if !Profile::is_in(&System, &place) {
        run.working("fitting the ratings")?;
        let positions = (RATED_A_SECOND * run.tuner.seconds).min(method.games(generation) as f64);
        let fit = Fit { rounds: 1, ..new_fit(run, Target::Ratings, Id::all())? };
        let fitted = fitted(run, &fit, games, positions.clamp(FEWEST_RATED, MOST_RATED) as usize)?;
        let Some(fitted) = fitted.filter(|fitted| fitted.after().held_out_loss < fitted.before.held_out_loss) else {
            return Ok(best);
        };
        Profile { coefficients: fitted.coefficients, ..best.clone() }.write(&System, &place)?;
    }
    // The final match needs most of the time that is left.
    let deadline = (2.0 * run.progress.seconds()? + run.tuner.seconds) / 3.0;
    let players = [run.player(&place), run.player(&run.best_place())];
    let (_, has_won) = run.test(Match::Ratings(generation), players, method.trial(generation, 0), deadline, false)?;
    if has_won { read(&place) } else { Ok(best) }
}

/// A fit that begins from the best engine so far, as it plays.
fn new_fit(run: &Loop<'_>, target: Target, free: impl IntoIterator<Item = Id>) -> Result<Fit> {
    let evaluator = Arc::clone(run.player(&run.best_place()).contestant()?.options().evaluator());
    Ok(Fit::new(target, Selection::from_iter(free), evaluator, run.tuner.workers))
}

fn fitted(run: &Loop<'_>, fit: &Fit, games: &[PathBuf], most_positions: usize) -> Result<Option<Fitted>> {
    let corpus = Corpus::read(games, Some(run.tuner.variant), most_positions, run.tuner.seed);
    unless_starved(corpus.and_then(|corpus| fit.run(&corpus, &mut |_| ())))
}
