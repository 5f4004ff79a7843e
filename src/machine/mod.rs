//! The machine's cores and memory.

pub(crate) mod memory;
mod workers;

pub(crate) use workers::Workers;
