//! A game as a tree of moves.
//!
//! The fields that hold moves are hidden from the library's users, so that their trees hold only legal ones.

use super::{GameResult, Note, Tags};
use crate::rules::{Game, Move, MoveError, Position};

/// One game with its tags, comments and variations. It displays as its PGN, with the blank line that ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// Every tag but `Result`, `Variant`, `SetUp` and `FEN`, which come from the result and the start.
    pub tags: Tags,
    #[doc(hidden)]
    pub start: Position,
    #[doc(hidden)]
    pub line: Line,
    /// `None` for a game that is not over.
    pub result: Option<GameResult>,
}

/// The main line or a variation. Its moves are legal, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What is said before the first move.
    pub comments: Vec<String>,
    #[doc(hidden)]
    pub nodes: Vec<Node>,
    #[doc(hidden)]
    pub null_line: Option<String>,
}

/// A move and what is written after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    #[doc(hidden)]
    pub mv: Move,
    /// Numeric annotation glyphs; 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    /// What the engine that played the move said of it.
    pub note: Option<Note>,
    /// The comments, with any commands such as `[%clk 0:10:00]` in them.
    pub comments: Vec<String>,
    #[doc(hidden)]
    pub variations: Vec<Line>,
}

impl Record {
    /// A game with no move yet.
    pub fn new(start: Position) -> Record {
        Record { tags: Tags::default(), start, line: Line::default(), result: None }
    }

    /// The bare moves of a game, with its result if the rules have ended it.
    pub fn from_game(game: &Game) -> Record {
        let result = game.outcome().map(GameResult::from);
        Record { line: Line::from_moves(game.moves()), result, ..Record::new(*game.start()) }
    }

    /// Where the game begins, and under which rules.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The main line, with its comments and variations.
    pub fn line(&self) -> &Line {
        &self.line
    }

    /// The moves of the main line.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        self.line.nodes.iter().for_each(|node| game.push(node.mv));
        game
    }

    /// Follows `earlier` from the start and then `mv`, and returns the node of that move. A move that
    /// is new continues its line, or begins a variation. An illegal move changes nothing.
    pub fn insert(&mut self, earlier: &[Move], mv: Move) -> Result<&mut Node, MoveError> {
        let mut game = Game::new(self.start);
        earlier.iter().chain([&mv]).try_for_each(|&mv| game.play(mv))?;
        let (mut line, mut next) = (&mut self.line, 0);
        for &mv in game.moves() {
            if next == line.nodes.len() {
                line.nodes.push(Node::new(mv));
            } else if line.nodes[next].mv != mv {
                (line, next) = (line.nodes[next].variation_of(mv), 0);
            }
            next += 1;
        }
        Ok(&mut line.nodes[next - 1])
    }
}

impl Line {
    /// The moves, in order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// If a variation goes on with a null move, its text from there, such as `2. -- Rb5-b4 {the threat}`.
    /// The rules allow no pass, so those moves are kept and written again, but not played.
    pub fn null_line(&self) -> Option<&str> {
        self.null_line.as_deref()
    }

    #[doc(hidden)]
    pub fn from_moves(moves: &[Move]) -> Line {
        Line { nodes: moves.iter().copied().map(Node::new).collect(), ..Line::default() }
    }

    /// Adds a comment after everything so far.
    #[doc(hidden)]
    pub fn comment(&mut self, text: String) {
        self.nodes.last_mut().map_or(&mut self.comments, |node| &mut node.comments).push(text);
    }
}

impl Node {
    #[doc(hidden)]
    pub fn new(mv: Move) -> Node {
        Node { mv, glyphs: Vec::new(), note: None, comments: Vec::new(), variations: Vec::new() }
    }

    /// The move.
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// The lines that are played instead of this move.
    pub fn variations(&self) -> &[Line] {
        &self.variations
    }

    /// The variation that begins with a move, added if there is none.
    fn variation_of(&mut self, mv: Move) -> &mut Line {
        let found = self.variations.iter().position(|line| line.nodes.first().is_some_and(|first| first.mv == mv));
        let index = found.unwrap_or(self.variations.len());
        self.variations.extend(found.is_none().then(|| Line::from_moves(&[mv])));
        &mut self.variations[index]
    }
}
