//! The planner: a global plan that lasts many moves, local plans that interrupt it, and dangers.
//! Rules of thumb propose them, and the search checks them.
//!
//! A plan is a function of the game and the options. Nothing is kept between calls: what the
//! planner remembers, it reads from the moves played.

mod candidates;
mod dangers;
mod global;
mod local;
mod probe;
mod replies;
mod risk;
#[cfg(test)]
mod tests;

pub use dangers::{NullMoveThreat, answers, null_move_threats};
use global::{Course, Intent};
pub use global::{Global, PlanKind, Pursuit, Stage, moves_to_centre};
pub use probe::{PROBE_NODES, Prober};
pub use risk::{Mode, Stance};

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
    intent: Intent,
    course: Course,
    /// Whether the user has set the global plan.
    pub is_set: bool,
    /// What should come before the global plan's next step, if anything.
    pub interruption: Option<Move>,
    pub mode: Mode,
}

impl Proposal {
    pub fn new(game: &Game, evaluator: &Evaluator, preferences: Preferences) -> Proposal {
        let mode = Stance::new(game.position(), evaluator, preferences.risk).mode();
        let (intent, course) = Intent::follow(game, evaluator, preferences);
        let situation = local::Situation { game, evaluator, preferences, mode, intent, course: &course };
        Proposal { interruption: situation.interruption(), intent, course, is_set: preferences.kind.is_some(), mode }
    }

    pub fn kind(&self) -> PlanKind {
        self.intent.kind
    }

    /// The global plan's next step.
    pub fn step(&self) -> Option<Move> {
        self.course.steps().first().copied()
    }

    /// The move that the proposal calls for now.
    pub fn next_move(&self) -> Option<Move> {
        self.interruption.or(self.step())
    }

    /// One global plan, seen against the line that is expected from the game's position.
    pub fn pursuit(&self, kind: PlanKind, game: &Game, line: &[Move]) -> Pursuit {
        let (intent, is_proposed) = (self.intent.with_kind(kind), kind == self.kind());
        let course = if is_proposed { self.course.clone() } else { intent.course(game.position()) };
        Pursuit::new(intent, course, is_proposed, game, line)
    }
}
