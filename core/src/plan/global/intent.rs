//! Which global plan is followed: how it is chosen, and how it is remembered.

use super::PlanKind;
use super::course::{Course, home};
use crate::coefficients::planning::*;
use crate::eval::Evaluator;
use crate::eval::threats::Tension;
use crate::field::{Field, catapults};
use crate::plan::Preferences;
use crate::ratings::is_crowded;
use crate::ratings::space;
use crate::rules::{Bitboard, Game, Move, Operation, Position};

/// What lasts from move to move. The steps do not: they are always the shortest from here.
#[derive(Clone, Copy, Debug)]
pub(in crate::plan) struct Intent {
    pub kind: PlanKind,
    home: Bitboard,
}

impl Intent {
    /// The intent of the side to move, and its course from the present position.
    pub fn follow(game: &Game, evaluator: &Evaluator, preferences: Preferences) -> (Intent, Course) {
        let (position, history) = (game.position(), PlanHistory::of(game, evaluator));
        let kind = preferences.kind.unwrap_or_else(|| match history.decision {
            Some((then, home)) => choose(&then, home, evaluator),
            None => PlanKind::Centre,
        });
        let intent = Intent { kind, home: history.home };
        let course = intent.work_out(position, preferences.planner_only || preferences.kind.is_some());
        if preferences.kind.is_some() || !course.steps().is_empty() {
            return (intent, course);
        }
        let intent = Intent { kind: choose(position, history.home, evaluator), ..intent };
        (intent, intent.course(position))
    }

    /// With no memory of a home.
    pub fn new(kind: PlanKind) -> Intent {
        Intent { kind, home: Bitboard::EMPTY }
    }

    /// The course from any position, such as one that a local plan leads to.
    pub fn course(self, position: &Position) -> Course {
        self.work_out(position, false)
    }

    fn work_out(self, position: &Position, is_thorough: bool) -> Course {
        let mut course = Course::new(position, home(position, self.home));
        let end = match self.kind {
            _ if position.is_wiped_out() => None,
            PlanKind::Centre => course.centre(is_thorough),
            PlanKind::Fortress => course.fortress(),
            PlanKind::Amoeba => course.amoeba(),
            PlanKind::Catapult => course.catapult(),
        };
        course.is_complete = end.is_some();
        course
    }
}

/// What the moves played say of the side to move. Reading it costs next to nothing, and only the
/// last choice of a plan has to be made again.
#[derive(Default)]
struct PlanHistory {
    home: Bitboard,
    /// The position and the home when the plan was last chosen; `None` while there is no centre.
    decision: Option<(Position, Bitboard)>,
    /// The moves until the next choice.
    patience: i32,
}

impl PlanHistory {
    fn of(game: &Game, evaluator: &Evaluator) -> PlanHistory {
        let (side, mut history) = (game.position().side_to_move(), PlanHistory::default());
        let review = evaluator.coefficients()[PLANNER_REVIEW];
        for (position, mv) in game.replay().filter(|(position, _)| position.side_to_move() == side) {
            history.update(&position, review);
            history.patience = if ends_a_plan(&position, mv) { 0 } else { history.patience - 1 };
        }
        history.update(game.position(), review);
        history
    }

    fn update(&mut self, position: &Position, review: i32) {
        self.home = home(position, self.home);
        if self.home.is_empty() {
            (self.decision, self.patience) = (None, 0);
        } else if self.patience <= 0 {
            (self.decision, self.patience) = (Some((*position, self.home)), review);
        }
    }
}

fn ends_a_plan(position: &Position, mv: Move) -> bool {
    mv.operation() == Operation::Sow || (mv.eaten() & position.ours()).any()
}

/// The fortress in defence; otherwise the catapult if it has a shot that promises more than a sowing.
fn choose(position: &Position, home: Bitboard, evaluator: &Evaluator) -> PlanKind {
    let course = |kind| Intent { kind, home }.course(position);
    if home.any() && must_defend(position, home) && !course(PlanKind::Fortress).steps().is_empty() {
        return PlanKind::Fortress;
    }
    let catapult = course(PlanKind::Catapult);
    let fires = catapult.steps().last().is_some_and(|last| last.operation() == Operation::Eat);
    if fires && promise(position, &catapult, evaluator) > promise(position, &course(PlanKind::Amoeba), evaluator) {
        PlanKind::Catapult
    } else {
        PlanKind::Amoeba
    }
}

/// Whether the opponent has a loaded catapult, or is ahead and has the home in its sights.
fn must_defend(position: &Position, home: Bitboard) -> bool {
    let side = position.side_to_move();
    let is_aimed_at = || {
        let tension = Tension::new(position);
        let guards = home.around() & position.ours();
        ((tension.victims(side) | tension.looming(side)) & (home | guards)).any()
    };
    catapults(position.board(), !side).any() || (position.lead() < 0 && !is_crowded(position) && is_aimed_at())
}

/// The mass that a course takes less what it loses, and the force that it gains, less its length.
fn promise(position: &Position, course: &Course, evaluator: &Evaluator) -> Option<i32> {
    let coefficients = evaluator.coefficients();
    let fights = course.replay().filter(|(_, mv)| mv.operation() != Operation::Birth);
    let mass: i32 = fights.map(|(position, mv)| position.swing(mv)).sum();
    let held = |position| space(&Field::new(position, evaluator.kernels()), position);
    let force = held(&course.position) - held(position);
    let delay = coefficients[PLANNER_DELAY] * course.steps().len() as i32;
    course.is_complete.then(|| coefficients[PLANNER_MASS] * mass + coefficients[PLANNER_FIELD] * force / 100 - delay)
}
