//! What a game needs beyond the engine, still without input or output: clocks, review, and with the feature `gui` all
//! that the board's page can ask.
//!
//! This crate serves the project's own shells and may change in any release. The stable library is `dualchess`.

pub mod clock;

pub mod review;

#[cfg(feature = "gui")]
pub mod gui;
