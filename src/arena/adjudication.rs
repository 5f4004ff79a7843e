//! Ending a game early, by the players' own scores.

use dualchess_core::rules::Side;
use dualchess_core::search::Score;
use serde::Serialize;

/// A side resigns once its score has been `score` or more below zero for `moves` moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Resign {
    pub(crate) moves: u32,
    pub(crate) score: i32,
    /// Whether the opponent must have agreed for as long.
    pub(crate) two_sided: bool,
}

/// A game is drawn, from move number `from_move`, once both scores have been within `score` of zero
/// for `moves` moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Draw {
    pub(crate) from_move: u32,
    pub(crate) moves: u32,
    pub(crate) score: i32,
}

impl Default for Resign {
    fn default() -> Resign {
        Resign { moves: 4, score: 1000, two_sided: false }
    }
}

impl Default for Draw {
    fn default() -> Draw {
        Draw { from_move: 40, moves: 8, score: 10 }
    }
}

/// The scores that each side has given for its moves.
#[derive(Default)]
pub(super) struct ScoreHistory([Vec<Option<i32>>; 2]);

impl ScoreHistory {
    pub(super) fn push(&mut self, side: Side, score: Option<Score>) {
        self.0[side.index()].push(score.map(|score| match score {
            Score::Cp(value) => value,
            Score::Mate(moves) if moves > 0 => i32::MAX,
            Score::Mate(_) => -i32::MAX,
        }));
    }

    pub(super) fn resigns(&self, side: Side, rule: Resign) -> bool {
        self.last_all(side, rule.moves, |score| score <= -rule.score)
            && (!rule.two_sided || self.last_all(!side, rule.moves, |score| score >= rule.score))
    }

    pub(super) fn are_drawn(&self, move_number: u32, rule: Draw) -> bool {
        let is_level = |side| self.last_all(side, rule.moves, |score| (-rule.score..=rule.score).contains(&score));
        move_number >= rule.from_move && Side::BOTH.into_iter().all(is_level)
    }

    fn last_all(&self, side: Side, moves: u32, holds: impl Fn(i32) -> bool) -> bool {
        let scores = &self.0[side.index()];
        scores.len() >= moves as usize
            && scores.iter().rev().take(moves as usize).all(|score| score.is_some_and(&holds))
    }
}
