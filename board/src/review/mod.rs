//! Games judged move by move, by how much of the winning chances each move throws away.

mod annotate;
mod annotation;
mod hindsight;
mod judgement;
mod level;
mod moments;
mod refutation;
mod verdict;
mod workers;

use dualchess_core::engine::{Engine, EngineError, Options};
use dualchess_core::rules::{Game, Side};
use dualchess_core::search::{Limits, Line, StopHandle};
use serde::Serialize;

pub use self::annotate::{EVAL, commands, eval_after, split_review};
pub use self::annotation::Annotation;
use self::hindsight::{Hindsight, leading_to};
pub use self::judgement::{Choice, Judgement};
pub use self::level::Level;
use self::level::mean_loss;
pub use self::refutation::refutation;
pub use self::verdict::Verdict;
pub use self::workers::{Found, Search, Sink, Workers};

/// A move's accuracy halves with each such loss of expected result.
const HALVING_LOSS: f64 = 0.1;

/// The PGN tag that counts the plies of a fair opening.
pub const OPENING_PLIES_TAG: &str = "OpeningPlies";

/// The PGN tag with the level that a review has judged by.
const LEVEL_TAG: &str = "ReviewLevel";

pub struct Reviewer<W> {
    pub options: Options,
    /// For the search of each position. A move that may be an error gets longer ones.
    pub limits: Limits,
    pub workers: W,
}

/// A game, and what is known of it beforehand.
pub struct Subject {
    pub game: Game,
    /// So many plies were meant to be level, not best, and are not held against anyone.
    pub opening: usize,
    /// Without one, it is estimated from the moves.
    pub level: Option<Level>,
    /// The best lines of the first positions, as an interrupted review has found them.
    pub found: Vec<Line>,
}

/// A review takes both steps for each move: the first from the start of the game, and the second back from its end.
pub enum Step<'a> {
    /// The move has a score but no grade yet. The line is the best of the position before it.
    Searched(&'a Judgement, &'a Line),
    Judged(&'a Judgement),
}

pub struct Review {
    pub moves: Vec<Judgement>,
    pub level: Level,
    pub is_level_estimated: bool,
    /// What an estimate rests on: the score that a move loses on average. `None` in a very short game.
    pub mean_loss: Option<f64>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub moves: usize,
    /// From 0 to 100; `None` with no move.
    pub accuracy: Option<f64>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

impl<W: Workers> Reviewer<W> {
    /// `None` if it has been stopped.
    pub fn review(
        &self,
        subject: &Subject,
        stop: &StopHandle,
        mut on_step: impl FnMut(Step<'_>),
    ) -> Result<Option<Review>, EngineError> {
        let Subject { game, opening, .. } = subject;
        let (played, options, limits) = (game.moves(), &self.options, &self.limits);
        let until = |ply: usize| {
            let mut so_far = Game::new(*game.start());
            played[..ply].iter().for_each(|&mv| so_far.push(mv));
            so_far
        };
        let search = |engine: &mut Option<Engine>, ply: usize| match subject.found.get(ply) {
            Some(known) => Ok(Some(known.clone())),
            None => {
                let engine = engine.get_or_insert_with(|| Engine::one_of_many(options.clone()));
                Hindsight { engine, limits, stop }.search(&until(ply), limits)
            }
        };
        let mean_loss = |found: &[Option<Line>]| mean_loss(found.get(*opening..)?);
        let level_of = |found: &[Option<Line>]| {
            subject.level.or_else(|| mean_loss(found).map(Level::with_mean_loss)).unwrap_or(Level::TOP)
        };

        let mut found = Vec::<Option<Line>>::new();
        self.workers.search_each(played.len() + 1, &search, &mut |next| {
            let next = next?;
            if let Some(Some(best)) = found.last().filter(|_| !stop.is_stopped()) {
                let before = until(found.len() - 1);
                let line = leading_to(&before, played[found.len() - 1], next.as_ref());
                on_step(Step::Searched(
                    &Judgement::new(&before, &line, &line, options, limits, level_of(&found)),
                    best,
                ));
            }
            found.push(next);
            Ok(!stop.is_stopped())
        })?;

        let (level, mean_loss) = (level_of(&found), mean_loss(&found));
        let mut hindsight = Hindsight { engine: &mut Engine::one_of_many(options.clone()), limits, stop };
        let (mut next, mut moves) = (found.pop().flatten(), Vec::new());
        for (ply, found) in found.into_iter().enumerate().filter_map(|(ply, line)| Some((ply, line?))).rev() {
            let before = until(ply);
            let line = leading_to(&before, played[ply], next.as_ref());
            let best = next.insert(hindsight.best(&before, &line, &found, level)?);
            if stop.is_stopped() {
                break;
            }
            let judgement = match ply < *opening {
                true => Judgement::of_opening(&before, &line, options, limits, level),
                false => Judgement::new(&before, &line, best, options, limits, level),
            };
            on_step(Step::Judged(&judgement));
            moves.push(judgement);
        }
        moves.reverse();
        moments::mark(&mut moves);
        let is_level_estimated = subject.level.is_none() && mean_loss.is_some();
        Ok((!stop.is_stopped()).then_some(Review { moves, level, is_level_estimated, mean_loss }))
    }
}

impl Review {
    /// The moves that decided the game, in their order.
    pub fn moments(&self) -> impl Iterator<Item = &Judgement> {
        self.moves.iter().filter(|judgement| judgement.is_moment)
    }

    /// The PGN tags with its level and each side's accuracy.
    pub fn tags(&self) -> Vec<(String, String)> {
        let level = format!("{}{}", self.level, if self.is_level_estimated { " (estimated)" } else { "" });
        let accuracy = |side| Some((format!("{side}Accuracy"), format!("{:.1}", self.summary(side).accuracy?)));
        Side::BOTH.into_iter().filter_map(accuracy).chain([(LEVEL_TAG.into(), level)]).collect()
    }

    pub fn summary(&self, side: Side) -> Summary {
        let moves = || self.moves.iter().filter(|judgement| judgement.side == side && !judgement.is_opening);
        let count = |verdict| moves().filter(|judgement| judgement.verdict == verdict).count();
        Summary {
            moves: moves().count(),
            // Playing on in a decided game would otherwise mend anyone's accuracy.
            accuracy: accuracy(moves().filter(|judgement| judgement.matters())).or_else(|| accuracy(moves())),
            inaccuracies: count(Verdict::Inaccuracy),
            mistakes: count(Verdict::Mistake),
            blunders: count(Verdict::Blunder),
        }
    }
}

/// The mean, in percent to one decimal.
fn accuracy<'a>(moves: impl Iterator<Item = &'a Judgement>) -> Option<f64> {
    let each: Vec<f64> = moves.map(|judgement| (-judgement.lost / HALVING_LOSS).exp2()).collect();
    (!each.is_empty()).then(|| (1000.0 * each.iter().sum::<f64>() / each.len() as f64).round() / 10.0)
}
