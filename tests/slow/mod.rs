//! The rules once more, step by step and as plainly as possible. Shares no logic with the engine:
//! FENs go in, and moves in the marked spelling come out with the FENs that they lead to.

mod board;
mod moves;

pub use board::{Board, Rules};
pub use moves::SlowMove;
