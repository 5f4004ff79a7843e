//! The rules of dual chess: boards, moves, notation and results. Knows nothing of strategy.

mod bitboard;
mod board;
mod builder;
mod cell;
mod fen;
mod game;
pub mod movegen;
mod moves;
pub mod notation;
mod perft;
mod position;
pub mod samples;
mod scored;
mod symmetry;
mod tower;
mod variant;

pub use bitboard::Bitboard;
pub use board::Board;
pub use builder::{PositionBuilder, SetupError};
pub use cell::Cell;
pub use fen::FenError;
pub use game::{Game, GameError, Outcome};
pub use moves::MoveKind;
pub use moves::{Move, Operation};
pub use notation::{MoveError, Spelling};
pub use position::Position;
pub(crate) use scored::ScoredMove;
pub use symmetry::Symmetry;
pub use tower::MASS_LIMIT;
pub use tower::{Side, Tower};
pub use variant::{Variant, VariantError};

/// Users' text as an error message may quote it: short, and on one line.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut shown: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
