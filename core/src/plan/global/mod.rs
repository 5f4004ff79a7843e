//! Global plans. The rules of thumb work each out as a course: own moves in a row, as if the opponent
//! passed. Only its first step is used, as a proposal to the search.

mod amoeba;
mod assembly;
mod catapult;
mod centre;
mod course;
mod fortress;
mod intent;
mod supply;

use std::fmt;

use serde::Serialize;

use super::Goal;
use crate::eval::Spelled;
use crate::rules::Cell;
use crate::search::Score;
pub(super) use course::Course;
pub(super) use fortress::KEEP;
pub(super) use intent::Intent;

/// The ways to decide a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PlanKind {
    /// Build 4-4 in the fewest moves, then breed.
    Centre,
    /// Grow the centre to 6-6 and ring it with 3s.
    Fortress,
    /// Bring tall towers to the middle and sow them.
    Amoeba,
    /// Fire a 2 through a tall even tower.
    Catapult,
}

impl PlanKind {
    #[doc(hidden)]
    pub const ALL: [PlanKind; 4] = [PlanKind::Centre, PlanKind::Fortress, PlanKind::Amoeba, PlanKind::Catapult];

    /// Its name in the protocol.
    pub fn name(self) -> &'static str {
        ["centre", "fortress", "amoeba", "catapult"][self as usize]
    }
}

impl fmt::Display for PlanKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a plan's next step is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    /// Merge towers into a centre.
    Gather,
    /// Give birth.
    Breed,
    /// Make a tower heavier.
    Grow,
    /// Surround the centre.
    Ring,
    /// Bring a tower to its post.
    Advance,
    /// Sow a tall tower.
    Sow,
    /// Put a runner beside its fuel.
    Load,
    /// Fire the catapult.
    Fire,
    /// There is no next step: the plan has no line.
    Done,
}

/// A global plan as it stands: a searched line that ends in a goal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Global {
    /// Which plan it is.
    pub kind: PlanKind,
    /// What its line achieves; `None` if there is no such line.
    pub goal: Option<Goal>,
    /// What its next step is for.
    pub stage: Stage,
    /// The towers that have a part in it.
    pub towers: Vec<Cell>,
    /// The number of its steps.
    pub moves_left: usize,
    /// The own moves of its line.
    pub steps: Vec<Spelled>,
    /// Both sides' moves, up to the own move that achieves the goal.
    pub line: Vec<Spelled>,
    /// The searched score of following the whole line; `None` if it has none.
    pub score: Option<Score>,
    /// For a plan without a line, its next step and the play that refutes it, if that is why.
    pub refutation: Vec<Spelled>,
    /// The plan in words.
    pub sentence: String,
}

impl fmt::Display for Global {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.sentence)
    }
}
