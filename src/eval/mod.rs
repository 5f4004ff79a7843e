//! What a position is worth. Every score here is a function of the position alone, so the search
//! may store it.

mod evaluator;
pub(crate) mod exchange;
mod gradient;
pub(crate) mod network;
pub(crate) mod ratings;
mod spelled;
mod terms;
pub(crate) mod threats;

pub(crate) use evaluator::{Evaluator, Memory, SCORE_LIMIT};
pub(crate) use spelled::Spelled;

/// What a unit of mass is worth, about.
pub(crate) const UNIT: i32 = 100;
