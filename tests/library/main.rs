//! The crate as a library.

mod advice;
mod building;
mod layers;
mod pgn;
mod released;
mod solver;
