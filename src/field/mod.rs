//! Images of the board: kernels, the force field, and which towers hit which cells.

mod force;
pub(crate) mod hits;
mod kernels;
mod pressure;
mod sources;

pub(crate) use force::Field;
pub(crate) use kernels::Kernels;
pub(crate) use pressure::{Attackers, Pressure};
pub(crate) use sources::{Source, catapults};
