//! The moves that a plan is known by.
//!
//! An opponent who fights back seldom lets a course run to its end. A plan that the user has set
//! therefore also leans towards its own kind of move wherever one turns up, and towards a move that
//! makes such moves possible. It leans away from the blows that other plans are known by, since one blow ends most games.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use super::PlanKind;
use super::catapult::CHAINS_FOLLOWED;
use super::fortress::KEEP;
use crate::coefficients::planning::{PLANNER_FORCED_MARGIN, PLANNER_HALLMARK_MARGIN, PLANNER_SPARE};
use crate::eval::Evaluator;
use crate::field::catapults;
use crate::plan::candidates::glance;
use crate::ratings::WALL;
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::{chains, generate_about};
use crate::rules::{Board, Move, Operation, Position, Side};

/// About so many moves are looked through, and so many of them are put to the search.
const LISTED: usize = 1024;
const OFFERED: usize = 8;

impl PlanKind {
    /// The moves that this plan prefers, each once and with what it may cost: the course's next `step`, then
    /// the plan's own kind of move.
    pub fn favourites(self, position: &Position, step: Option<Move>, evaluator: &Evaluator) -> Vec<(Move, i32)> {
        let (coefficients, hallmarks) = (evaluator.coefficients(), self.hallmarks(position));
        let spare = spare(position, evaluator);
        let step =
            step.filter(|step| !hallmarks.contains(step)).map(|mv| (mv, coefficients[PLANNER_FORCED_MARGIN] + spare));
        // A loaded catapult would otherwise go on loading.
        let weight = |mv: Move| if mv.operation() == Operation::Eat { 2 } else { 1 };
        let hallmarks = hallmarks.iter().map(|&mv| (mv, weight(mv) * coefficients[PLANNER_HALLMARK_MARGIN] + spare));
        step.into_iter().chain(hallmarks).collect()
    }

    /// The sowings and shots that are not this plan's, each with its margin, which is negative.
    pub fn shunned(self, position: &Position, evaluator: &Evaluator) -> Vec<(Move, i32)> {
        let margin = evaluator.coefficients()[PLANNER_FORCED_MARGIN] + spare(position, evaluator);
        let is_foreign = |&mv: &Move| match mv.operation() {
            Operation::Sow => self != PlanKind::Amoeba,
            Operation::Eat => self != PlanKind::Catapult && PlanKind::Catapult.is_known_by(position, mv),
            _ => false,
        };
        let mut moves = Vec::new();
        generate_about(position, LISTED, &mut moves);
        moves.into_iter().filter(is_foreign).map(|mv| (mv, -margin)).collect()
    }

    /// The legal moves of this plan's kind: any shots, then the best at a glance first.
    fn hallmarks(self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        generate_about(position, LISTED, &mut moves);
        moves.retain(|&mv| self.is_known_by(position, mv));
        let feeds = |mv: Move| (mv.touched() & position.ours()).len() as i32;
        moves.sort_by_cached_key(|&mv| (mv.operation() != Operation::Eat, -glance(position, mv), -feeds(mv)));
        moves.truncate(OFFERED);
        moves
    }

    fn is_known_by(self, position: &Position, mv: Move) -> bool {
        let side = position.side_to_move();
        let after = LazyCell::new(|| position.after(mv));
        let gains = |count: fn(&Board, Side) -> u32| count(after.board(), side) > count(position.board(), side);
        let has_centre = |board: &Board, side| centres(board, side).any().into();
        let keep = |board: &Board, side| board.heaviest(centres(board, side)).0.min(KEEP.into());
        let ring = |board: &Board, side| (centres(board, side).around() & board.side(side) & board.of_mass(WALL)).len();
        match (self, mv.operation()) {
            (PlanKind::Amoeba, operation) => operation == Operation::Sow,
            (_, Operation::Sow) => false,
            (PlanKind::Catapult, Operation::Eat) => (mv.eaten() & position.ours()).any() && position.taken_by(mv).any(),
            (_, Operation::Eat) => false,
            // A burst would only be merged again.
            (PlanKind::Catapult, Operation::Burst) => false,
            (PlanKind::Catapult, _) => {
                let aims = || !has_shot(position) && has_shot(&after.with_turn(side));
                position.taken_by(mv).is_empty() && (gains(|board, side| catapults(board, side).len()) || aims())
            }
            (PlanKind::Centre, operation) => operation == Operation::Birth || gains(has_centre),
            (PlanKind::Fortress, operation) => {
                let needs_twos = keep(position.board(), side) < KEEP.into()
                    && (position.ours() & position.board().of_mass(2)).is_empty();
                gains(ring) || gains(keep) || (operation == Operation::Birth && needs_twos)
            }
        }
    }
}

/// A side that is ahead can afford more of its style.
fn spare(position: &Position, evaluator: &Evaluator) -> i32 {
    evaluator.score(position).max(0) * evaluator.coefficients()[PLANNER_SPARE] / 100
}

/// Whether the side to move could eat an own tower and go on to take an enemy's.
fn has_shot(position: &Position) -> bool {
    let shoots = |runner| {
        let (mut followed, mut is_found) = (0, false);
        chains::for_each(position, runner, |chain| {
            is_found =
                (chain.eaten & position.ours()).any() && ((chain.eaten | chain.merges) & position.theirs()).any();
            followed += 1;
            if is_found || followed == CHAINS_FOLLOWED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        is_found
    };
    (position.ours() & position.board().heavier_than(1)).into_iter().any(shoots)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Spelling, samples};

    #[test]
    fn each_plan_is_known_by_its_own_moves() {
        let position = samples::position("8/8/8/8/3d4/8/3B4/2FF3C w");
        for (kind, beginning) in [(PlanKind::Centre, "N"), (PlanKind::Amoeba, "T"), (PlanKind::Catapult, "Gd2xd1")] {
            let hallmarks = kind.hallmarks(&position);
            let spelled: Vec<_> = hallmarks.iter().map(|&mv| position.spell(mv, Spelling::Marked)).collect();
            assert!(spelled.iter().any(|text| text.starts_with(beginning)), "{kind}: {spelled:?}");
            assert!(spelled.iter().all(|text| text.starts_with(&beginning[..1])), "{kind}: {spelled:?}");
        }
        let shuns = |kind: PlanKind, text| {
            let shunned = kind.shunned(&position, &Evaluator::default());
            shunned.iter().any(|&(mv, margin)| margin < 0 && position.spell(mv, Spelling::Marked).starts_with(text))
        };
        let (sowings, shots) =
            (PlanKind::ALL.map(|kind| shuns(kind, "T")), PlanKind::ALL.map(|kind| shuns(kind, "Gd2xd1")));
        assert_eq!((sowings, shots), ([true, true, false, true], [true, true, true, false]));
        let building = samples::position("7a/8/8/8/8/8/B7/2D1D3 w");
        let offers = |kind: PlanKind, text| kind.hallmarks(&building).contains(&building.parse_move(text).unwrap());
        assert!(offers(PlanKind::Centre, "Re1-d1") && offers(PlanKind::Fortress, "Re1-d1"));
        let loading = PlanKind::Catapult.hallmarks(&building);
        assert!(
            !loading.is_empty()
                && loading.iter().all(|&mv| catapults(building.after(mv).board(), Side::White).any()
                    || has_shot(&building.after(mv).with_turn(Side::White)))
        );
        let fortress = PlanKind::Fortress.hallmarks(&position);
        assert!(["Rh1-e1", "Nc2=3"].iter().all(|text| fortress.contains(&position.parse_move(text).unwrap())));
    }
}
