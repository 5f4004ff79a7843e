//! Games judged move by move, by how much of the winning chances each move throws away.

mod annotate;
mod hindsight;
mod judgement;
mod verdict;
mod workers;

use std::ops::ControlFlow;

use dualchess_core::engine::{Engine, EngineError, Options};
use dualchess_core::rules::{Game, Side};
use dualchess_core::search::{Limits, Line, StopHandle};
use serde::Serialize;

pub use self::annotate::{EVAL, eval_after, split_review};
use self::hindsight::{Hindsight, leading_to};
pub use self::judgement::{Choice, Judgement};
pub use self::verdict::Verdict;
pub use self::workers::{Found, Search, Sink, Workers};

/// A move's accuracy halves with each such loss of expected result.
const HALVING_LOSS: f64 = 0.1;

/// The PGN tag that counts the plies of a fair opening.
pub const OPENING_PLIES_TAG: &str = "OpeningPlies";

pub struct Reviewer<W> {
    pub options: Options,
    /// For the search of each position. A move that may be an error gets longer ones.
    pub limits: Limits,
    pub workers: W,
}

pub struct Review {
    pub moves: Vec<Judgement>,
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
    /// `on_move` sees each move in order, and then once more, from the last, if hindsight changes its
    /// judgement. If it breaks or `stop` says so, the review ends there. The first `opening` plies were meant to
    /// be level, not best, and are not held against anyone.
    pub fn review(
        &self,
        game: &Game,
        opening: usize,
        stop: &StopHandle,
        mut on_move: impl FnMut(&Judgement) -> ControlFlow<()>,
    ) -> Result<Review, EngineError> {
        let (played, options, limits) = (game.moves(), &self.options, &self.limits);
        let until = |ply: usize| {
            let mut so_far = Game::new(*game.start());
            played[..ply].iter().for_each(|&mv| so_far.push(mv));
            so_far
        };
        let search = |engine: &mut Option<Engine>, ply| {
            let engine = engine.get_or_insert_with(|| Engine::one_of_many(options.clone()));
            Hindsight { engine, limits, stop }.search(&until(ply), limits)
        };

        let judge = |before: &Game, played: &Line, best: &Line| match before.moves().len() < opening {
            true => Judgement::of_opening(before, played, options),
            false => Judgement::new(before, played, best, options),
        };

        let (mut found, mut moves) = (Vec::<Option<Line>>::new(), Vec::new());
        self.workers.search_each(played.len() + 1, &search, &mut |line| {
            let line = line?;
            if let Some(Some(best)) = found.last() {
                let before = until(moves.len());
                moves.push(judge(&before, &leading_to(&before, played[moves.len()], line.as_ref()), best));
            }
            found.push(line);
            Ok(!stop.is_stopped() && moves.last().is_none_or(|last| on_move(last).is_continue()))
        })?;
        if moves.len() < played.len() {
            return Ok(Review { moves });
        }

        let mut hindsight = Hindsight { engine: &mut Engine::one_of_many(options.clone()), limits, stop };
        let mut next = found.pop().flatten();
        for (ply, found) in found.into_iter().enumerate().filter_map(|(ply, line)| Some((ply, line?))).rev() {
            let before = until(ply);
            let line = leading_to(&before, played[ply], next.as_ref());
            let best = next.insert(hindsight.best(&before, &line, &found)?);
            if (&line, &*best) != (&moves[ply].played.line, &moves[ply].best.line) {
                moves[ply] = judge(&before, &line, best);
                if stop.is_stopped() || on_move(&moves[ply]).is_break() {
                    break;
                }
            }
        }
        Ok(Review { moves })
    }
}

impl Review {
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
