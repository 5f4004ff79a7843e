//! Files and folders: opening users' text and writing atomically.

pub(crate) mod atomic;
pub(crate) mod checksum;
mod guard;
pub(crate) mod input;
pub(crate) mod runs;

pub(crate) use guard::{Guard, destination, is_same};
