//! Global plans. Each is worked out as a course: own moves in a row, as if the opponent passed.

mod amoeba;
mod assembly;
mod catapult;
mod centre;
mod course;
mod fortress;
mod hallmarks;
mod intent;
mod pursuit;
mod supply;

use std::fmt;

use serde::Serialize;

use crate::eval::Spelled;
use crate::rules::Cell;
use crate::search::Score;
pub(super) use course::Course;
pub(super) use intent::Intent;
pub use intent::moves_to_centre;
pub use pursuit::Pursuit;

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
    /// There is no next step: the plan is complete, or cannot go on.
    Done,
}

impl Stage {
    fn phrase(self) -> &'static str {
        match self {
            Stage::Gather => "building a centre",
            Stage::Breed => "breeding",
            Stage::Grow => "growing a tower",
            Stage::Ring => "ringing the centre",
            Stage::Advance => "advancing",
            Stage::Sow => "sowing",
            Stage::Load => "loading",
            Stage::Fire => "firing",
            Stage::Done => "no step for now",
        }
    }
}

/// A global plan as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Global {
    /// Which plan it is.
    pub kind: PlanKind,
    /// What its next step is for.
    pub stage: Stage,
    /// The towers assigned to it.
    pub towers: Vec<Cell>,
    /// The number of its steps.
    pub moves_left: usize,
    /// Own moves in a row, as if the opponent passed.
    pub steps: Vec<Spelled>,
    /// The searched score of its first step; `None` if it has no step.
    pub score: Option<Score>,
}

impl Global {
    pub(crate) fn new(kind: PlanKind, course: &Course, score: Option<Score>) -> Global {
        Global {
            score,
            kind,
            stage: course.stage(),
            towers: course.assigned().into_iter().collect(),
            moves_left: course.steps().len(),
            steps: course.replay().map(|(position, mv)| Spelled::new(&position, mv)).collect(),
        }
    }
}

impl fmt::Display for Global {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const STEPS_SHOWN: usize = 3;
        write!(f, "{}, {}", self.kind, self.stage.phrase())?;
        if self.moves_left > 0 {
            write!(f, ", {} to go:", self.moves_left)?;
        }
        self.steps.iter().take(STEPS_SHOWN).try_for_each(|step| write!(f, " {step}"))?;
        f.write_str(if self.steps.len() > STEPS_SHOWN { " ..." } else { "" })
    }
}
