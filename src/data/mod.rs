//! Games that the engine plays in this process, and the training data made of them.

mod contestant;
mod family;
mod format;
mod game;
mod pair;
mod play;
pub(crate) mod read;
mod run;
mod store;
mod unit;

pub(crate) use contestant::{Contestant, SearchLimit, Seat};
pub(crate) use family::Family;
pub(crate) use game::{PlayedGame, Ply, Sample};
pub(crate) use pair::{JUDGE_NODES, level_opening};
pub(crate) use play::Selfplay;
pub(crate) use run::SelfplayRun;
pub(crate) use store::{EXTENSION, GameFile, Games, Summary};
pub(crate) use unit::{EnginePair, EngineUnit, Played, Player, SelfplayRules, Task};
