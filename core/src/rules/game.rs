//! A game: a start, the moves since, and how it stands.

use std::fmt;

use super::{FenError, Move, MoveError, Position, Side, Variant};

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The loser has no tower left.
    NoTowers {
        /// The side that still has towers.
        winner: Side,
    },
    /// The loser is to move and cannot.
    NoMoves {
        /// The side that moved last.
        winner: Side,
    },
    /// A draw: the same board stands for the third time with the same side to move.
    Repetition,
    /// A draw: nothing has been taken for the variant's `quiet_limit` of plies.
    QuietLimit,
}

impl Outcome {
    /// Who won; `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Outcome::NoTowers { winner } | Outcome::NoMoves { winner } => Some(winner),
            Outcome::Repetition | Outcome::QuietLimit => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Outcome::NoTowers { winner } => write!(f, "{winner} wins: {} has no tower", !winner),
            Outcome::NoMoves { winner } => write!(f, "{winner} wins: {} has no legal move", !winner),
            Outcome::Repetition => f.write_str("Draw by repetition"),
            Outcome::QuietLimit => f.write_str("Draw by the quiet limit"),
        }
    }
}

/// Why the text of a game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// The starting position is wrong.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// One of the moves is wrong.
    #[error("move {number} of the list: {error}")]
    Move {
        /// Its place in the list, from 1.
        number: usize,
        /// What is wrong with it.
        error: MoveError,
    },
}

/// A starting position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The hash of the position before each move.
    earlier: Vec<u64>,
}

impl Game {
    /// What people put round a position.
    pub(crate) const QUOTES: [char; 9] = ['"', '\'', '`', '“', '”', '‘', '’', '«', '»'];

    /// A game in which no move has been played yet.
    pub fn new(start: Position) -> Game {
        Game { start, position: start, moves: Vec::new(), earlier: Vec::new() }
    }

    /// Reads `startpos` or a FEN, then optionally `moves` and the moves in either spelling.
    /// A leading `fen`, quotes round the FEN or the whole, and a repeated `moves` are allowed.
    pub fn parse(text: &str, variant: Variant) -> Result<Game, GameError> {
        let mut words = text
            .split_whitespace()
            .map(|word| word.trim_matches(Game::QUOTES))
            .filter(|word| !word.is_empty())
            .peekable();
        words.next_if(|word| word.eq_ignore_ascii_case("fen"));
        let fields: Vec<&str> = words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
        let mut game = Game::new(match fields[..] {
            [word] if word.eq_ignore_ascii_case("startpos") => Position::start(variant),
            [word, next, ..] if word.eq_ignore_ascii_case("startpos") => {
                return Err(FenError::after_startpos(next).into());
            }
            _ => Position::from_fen(&fields.join(" "), variant)?,
        });
        for (index, word) in words.filter(|word| !word.eq_ignore_ascii_case("moves")).enumerate() {
            game.play_text(word).map_err(|error| GameError::Move { number: index + 1, error })?;
        }
        Ok(game)
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, unless it is illegal. A game may run on past a draw.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.position.is_legal(mv) {
            return Err(MoveError::not_legal_here(mv));
        }
        self.push(mv);
        Ok(())
    }

    /// Reads a move in either spelling and plays it.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.position.parse_move(text)?;
        self.push(mv);
        Ok(mv)
    }

    /// Takes the last move back, and returns it; `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let (before, mv) = self.replay().last()?;
        self.position = before;
        self.moves.pop();
        self.earlier.pop();
        Some(mv)
    }

    /// How the game has ended, judged by the position now; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let (position, side) = (&self.position, self.position.side_to_move());
        if position.is_wiped_out() {
            Some(Outcome::NoTowers { winner: if position.ours().any() { side } else { !side } })
        } else if !position.has_legal_move() {
            Some(Outcome::NoMoves { winner: !side })
        } else if self.earlier.iter().filter(|&&hash| hash == position.hash()).count() >= 2 {
            Some(Outcome::Repetition)
        } else {
            position.is_at_quiet_limit().then_some(Outcome::QuietLimit)
        }
    }

    /// Plays a move that is known to be legal.
    #[doc(hidden)]
    pub fn push(&mut self, mv: Move) {
        self.earlier.push(self.position.hash());
        self.moves.push(mv);
        self.position.apply(mv);
    }

    /// The hashes of all positions before the present one, oldest first. Any of them can come
    /// back, since a take need not remove mass from the board.
    pub(crate) fn earlier_hashes(&self) -> &[u64] {
        &self.earlier
    }

    /// The hashes of the positions that have stood twice or more, the present one included, in ascending order.
    pub(crate) fn repeated_hashes(&self) -> Vec<u64> {
        let mut seen = [&self.earlier[..], &[self.position.hash()]].concat();
        seen.sort_unstable();
        seen.chunk_by(u64::eq).filter(|same| same.len() > 1).map(|same| same[0]).collect()
    }

    /// Each move with the position in which it was played.
    #[doc(hidden)]
    pub fn replay(&self) -> impl Iterator<Item = (Position, Move)> + '_ {
        self.start.along(&self.moves)
    }
}

impl Position {
    /// Each move of a legal line with the position in which it is played.
    #[doc(hidden)]
    pub fn along<'a>(&self, line: &'a [Move]) -> impl Iterator<Item = (Position, Move)> + use<'a> {
        line.iter().scan(*self, |position, &mv| Some((std::mem::replace(position, position.after(mv)), mv)))
    }
}
