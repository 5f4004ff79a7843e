//! What a search has found.

use std::time::Duration;

use super::value::{WIN, is_decided};
use crate::rules::Move;
use crate::score::Score;

impl Score {
    pub(super) fn from_value(value: i32) -> Score {
        if is_decided(value) { Score::Mate(value.signum() * ((WIN - value.abs() + 1) / 2)) } else { Score::Cp(value) }
    }
}

/// A first move with the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What it leads to.
    pub score: Score,
    /// The principal variation; never empty.
    pub pv: Vec<Move>,
    /// Whether the search ended before it knew how much better than `score` the move is.
    pub is_lower_bound: bool,
}

impl Line {
    #[doc(hidden)]
    pub fn new(score: Score, pv: Vec<Move>) -> Line {
        Line { score, pv, is_lower_bound: false }
    }
}

/// The state of a search after an iteration, or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The depth of the last finished iteration, in plies.
    pub depth: u32,
    /// The length of the longest line searched.
    pub seldepth: u32,
    /// The positions reached by playing a move, on all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub time: Duration,
    /// The share of the table that this search has filled, in thousandths.
    pub hashfull: u32,
    /// The best lines, best first; none if there is no legal move.
    pub lines: Vec<Line>,
}

impl Report {
    /// The move to play, if there is a legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.pv.first().copied()
    }
}
