//! Images of the board: kernels, the force field, and which towers hit which cells.

mod force;
pub mod hits;
mod kernels;
mod pressure;
mod sources;

pub use force::{Extrema, Extremum, Field};
pub use kernels::Kernels;
pub use pressure::{Attackers, Pressure};
pub use sources::{Source, catapults};
