//! A line of play as the board shows it.

use dualchess_core::rules::Move;
use dualchess_core::search::Score;

/// A line is cut to this many plies, since no screen shows more.
pub const LONGEST_LINE: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    /// From 1.
    pub rank: usize,
    pub depth: u64,
    pub nodes: u64,
    pub nps: u64,
    pub score: Score,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}
