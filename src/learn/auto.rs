//! The loop for coefficients: play, fit, confirm by match, keep only what won, and again.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dualchess_core::coefficients::Coefficients;
use dualchess_core::rules::Variant;

use super::fit::{Corpus, Fit, Target};
use super::generations::{Generation, Generations, Match, Observer, Subject, test_of};
use super::{Selection, load};
use crate::arena::stats::{Hypothesis, Pentanomial};
use crate::data::{self, Contestant, Seat, Selfplay, pair_score};
use crate::run::folder::RunKind;
use crate::storage::Guard;
use crate::storage::atomic;
use crate::work::Workers;

/// Early gains are large and show in few games; later ones need more to find and to confirm.
const FIRST_GAMES: f64 = 300.0;
const GROWTH: f64 = 1.5;
const MOST_GAMES: f64 = 20_000.0;
/// Played whatever the clock says, since a fit needs something to work on.
const FEWEST_GAMES: u64 = 8;
/// Random moves lead to positions that the present coefficients would never choose.
const RANDOM_SHARE: f64 = 0.02;
/// A fit learns from this many generations, the last ones.
const WINDOW: u32 = 3;

/// The shares of the time: for the final match, and the least for which a generation is begun.
const FINAL_SHARE: f64 = 0.1;
const SHORTEST_GENERATION: f64 = 0.06;
/// The share of the remaining time that a generation's self-play may take.
const PLAY_SHARE: f64 = 0.5;

pub(crate) struct Auto {
    pub contestant: Contestant,
    pub variant: Variant,
    pub selection: Selection,
    pub seed: u64,
    /// The run ends at whichever of these two comes first. Either may be endless.
    pub seconds: f64,
    pub generations: u32,
    pub workers: Workers,
}

pub(crate) struct Summary {
    pub generations: Vec<Generation>,
    /// The best coefficients against the first, in games that had no part in choosing them.
    pub final_match: Pentanomial,
    pub best: Coefficients,
    pub file: PathBuf,
}

impl Auto {
    pub fn run(&self, path: &Path, guard: Guard, observer: &mut dyn Observer) -> Result<Summary> {
        let selection = self.selection.filter(|id| Target::Eval.uses(id));
        ensure!(
            !selection.ids().is_empty(),
            "none of the chosen coefficients is part of the evaluation; `tune spsa` tunes any"
        );
        let settings = serde_json::json!({
            "seed": self.seed,
            "variant": self.variant,
            "tuned": selection.names().join(","),
            "engine": self.contestant.identity(path),
        });
        let generations = Generations::open(path, (RunKind::Auto, &settings, self.seed), guard, observer)?;
        let mut run = Run { auto: self, generations };
        run.save()?;
        while run.goes_on()? {
            run.generation()?;
            run.save()?;
        }
        let final_match = run.final_match()?;
        run.generations.progress.stop_clock()?;
        Ok(Summary { generations: run.generations.all().to_vec(), final_match, best: run.best()?, file: run.save()? })
    }
}

struct Run<'a> {
    auto: &'a Auto,
    generations: Generations<'a>,
}

