//! The goals of the global plans, and the plan that can be read off a line.

use serde::Serialize;

use super::{PlanKind, Stage};
use crate::eval::UNIT;
use crate::ratings::WALL;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Move, Operation, Position};
use crate::search::{Line, Score};

/// A score has hardly moved if it is within so much, and this share of itself.
const STEADY: i32 = UNIT;
const STEADY_SHARE: i32 = 8;

/// What a plan's line achieves with its last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// The side's first tower of full range.
    Tower,
    /// A centre, where the side had none.
    Centre,
    /// A birth.
    Birth,
    /// A 3 beside an own centre.
    Ring,
    /// A sowing.
    Sowing,
    /// A move that eats an own tower and takes an enemy's.
    Shot,
}

impl Goal {
    /// A move that achieves several is known by the first.
    pub(crate) const ALL: [Goal; 6] = [Goal::Shot, Goal::Centre, Goal::Birth, Goal::Ring, Goal::Sowing, Goal::Tower];

    /// The cells on which a legal move achieves this goal; none if it does not.
    pub(crate) fn site(self, position: &Position, mv: Move) -> Bitboard {
        let (side, before, after) = (position.side_to_move(), position.board(), position.after(mv));
        let (after, only_if) = (after.board(), |holds: bool, cells| if holds { cells } else { Bitboard::EMPTY });
        let tall = position.variant().max_range - 1;
        match self {
            Goal::Tower => only_if(
                (position.ours() & before.heavier_than(tall)).is_empty(),
                after.side(side) & after.heavier_than(tall),
            ),
            Goal::Centre => only_if(centres(before, side).is_empty(), centres(after, side)),
            Goal::Birth => only_if(mv.operation() == Operation::Birth, mv.touched()),
            Goal::Ring => mv.touched() & after.side(side) & after.of_mass(WALL) & centres(after, side).beside(),
            Goal::Sowing => only_if(mv.operation() == Operation::Sow, mv.touched()),
            Goal::Shot => only_if(position.is_shot(mv), position.taken_by(mv)),
        }
    }

    pub(crate) fn plan(self) -> PlanKind {
        match self {
            Goal::Centre | Goal::Birth => PlanKind::Centre,
            Goal::Ring => PlanKind::Fortress,
            Goal::Tower | Goal::Sowing => PlanKind::Amoeba,
            Goal::Shot => PlanKind::Catapult,
        }
    }
}

impl PlanKind {
    pub(crate) fn goals(self) -> &'static [Goal] {
        match self {
            PlanKind::Centre => &[Goal::Centre, Goal::Birth],
            PlanKind::Fortress => &[Goal::Ring],
            PlanKind::Amoeba => &[Goal::Sowing, Goal::Tower],
            PlanKind::Catapult => &[Goal::Shot],
        }
    }

    /// The goals of other plans that lie on the way to its own.
    pub(crate) fn milestones(self) -> &'static [Goal] {
        match self {
            PlanKind::Centre => &[],
            PlanKind::Fortress | PlanKind::Amoeba => &[Goal::Centre, Goal::Birth],
            PlanKind::Catapult => &[Goal::Tower, Goal::Centre, Goal::Birth],
        }
    }
}

/// A line of both sides' moves that ends with a goal of the side that begins it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub goal: Goal,
    pub line: Vec<Move>,
    /// Where the goal is achieved.
    pub site: Bitboard,
    /// The towers, on the board as it is now, that have a part in it.
    pub towers: Bitboard,
    /// Which own move is the first to serve the goal, from 0. Those before it are local plans.
    pub first_step: usize,
}

/// What is left of the plan that a side had one move ago.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pursuit {
    pub goal: Goal,
    /// The step that it announced for now, if the side has kept to it so far and the step is legal.
    pub step: Option<Move>,
    /// The rest of its line, if both sides have kept to it; otherwise nothing.
    pub rest: Vec<Move>,
    pub score: Score,
}

impl Pursuit {
    /// Whether its line is as good as the best. The end of a line is hardly searched, and changes from move to move for
    /// no reason, so it is enough that they begin alike and that the score has hardly moved.
    fn holds(&self, best: &Line) -> bool {
        let (Score::Cp(then), Score::Cp(now)) = (self.score, best.score) else { return false };
        self.rest.first() == best.pv.first() && (now - then).abs() <= STEADY + then.abs() / STEADY_SHARE
    }
}

impl Forecast {
    /// A legal line as far as the first own move that achieves one of `goals`.
    pub fn read(position: &Position, line: &[Move], goals: &[Goal]) -> Option<Forecast> {
        let own: Vec<(Position, Move)> = position.along(line).step_by(2).collect();
        let (last, goal, site) = own.iter().enumerate().find_map(|(index, (position, mv))| {
            goals.iter().map(|&goal| (index, goal, goal.site(position, *mv))).find(|(.., site)| site.any())
        })?;
        let (end, achiever) = own[last];
        let partners = match goal {
            Goal::Centre => site & end.ours(),
            Goal::Ring => site.beside() & centres(end.board(), end.side_to_move()),
            _ => Bitboard::EMPTY,
        };
        // Going back, a move serves the goal if it brings a tower that is needed later, or clears the way.
        let (mut towers, mut first_step) = (partners | makers(&end, achiever), last);
        for (index, (before, mv)) in own[..last].iter().enumerate().rev() {
            let brings = (mv.touched() & towers).any();
            if brings || (mv.operation() != Operation::Birth && achiever.touched().has(mv.origin())) {
                first_step = index;
            }
            if brings {
                towers = (towers & !mv.touched()) | makers(before, *mv);
            }
        }
        Some(Forecast { goal, line: line[..=2 * last].to_vec(), site, towers: towers & position.ours(), first_step })
    }

    /// The plan of the best line. The goal that the side was making for stands while that line reaches it, or the
    /// earlier one still holds.
    pub fn of_best_line(position: &Position, best: &Line, earlier: Option<&Pursuit>) -> Option<Forecast> {
        let kept = earlier.and_then(|earlier| {
            let mut lines = [&best.pv].into_iter().chain(earlier.holds(best).then_some(&earlier.rest));
            lines.find_map(|line| Forecast::read(position, line, &[earlier.goal]))
        });
        kept.or_else(|| Forecast::read(position, &best.pv, &Goal::ALL))
    }

    /// The own moves that it takes.
    pub fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    pub fn stage(&self) -> Stage {
        let is_due = self.first_step + 1 == self.moves();
        match self.goal {
            Goal::Tower => Stage::Grow,
            Goal::Centre => Stage::Gather,
            Goal::Birth => Stage::Breed,
            Goal::Ring => Stage::Ring,
            Goal::Sowing if is_due => Stage::Sow,
            Goal::Sowing if self.line[2 * self.first_step].operation() == Operation::Merge => Stage::Grow,
            Goal::Sowing => Stage::Advance,
            Goal::Shot if is_due => Stage::Fire,
            Goal::Shot => Stage::Load,
        }
    }
}

/// The own towers that a move uses.
fn makers(position: &Position, mv: Move) -> Bitboard {
    match mv.operation() {
        Operation::Birth => {
            let parents = centres(position.board(), position.side_to_move());
            let near = mv.touched().beside() & parents;
            near | (near.beside() & parents)
        }
        _ => (mv.touched() & position.ours()).with(mv.origin()),
    }
}
