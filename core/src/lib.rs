//! The engine of dualchess without input or output. Its clock, helper threads and files come from a
//! [`host::Host`].
//!
//! This crate serves the project's own shells and may change in any release. The stable library is `dualchess`.

// Each layer uses only those declared before it.
mod cpu;

pub mod rules;

pub mod clock;

pub mod score;

pub mod record;

pub mod host;

pub mod coefficients;

pub mod field;

pub mod eval;

pub mod ratings;

pub mod book;

pub mod solve;

pub mod search;

pub mod plan;

pub mod explain;

pub mod engine;

pub mod protocol;
