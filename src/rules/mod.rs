//! The rules of dual chess: boards, moves, notation and results. Knows nothing of strategy.

mod bitboard;
mod board;
mod cell;
mod fen;
mod game;
pub(crate) mod movegen;
mod moves;
pub(crate) mod notation;
mod perft;
mod position;
#[cfg(test)]
pub(crate) mod samples;
mod symmetry;
mod tower;
mod variant;

pub(crate) use bitboard::Bitboard;
pub(crate) use board::Board;
pub use cell::Cell;
pub use fen::FenError;
pub use game::{Game, GameError, Outcome};
pub(crate) use moves::MoveKind;
pub use moves::{Move, Operation};
pub use notation::{MoveError, Spelling};
pub use position::Position;
pub(crate) use symmetry::Symmetry;
pub(crate) use tower::MASS_LIMIT;
pub use tower::{Side, Tower};
pub use variant::{Variant, VariantError};

/// Users' text as an error message may quote it: short, and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut shown: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
