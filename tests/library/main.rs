//! The crate as a library.

mod building;
mod pgn;
mod released;
mod solver;