impl Run<'_> {
    fn goes_on(&mut self) -> Result<bool> {
        let (done, last_start) =
            (self.generations.done(), self.auto.seconds * (1.0 - FINAL_SHARE - SHORTEST_GENERATION));
        let has_time = self.generations.progress.seconds()? < last_start;
        Ok(done < self.auto.generations && (done == 0 || has_time || self.generations.is_under_way()))
    }

    fn candidate_file(&self, generation: u32) -> PathBuf {
        self.generations.place(generation).join("candidate.toml")
    }

    fn best(&self) -> Result<Coefficients> {
        let start = self.auto.contestant.coefficients();
        let kept = self.generations.last_kept();
        kept.map_or_else(|| Ok(start.clone()), |generation| load(&self.candidate_file(generation), start))
    }

    fn generation(&mut self) -> Result<()> {
        let (generation, best) = (self.generations.done() + 1, self.best()?);
        let deadline = self.auto.seconds * (1.0 - FINAL_SHARE);
        let games = self.play(generation, &best, deadline)?;
        if !self.candidate_file(generation).exists() {
            atomic::write(&self.candidate_file(generation), self.fit(generation, &best)?.to_toml())?;
        }
        let candidate = load(&self.candidate_file(generation), &best)?;
        let most_pairs = if candidate == best { 0 } else { planned_games(generation) / 2 };
        let test = test_of(planned_games(generation));
        let is_settled = |results: &Pentanomial| results.pairs() >= most_pairs || test.accepted(results).is_some();
        let results = self.play_match(Match::Trial(generation), [&candidate, &best], deadline, is_settled)?;
        let kept = test.accepted(&results).map_or(results.is_ahead(), |verdict| verdict == Hypothesis::H1);
        self.generations.finish(Subject::Coefficients, games, results, kept)
    }

    /// Returns the number of games that the generation has.
    fn play(&mut self, generation: u32, best: &Coefficients, deadline: f64) -> Result<u64> {
        let Auto { contestant, variant, workers, .. } = self.auto;
        let selfplay = Selfplay::new(contestant.with(best)?, *variant, self.generations.seed(generation));
        let selfplay = Selfplay { random_share: RANDOM_SHARE, ..selfplay };
        let mut run = data::Run::open(&self.generations.place(generation), &selfplay, 0, Guard::default())?;
        if !self.candidate_file(generation).exists() {
            let (now, planned) = (self.generations.progress.seconds()?, planned_games(generation));
            let until = now + (deadline - now) * PLAY_SHARE;
            run.play(planned, *workers, |summary| {
                let activity = format!("generation {generation}: self-play, {} of {planned}", summary.games);
                Ok(self.generations.working(activity)? < until || summary.games < FEWEST_GAMES)
            })?;
        }
        Ok(run.summary().games)
    }

    fn fit(&mut self, generation: u32, best: &Coefficients) -> Result<Coefficients> {
        self.generations.working(format!("generation {generation}: fitting"))?;
        let window = generation.saturating_sub(WINDOW) + 1..=generation;
        let places: Vec<_> = window.map(|number| self.generations.place(number)).collect();
        let Auto { selection, seed, workers, .. } = self.auto;
        let corpus = Corpus::read(&places, None, Target::Eval.most_positions(), *seed)?;
        match Fit::new(Target::Eval, selection.clone(), *workers).run(&corpus, best, &mut |_| ()) {
            // A tiny variant's games may all end in the opening, or have mate scores throughout.
            Err(error) if error.is::<super::fit::NoPositions>() => Ok(best.clone()),
            fitted => Ok(fitted?.coefficients),
        }
    }

    fn final_match(&mut self) -> Result<Pentanomial> {
        let Some(generation) = self.generations.last_kept() else { return Ok(Pentanomial::default()) };
        let pairs = planned_games(self.generations.done());
        let (best, start) = (self.best()?, self.auto.contestant.coefficients());
        self.play_match(Match::Final(generation), [&best, start], self.auto.seconds, |results| results.pairs() >= pairs)
    }

    fn play_match(
        &mut self,
        name: Match,
        sides: [&Coefficients; 2],
        deadline: f64,
        is_settled: impl Fn(&Pentanomial) -> bool,
    ) -> Result<Pentanomial> {
        let Auto { contestant, variant, workers, .. } = self.auto;
        let (first, second) = (contestant.with(sides[0])?, contestant.with(sides[1])?);
        self.generations.play_match(name, deadline, is_settled, |seed, next, take| {
            let play = |seats: &mut [Seat; 2], pair| pair_score([&first, &second], seats, *variant, seed, pair);
            workers.in_order(next.., play, |half_points| take(half_points?))
        })
    }

    /// Writes the best coefficients so far and the plot, and returns the path of the coefficients.
    fn save(&self) -> Result<PathBuf> {
        let path = self.generations.folder.file("coefficients.toml");
        atomic::write(&path, self.best()?.to_toml())?;
        self.generations.save_plot()?;
        Ok(path)
    }
}

fn planned_games(generation: u32) -> u64 {
    (FIRST_GAMES * GROWTH.powf(f64::from(generation) - 1.0)).min(MOST_GAMES) as u64
}
