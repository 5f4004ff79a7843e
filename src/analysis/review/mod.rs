//! Games judged move by move, by how much of the winning chances each move throws away.

mod annotate;
pub(crate) mod html;
mod judgement;
mod verdict;

use std::ops::ControlFlow;

use dualchess_core::engine::{Engine, EngineError, Options};
use dualchess_core::rules::{Game, Side};
use dualchess_core::search::Limits;
use serde::Serialize;

#[cfg(feature = "gui")]
pub(crate) use self::annotate::{EVAL, eval_after, split_review};
pub(crate) use self::judgement::Judgement;
pub(crate) use self::verdict::Verdict;
use crate::machine::Workers;

/// A move's accuracy halves with each such loss of expected result.
const HALVING_LOSS: f64 = 0.1;

pub(crate) struct Reviewer {
    pub options: Options,
    /// For each search. A move that is not the best gets a second one.
    pub limits: Limits,
    pub workers: Workers,
}

pub(crate) struct Review {
    pub moves: Vec<Judgement>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Summary {
    pub moves: usize,
    /// From 0 to 100; `None` with no move.
    pub accuracy: Option<f64>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
}

impl Reviewer {
    /// `on_move` sees the moves in order. If it breaks, the review ends there.
    pub fn review(
        &self,
        game: &Game,
        mut on_move: impl FnMut(&Judgement) -> ControlFlow<()>,
    ) -> Result<Review, EngineError> {
        let mut so_far = Game::new(*game.start());
        let turns = game.moves().iter().map(|&mv| {
            let before = so_far.clone();
            so_far.push(mv);
            (before, mv)
        });
        let judge = |engine: &mut Option<Engine>, (before, mv)| {
            let engine = engine.get_or_insert_with(|| Engine::new(self.options.clone()));
            Judgement::search(engine, before, mv, &self.limits)
        };
        let mut moves = Vec::new();
        self.workers.in_order(turns, judge, |judgement| {
            let judgement = judgement?;
            let goes_on = on_move(&judgement).is_continue();
            moves.push(judgement);
            Ok(goes_on)
        })?;
        Ok(Review { moves })
    }
}

impl Review {
    pub fn summary(&self, side: Side) -> Summary {
        let moves = || self.moves.iter().filter(|judgement| judgement.side == side);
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
