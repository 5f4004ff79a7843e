//! The machine's clock, cores and memory.

mod background;
pub(crate) mod interrupt;
pub(crate) mod memory;
mod system;

pub(crate) use background::{Background, SEARCH_STACK_BYTES};
pub(crate) use system::System;
