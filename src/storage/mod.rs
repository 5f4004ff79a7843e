//! Files and folders: opening users' text, writing atomically, and runs that resume.

pub(crate) mod atomic;
pub(crate) mod checksum;
mod guard;
pub(crate) mod input;
pub(crate) mod journal;
pub(crate) mod run_dir;

pub(crate) use guard::{Guard, is_same};
