//! What a game needs to run: its seats, clocks, moves and offers. Nothing here reads a file, a socket or the system clock.
//! The time, as `now` since 1970, and any secret are passed in.

mod actions;
mod clock;
mod opening;
mod record;
#[cfg(test)]
mod samples;
mod saved;
mod setup;
mod state;
mod view;

pub(super) use actions::Action;
pub(super) use opening::Step;
pub(super) use record::Record;
pub(super) use saved::{Saved, VERSION};
pub(super) use setup::{EngineSeat, Role, Setup};
pub(super) use state::{AutoMove, GameState};
