//! What a position is worth. Every score here is a function of the position alone, so the search
//! may store it.

mod evaluator;
pub mod exchange;
mod gradient;
pub mod network;
mod parts;
mod snapshot;
mod spelled;
mod terms;
pub mod threats;
mod worth;

pub use evaluator::{Accumulator, Evaluator, SCORE_LIMIT};
pub use parts::Term;
pub use snapshot::Snapshot;
pub use spelled::Spelled;
pub use terms::SPACE_CAP;
pub use worth::{TowerWorth, Worth};

/// What a unit of mass is worth, about.
pub const UNIT: i32 = 100;
