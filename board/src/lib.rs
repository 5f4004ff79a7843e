//! A game or an analysis as a person has it, without input or output: review, and with the feature `gui` all
//! that the board's page can ask, for the server and the static site alike. Tasks, threads and time come from a
//! `Platform`, and what is kept goes to a `Storage`.
//!
//! This crate serves the project's own shells and may change in any release. The stable library is `dualchess`.

// Each layer uses only those declared before it.
pub mod review;

#[cfg(feature = "gui")]
mod platform;

#[cfg(feature = "gui")]
mod progress;

#[cfg(feature = "gui")]
pub mod secret;

#[cfg(feature = "gui")]
mod store;

#[cfg(feature = "gui")]
mod moves;

#[cfg(feature = "gui")]
pub mod engines;

#[cfg(feature = "gui")]
mod game;

#[cfg(feature = "gui")]
mod play;

#[cfg(feature = "gui")]
mod analysis;

#[cfg(feature = "gui")]
mod board;

#[cfg(feature = "gui")]
mod request;

#[cfg(feature = "gui")]
mod connection;

#[cfg(feature = "page")]
pub mod page;

#[cfg(feature = "gui")]
pub use {
    board::{Board, Config, MOVE_TIME, REVIEW_NODES},
    connection::Connection,
    platform::{BoxFuture, Platform},
    request::Visitor,
    store::Storage,
};
