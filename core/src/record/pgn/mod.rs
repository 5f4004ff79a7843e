//! Games as PGN: tags, moves, comments, variations and glyphs, many games to a file.

mod lexer;
mod note;
mod parser;
mod reader;
mod tags;
#[cfg(test)]
mod tests;
mod writer;

use std::fmt;

pub use note::{Eval, Note};
pub use reader::Reader;
pub use tags::Tags;

use crate::rules::{Game, Move, Outcome, Position, Side};

/// The most bytes in the text of one game.
const GAME_LIMIT: usize = 4 << 20;
/// The most tags in one game.
const TAG_LIMIT: usize = 256;
/// How deep variations may lie inside one another.
pub const NESTING_LIMIT: usize = 64;

/// The marks that stand for glyphs 1 to 6.
const MOVE_MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Side),
    Draw,
}

impl GameResult {
    /// What a side scored: 0, 1 or 2.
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

/// One game. It displays as its PGN, with the blank line that ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// Every tag but `Result`, `Variant`, `SetUp` and `FEN`, which the other fields hold.
    pub tags: Tags,
    pub start: Position,
    pub line: Line,
    /// `None` for a game that is not over.
    pub result: Option<GameResult>,
}

/// The main line or a variation. Its moves are legal, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// What is said before the first move.
    pub comments: Vec<String>,
    pub nodes: Vec<Node>,
}

/// A move and what is written after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub mv: Move,
    /// Numeric annotation glyphs; 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    pub note: Option<Note>,
    pub comments: Vec<String>,
    /// Lines played instead of this move.
    pub variations: Vec<Line>,
}

impl Node {
    pub fn new(mv: Move) -> Node {
        Node { mv, glyphs: Vec::new(), note: None, comments: Vec::new(), variations: Vec::new() }
    }
}

impl Line {
    pub fn from_moves(moves: &[Move]) -> Line {
        Line { comments: Vec::new(), nodes: moves.iter().copied().map(Node::new).collect() }
    }

    /// Adds a comment after everything so far.
    pub fn comment(&mut self, text: String) {
        self.nodes.last_mut().map_or(&mut self.comments, |node| &mut node.comments).push(text);
    }
}

impl Record {
    /// The bare moves of a game, with its result if the rules have ended it.
    pub fn from_game(game: &Game) -> Record {
        let result = game.outcome().map(GameResult::from);
        Record { tags: Tags::default(), start: *game.start(), line: Line::from_moves(game.moves()), result }
    }

    /// The main line.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.line.nodes.iter().for_each(|node| game.push(node.mv));
        game
    }
}
