//! A run's folder, with its lock, its manifest and its journal.

pub(crate) mod folder;
pub(crate) mod journal;
