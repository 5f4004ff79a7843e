//! What a game needs to run: its seats, clocks and moves. Nothing here reads a file, a socket or the system clock.
//! The time, as `now`, and any secret are passed in.

mod saved;
mod setup;
mod state;
mod view;

pub(super) use saved::{Saved, VERSION};
pub(super) use setup::{EngineSeat, Role, Setup};
pub(super) use state::{Action, AutoMove, GameState};
