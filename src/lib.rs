//! An engine for dual chess, a board game of towers that move, eat, merge, split and reproduce.

// Each layer uses only those declared before it.
mod cpu;

mod rules;

mod record;

mod coefficients;

mod field;

mod eval;

mod plan;

mod solve;

mod search;

mod explain;

mod engine;

mod protocol;

mod arena;

mod tune;

mod analysis;

#[cfg(feature = "gui")]
mod gui;

#[doc(hidden)]
pub mod cli;

pub use rules::{
    Cell, FenError, Game, GameError, Move, MoveError, Operation, Outcome, Position, Side, Spelling, Tower, Variant,
    VariantError,
};
