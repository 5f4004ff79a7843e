//! The crate as a library.

mod advice;
mod building;
mod pgn;
mod released;
mod solver;
