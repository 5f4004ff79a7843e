//! Games that the engine plays in this process, and the training data made of them.

mod contestant;
mod family;
mod format;
mod game;
mod identity;
mod pair;
mod play;
pub(crate) mod read;
mod run;
mod store;

pub(crate) use contestant::{Contestant, SearchLimit, Seat};
pub(crate) use family::Family;
pub(crate) use format::{decode, encode};
pub(crate) use game::{PlayedGame, Ply, Sample};
pub(crate) use pair::{level_opening, pair_score};
pub(crate) use play::Selfplay;
pub(crate) use run::{Run, Summary};
pub(crate) use store::{EXTENSION, Games};
