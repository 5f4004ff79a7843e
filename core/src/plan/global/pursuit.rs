//! Which global plans a line of play pursues.

use super::course::{Course, alone};
use super::{Intent, PlanKind, Stage};
use crate::rules::{Game, Move, Operation, Position};

/// How much a move that a plan is known by counts for it: among the own moves of the line, and among
/// those last played, the nearest first. The past keeps the plan from changing with every line.
const AHEAD: [i32; 5] = [3, 3, 2, 2, 1];
const BEHIND: [i32; 4] = [3, 2, 2, 1];
/// What counts for the plan that the rules of thumb propose.
const PROPOSED: i32 = 2;

/// One global plan, seen against a line of play.
pub struct Pursuit {
    pub kind: PlanKind,
    /// It begins with the line's first move if that advances the plan.
    pub course: Course,
    /// How much of the line and of the last moves belongs to this plan.
    pub evidence: i32,
}

impl Pursuit {
    /// `course` is the plan's from the game's position.
    pub(in crate::plan) fn new(
        intent: Intent,
        course: Course,
        is_proposed: bool,
        game: &Game,
        line: &[Move],
    ) -> Pursuit {
        let (position, kind) = (game.position(), intent.kind);
        let played: Vec<_> = game.replay().skip(game.moves().len().saturating_sub(2 * BEHIND.len())).collect();
        let ahead = position.along(line).step_by(2).zip(AHEAD);
        let behind = played.into_iter().rev().skip(1).step_by(2).zip(BEHIND);
        let shown = ahead.chain(behind).filter(|((position, mv), _)| kind.is_shown_by(position, *mv));
        let evidence = shown.map(|(_, weight)| weight).sum::<i32>() + PROPOSED * i32::from(is_proposed);
        let course = line.first().and_then(|&mv| advanced(intent, &course, position, mv)).unwrap_or(course);
        Pursuit { kind, course, evidence }
    }

    pub fn first_step(&self) -> Option<Move> {
        self.course.steps().first().copied()
    }
}

impl PlanKind {
    /// A fortress needs 2s, but so does every other plan, so their birth is no sign of one.
    fn is_shown_by(self, position: &Position, mv: Move) -> bool {
        self.is_known_by(position, mv)
            && (self != PlanKind::Fortress || mv.operation() != Operation::Birth || mv.child_mass() > 2)
    }
}

/// The course that begins with a move, if that is a move of the plan's kind or brings its end nearer.
fn advanced(intent: Intent, course: &Course, position: &Position, mv: Move) -> Option<Course> {
    let is_hallmark = intent.kind.is_known_by(position, mv);
    let is_shot = is_hallmark && mv.operation() == Operation::Eat;
    if course.steps().first() == Some(&mv) || (position.taken_by(mv).any() && !is_shot) {
        return None;
    }
    let stage = match (mv.operation(), course.stage()) {
        (Operation::Birth, Stage::Ring) => Stage::Ring,
        (Operation::Birth, _) => Stage::Breed,
        (Operation::Sow, _) if is_hallmark => Stage::Sow,
        _ if is_shot => Stage::Fire,
        (_, stage @ (Stage::Gather | Stage::Ring | Stage::Load)) => stage,
        (Operation::Move, _) => Stage::Advance,
        _ => Stage::Grow,
    };
    let mut advanced = Course::new(position, course.first_home());
    advanced.play(stage, mv)?;
    if !(is_hallmark && (intent.kind == PlanKind::Centre || matches!(stage, Stage::Sow | Stage::Fire))) {
        let rest = intent.course(&alone(position, mv));
        let is_nearer = rest.is_complete && (!course.is_complete || rest.steps().len() < course.steps().len());
        (is_nearer || is_hallmark).then_some(())?;
        rest.steps().iter().try_for_each(|&step| advanced.play(stage, step))?;
    }
    Some(advanced)
}
