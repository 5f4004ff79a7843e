//! Time controls and clocks, which matches share with the board.

pub(crate) use dualchess_board::clock::*;
