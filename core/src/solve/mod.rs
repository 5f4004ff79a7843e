//! Proofs and tablebases. Nothing here estimates: a result is proved under the full rules, or unknown.

mod finish;
mod history;
mod parallel;
mod proof_tree;
mod prover;
mod shortest;
mod solver;
mod strategy;
pub mod tablebase;

pub use prover::{Answer, MOST_MOVES, Prover, Stopped};
pub use shortest::shortest_win;
pub use solver::{Budget, GameValue, Solution, Solver};
pub use strategy::variations;
pub use tablebase::{Ending, Tablebase};
