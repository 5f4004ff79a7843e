//! The plan that a searched line pursues, as it is announced.

use std::fmt;

use serde::Serialize;

use super::reasons::{Kind, Reason, reasons};
use crate::eval::{Spelled, UNIT};
use crate::plan::{Global, Mode, PlanKind, Proposal, Pursuit};
use crate::rules::{Game, Move, Operation, Position};
use crate::search::{Line, Score};

/// When the best move serves no plan, the one to return to scores at most this much under the best of them.
const RETURN_MARGIN: i32 = 3 * UNIT / 2;

/// What the side to move intends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The aim that lasts many moves.
    pub global: Global,
    /// What must come before the global plan's next step, if anything does.
    pub local: Option<Local>,
    /// How boldly it plays; see the option `Risk`.
    pub mode: Mode,
    /// The global plans side by side.
    pub plans: Vec<Global>,
}

/// A move that must come first, after which the global plan is resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Local {
    /// What kind of step it is.
    pub kind: LocalKind,
    /// Why, in a sentence.
    pub reason: String,
    /// Own moves in a row, as if the opponent passed.
    pub steps: Vec<Spelled>,
    /// The searched score of its first step.
    pub score: Score,
}

/// The steps that a tower can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LocalKind {
    /// Go to a better cell.
    Move,
    /// Get away from a hit.
    Escape,
    /// Stand in the opponent's way.
    Block,
    /// Be able to take back.
    Guard,
    /// Threaten to take.
    Attack,
    /// Take.
    Strike,
    /// Give birth.
    Birth,
    /// Merge or split own towers.
    Change,
    /// Offer a tower.
    Sacrifice,
}

impl Plan {
    /// The plan whose next move is the first of `line`. `score` searches the other plans' first steps, or declines to.
    pub(crate) fn new(
        game: &Game,
        proposal: &Proposal,
        line: &Line,
        mut score: impl FnMut(Move) -> Option<Score>,
    ) -> Plan {
        let best = line.pv[0];
        let pursuits = PlanKind::ALL.map(|kind| proposal.pursuit(kind, game, &line.pv));
        let scored = |pursuit: &Pursuit| {
            let score = pursuit.first_step().and_then(|step| if step == best { Some(line.score) } else { score(step) });
            Global::new(pursuit.kind, &pursuit.course, score)
        };
        let plans: Vec<Global> = pursuits.iter().map(scored).collect();

        let top = plans.iter().filter_map(|plan| plan.score).map(Score::value).max().unwrap_or(0);
        let merit = |(pursuit, plan): &(&Pursuit, &Global)| {
            let is_sound = plan.score.is_some_and(|score| score.value() >= top - RETURN_MARGIN);
            let is_set = proposal.is_set && pursuit.kind == proposal.kind();
            (is_set, pursuit.first_step() == Some(best), is_sound, plan.moves_left > 0, pursuit.evidence)
        };
        // Of equals the first wins, which is the plan that the others begin with.
        let (pursuit, global) = pursuits.iter().zip(&plans).rev().max_by_key(merit).expect("there are four plans");
        let local = (pursuit.first_step() != Some(best)).then(|| Local::new(game, line, &reasons(game, line)));
        Plan { global: global.clone(), local, mode: proposal.mode, plans }
    }

    /// The move that the plan advises.
    pub fn next_move(&self) -> Option<Move> {
        self.local.as_ref().map_or(&self.global.steps, |local| &local.steps).first().map(|step| step.mv)
    }
}

impl Local {
    /// `reasons` are those of the line's first move.
    pub(crate) fn new(game: &Game, line: &Line, reasons: &[Reason]) -> Local {
        let (position, mv) = (game.position(), line.pv[0]);
        let reason = reasons.iter().find(|reason| reason.favours).expect("some reason is not against a move");
        let (kind, after) =
            (LocalKind::of(position, line, reasons), position.after(mv).with_turn(position.side_to_move()));
        let follow_up = line.pv.get(2).filter(|&&next| kind == LocalKind::Attack && after.is_legal(next));
        let steps =
            std::iter::once(Spelled::new(position, mv)).chain(follow_up.map(|&next| Spelled::new(&after, next)));
        Local { kind, reason: reason.sentence.clone(), steps: steps.collect(), score: line.score }
    }
}

impl LocalKind {
    fn of(position: &Position, line: &Line, reasons: &[Reason]) -> LocalKind {
        // That a move stops a win does not say how.
        let how =
            reasons.iter().find(|reason| reason.favours && !matches!(reason.kind, Kind::StopsWin | Kind::OnlyMove));
        let reason = how.map_or(Kind::Plain, |reason| reason.kind);
        let mv = line.pv[0];
        let is_taken = line.pv.get(1).is_some_and(|&reply| position.after(mv).taken_by(reply).has(mv.target()));
        match (reason, mv.operation()) {
            _ if position.taken_by(mv).any() => LocalKind::Strike,
            _ if is_taken => LocalKind::Sacrifice,
            (Kind::Escapes, _) => LocalKind::Escape,
            (Kind::Blocks | Kind::Starves, _) => LocalKind::Block,
            (Kind::Guards, _) => LocalKind::Guard,
            (Kind::Threatens | Kind::DoubleHit | Kind::ForcesWin, _) => LocalKind::Attack,
            (_, Operation::Birth) => LocalKind::Birth,
            (_, Operation::Move) => LocalKind::Move,
            _ => LocalKind::Change,
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; mode {}", self.global, self.mode)?;
        self.local.iter().try_for_each(|local| write!(f, "; first {local}"))
    }
}

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.first().iter().try_for_each(|step| write!(f, "{step}: {}", self.reason))
    }
}
