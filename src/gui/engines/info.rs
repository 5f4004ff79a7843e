//! A line of play as the board shows it.

use dualchess_core::rules::{Move, Position};
use dualchess_core::search::Score;

use crate::arena::client;

/// No screen shows more of a line.
pub(in crate::gui) const LONGEST_LINE: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::gui) struct Info {
    /// From 1.
    pub rank: usize,
    pub depth: u64,
    pub nodes: u64,
    pub nps: u64,
    pub score: Score,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}

impl Info {
    /// `None` unless the engine gives an exact score and a legal move.
    pub(super) fn new(info: &client::Info, position: &Position) -> Option<Info> {
        let score = info.exact_score()?;
        let moves: Vec<_> = info.moves(position).take(LONGEST_LINE).collect();
        let [depth, nodes, nps] = [info.depth.map(u64::from), info.nodes, info.nps].map(Option::unwrap_or_default);
        (!moves.is_empty()).then_some(Info { rank: info.multipv, depth, nodes, nps, score, moves })
    }
}
