//! Games as PGN: tags, moves, comments, variations and glyphs, many games to a file.

mod header;
mod lexer;
mod note;
mod parser;
mod reader;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod tree;
mod writer;

use std::fmt;

pub use note::Note;
pub use reader::Reader;
pub use tags::Tags;
pub(super) use token::{is_like_a_move, without_marks};
pub use tree::{Line, Node, Record};

use crate::rules::{Outcome, Side};

/// The most bytes in the text of one game.
const GAME_LIMIT: usize = 4 << 20;
/// The most tags in one game.
const TAG_LIMIT: usize = 256;
/// How deep variations may lie inside one another.
pub const NESTING_LIMIT: usize = 64;

/// The marks that stand for glyphs 1 to 6.
const MOVE_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Who won a game, by the rules or otherwise. It displays as `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameResult {
    /// This side won.
    Win(Side),
    /// Nobody did.
    Draw,
}

impl GameResult {
    /// Who won; `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            GameResult::Win(side) => Some(side),
            GameResult::Draw => None,
        }
    }

    /// What a side scored: 0, 1 or 2.
    #[doc(hidden)]
    pub fn half_points(self, side: Side) -> usize {
        match self {
            GameResult::Win(winner) => 2 * usize::from(winner == side),
            GameResult::Draw => 1,
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.winner().map_or(GameResult::Draw, GameResult::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["0-1", "1/2-1/2", "1-0"][self.half_points(Side::White)])
    }
}
