//! The plans as they are announced: searched lines, and what they aim at in words.

use std::fmt;

use serde::Serialize;

use super::forecast::{Theme, described, refuted};
use super::reasons::{Kind, Reason};
use crate::eval::Spelled;
use crate::plan::{Forecast, Global, Goal, Mode, PlanKind, Prospect, Pursuit, Stage};
use crate::rules::{Game, Move, Operation, Position};
use crate::search::{Line, Score};

/// What the side to move intends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The aim that lasts many moves. Its `goal` is `None` if there is no such plan.
    pub global: Global,
    /// What must come before the global plan's next step; with no global plan, the best move.
    pub local: Option<Local>,
    /// What the position is about, if there is no global plan.
    pub theme: Option<Theme>,
    /// How boldly it plays; see the option `Risk`.
    pub mode: Mode,
    /// The global plans side by side.
    pub plans: Vec<Global>,
    #[serde(skip)]
    is_set: bool,
}

/// A move that must come first, after which any global plan is resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Local {
    /// What kind of step it is.
    pub kind: LocalKind,
    /// Why, in a sentence.
    pub reason: String,
    /// The move.
    pub steps: Vec<Spelled>,
    /// Its searched score.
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
    /// The plan of the `chosen` line, or the one that is `set`. Without `prospects`, which take searches, it
    /// goes by that line alone and has no other plans. `reasons` gives those of the line's first move.
    pub(crate) fn new(
        game: &Game,
        chosen: &Line,
        set: Option<PlanKind>,
        earlier: Option<&Pursuit>,
        mode: Mode,
        prospects: Option<[Prospect; 4]>,
        reasons: impl FnOnce() -> Vec<Reason>,
    ) -> Plan {
        let position = game.position();
        let read = match set {
            Some(kind) => Forecast::read(position, &chosen.pv, kind.goals()),
            None => Forecast::of_best_line(position, chosen, earlier).filter(|_| !chosen.score.is_loss()),
        };
        let goal = read.as_ref().map(|read| read.goal).or(earlier.map(|earlier| earlier.goal));
        let kind = set.or(goal.map(Goal::plan)).unwrap_or(PlanKind::Centre);
        let pursued = match (set, &prospects) {
            (Some(kind), Some(prospects)) => prospects[kind as usize].clone(),
            _ => read.map_or(Prospect::OutOfReach, |forecast| Prospect::Reached(forecast, chosen.score)),
        };
        let mut global = Global::new(position, kind, &pursued);
        let card = |(other, prospect): (PlanKind, Prospect)| match global.goal {
            Some(_) if other == kind => global.clone(),
            _ => Global::new(position, other, &prospect),
        };
        let mut plans: Vec<Global> = PlanKind::ALL.into_iter().zip(prospects.into_iter().flatten()).map(card).collect();
        for later in 0..plans.len() {
            let step = plans[later].refutation.first();
            if let Some(same) = plans[..later].iter().find(|other| step.is_some() && other.refutation.first() == step) {
                plans[later].sentence = format!("It begins like the plan {}, and fails with it.", same.kind);
            }
        }

        let theme = global.goal.is_none().then(|| Theme::of(position, chosen));
        global.sentence = theme.map_or(global.sentence, |theme| theme.sentence(position.side_to_move(), set));
        let is_step = matches!(&pursued, Prospect::Reached(forecast, _) if begins_with_a_step(position, forecast));
        let local = (!is_step).then(|| Local::new(position, chosen, &reasons()));
        Plan { global, local, theme, mode, plans, is_set: set.is_some() }
    }

    /// The move that the plan advises.
    pub fn next_move(&self) -> Option<Move> {
        self.local.as_ref().map_or(&self.global.steps, |local| &local.steps).first().map(|step| step.mv)
    }
}

/// A take is a local plan even where it feeds the global one, unless it is that plan's own blow.
fn begins_with_a_step(position: &Position, forecast: &Forecast) -> bool {
    let is_the_blow = forecast.moves() == 1 && matches!(forecast.goal, Goal::Sowing | Goal::Shot);
    forecast.first_step == 0 && (is_the_blow || position.taken_by(forecast.line[0]).is_empty())
}

impl Global {
    fn new(position: &Position, kind: PlanKind, prospect: &Prospect) -> Global {
        let none = |sentence, refutation| Global {
            kind,
            goal: None,
            stage: Stage::Done,
            towers: Vec::new(),
            moves_left: 0,
            steps: Vec::new(),
            line: Vec::new(),
            score: None,
            refutation,
            sentence,
        };
        match prospect {
            Prospect::OutOfReach => none("The search finds no way to its goal.".into(), Vec::new()),
            Prospect::Refuted(line) => none(refuted(position, line), Spelled::line(position, super::shown(line))),
            Prospect::Reached(forecast, score) => {
                let line = Spelled::line(position, &forecast.line);
                Global {
                    goal: Some(forecast.goal),
                    stage: forecast.stage(),
                    towers: forecast.towers.into_iter().collect(),
                    moves_left: forecast.moves(),
                    steps: line.iter().step_by(2).cloned().collect(),
                    line,
                    score: Some(*score),
                    ..none(described(position, forecast), Vec::new())
                }
            }
        }
    }
}

impl Local {
    /// `reasons` are those of the line's first move.
    pub(crate) fn new(position: &Position, line: &Line, reasons: &[Reason]) -> Local {
        let reason = reasons.iter().find(|reason| reason.favours).or(reasons.first()).expect("a move has a reason");
        let (kind, steps) = (LocalKind::of(position, line, reasons), vec![Spelled::new(position, line.pv[0])]);
        Local { kind, reason: reason.sentence.clone(), steps, score: line.score }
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
        let name = if self.is_set || self.global.goal.is_some() { self.global.kind.name() } else { "none" };
        write!(f, "{name}: {}", self.global.sentence)?;
        self.local.iter().try_for_each(|local| write!(f, " Now {local}"))?;
        write!(f, " Mode {}.", self.mode)
    }
}

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.first().iter().try_for_each(|step| write!(f, "{step}: {}", self.reason))
    }
}
