//! Proofs and tablebases. Nothing here estimates: a result is proved under the full rules, or unknown.

mod finish;
mod numbers;
mod parallel;
mod prover;
mod shortest;
mod solver;
mod strategy;
pub(crate) mod tablebase;
mod trail;

pub(crate) use prover::{Answer, MOST_MOVES, Prover, Stopped};
pub(crate) use shortest::shortest_win;
pub(crate) use solver::{Budget, Solution, Solver, Verdict};
pub(crate) use strategy::variations;
pub(crate) use tablebase::{Ending, Tablebase};
