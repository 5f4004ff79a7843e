//! The planner: a global plan that lasts many moves, and local plans that interrupt it.
//!
//! A plan is a function of the game and the options. Nothing is kept between calls: what the
//! planner remembers, it reads from the moves played.

mod candidates;
mod dangers;
mod global;
mod local;
mod purpose;
mod replies;
mod risk;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt;

use serde::Serialize;

use crate::eval::Evaluator;
use crate::rules::{Game, Move};
pub use dangers::{Danger, dangers};
use global::Intent;
pub use global::{Global, PlanKind};
pub use purpose::Local;
pub use risk::{Mode, Stance};

/// The options that a plan depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// The global plan to follow; `None` leaves the choice to the planner.
    pub kind: Option<PlanKind>,
    /// No search will check the plan, so it looks harder and always names a move.
    pub planner_only: bool,
    /// From 0 to 100.
    pub risk: u8,
}

/// What the side to move intends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Plan {
    pub global: Global,
    /// What comes before the global plan's next step, if anything does.
    pub local: Option<Local>,
    pub mode: Mode,
}

impl Plan {
    pub fn new(game: &Game, evaluator: &Evaluator, preferences: Preferences) -> Plan {
        let position = game.position();
        let mode = Stance::new(position, evaluator, preferences.risk).mode();
        let (intent, course) = Intent::follow(game, evaluator, preferences);
        let situation = local::Situation { game, evaluator, preferences, mode, intent, course: &course };
        Plan { global: Global::new(intent.kind, &course), local: situation.interruption(), mode }
    }

    /// The move that the plan calls for now.
    pub fn next_move(&self) -> Option<Move> {
        self.local.as_ref().map_or(&self.global.steps, |local| &local.steps).first().map(|step| step.mv)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; mode {}", self.global, self.mode)?;
        self.local.iter().try_for_each(|local| write!(f, "; first {local}"))
    }
}
