//! The planner: a global plan that lasts many moves, local plans that interrupt it, and dangers.
//! Rules of thumb propose them, and the search checks them.
//!
//! A proposal is a function of the game and the options: what the rules of thumb remember, they read from
//! the moves played. The plan that is announced is a forecast, read off a searched line.

mod aim;
mod candidates;
mod dangers;
mod global;
mod goal;
mod local;
mod probe;
mod replies;
mod risk;
mod taste;
#[cfg(test)]
mod tests;

pub use aim::{Aim, Prospect};
pub use dangers::{ANSWER_MARGIN, NullMoveThreat, answers, null_move_threats};
use global::{Course, Intent};
pub use global::{Global, PlanKind, Stage};
pub use goal::{Forecast, Goal, Pursuit};
pub use probe::{PROBE_NODES, Prober};
pub use risk::{Mode, Stance};
pub use taste::Taste;

use crate::eval::Evaluator;
use crate::rules::{Game, Move};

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

/// What the rules of thumb propose for the side to move, before any search.
pub struct Proposal {
    pub kind: PlanKind,
    course: Course,
    /// What should come before the global plan's next step, if anything.
    pub interruption: Option<Move>,
}

impl Proposal {
    pub fn new(game: &Game, evaluator: &Evaluator, preferences: Preferences) -> Proposal {
        let mode = Stance::new(game.position(), evaluator, preferences.risk).mode();
        let (intent, course) = Intent::follow(game, evaluator, preferences);
        let situation = local::Situation { game, evaluator, preferences, mode, intent, course: &course };
        Proposal { interruption: situation.interruption(), kind: intent.kind, course }
    }

    /// The global plan's next step.
    pub fn step(&self) -> Option<Move> {
        self.course.steps().first().copied()
    }

    /// The move that the proposal calls for now.
    pub fn next_move(&self) -> Option<Move> {
        self.interruption.or(self.step())
    }
}
