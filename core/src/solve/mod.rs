//! Proofs and tablebases. Nothing here estimates: a result is proved under the full rules, or unknown.

mod finish;
mod numbers;
mod parallel;
mod prover;
mod shortest;
mod solver;
mod strategy;
pub mod tablebase;
mod trail;

pub use prover::{Answer, MOST_MOVES, Prover, Stopped};
pub use shortest::shortest_win;
pub use solver::{Budget, Solution, Solver, Verdict};
pub use strategy::variations;
pub use tablebase::{Ending, Tablebase};
