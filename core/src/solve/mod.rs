//! Proofs and tablebases. Nothing here estimates: a result is proved under the full rules, or unknown.

mod finish;
mod history;
mod meter;
mod parallel;
mod proof_tree;
mod prover;
mod shortest;
mod solution;
mod solver;
mod strategy;
pub mod tablebase;

pub use meter::Stopped;
pub use prover::{Answer, MOST_MOVES, Prover};
pub use shortest::shortest_win;
pub use solution::{GameValue, Solution};
pub use solver::{Budget, Solver};
pub use strategy::Cut;
pub use tablebase::{Ending, Tablebase};
