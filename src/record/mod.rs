//! What is stored in files: people's text (PGN, position lists, variants), and runs that resume.

pub(crate) mod atomic;
pub(crate) mod journal;
pub(crate) mod list;
pub(crate) mod pgn;
pub(crate) mod run_dir;
pub(crate) mod text;
pub(crate) mod variant;
