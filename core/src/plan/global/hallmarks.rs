//! The moves that a plan is known by.
//!
//! An opponent who fights back seldom lets a course run to its end. A plan that the user has set
//! therefore also leans towards its own kind of move wherever one turns up, and towards a move that
//! makes such moves possible. All but the amoeba lean away from sowings, which any plan would otherwise make.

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

    /// The margin of any sowing, which is negative unless sowing is this plan's own. Shots have none: a shot
    /// that is put off only makes the game longer, with as many shots in it.
    pub fn sowing_margin(self, position: &Position, evaluator: &Evaluator) -> i32 {
        let margin = evaluator.coefficients()[PLANNER_FORCED_MARGIN] + spare(position, evaluator);
        if self == PlanKind::Amoeba { 0 } else { -margin }
    }

    /// The legal moves of this plan's kind: any shots, then the best at a glance first.
    fn hallmarks(self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        generate_about(position, LISTED, &mut moves);
        moves.retain(|&mv| self.is_known_by(position, mv));
        // A few tall towers have enough sowings to fill that list before it comes to any shot.
        if self == PlanKind::Catapult {
            moves.extend(shots(position));
        }
        let feeds = |mv: Move| (mv.touched() & position.ours()).len() as i32;
        moves.sort_by_cached_key(|&mv| (mv.operation() != Operation::Eat, -glance(position, mv), -feeds(mv)));
        moves.truncate(OFFERED);
        moves
    }

    /// Shots are listed on their own.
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
            (_, Operation::Eat) => false,
            // A burst would only be merged again.
            (PlanKind::Catapult, Operation::Burst) => false,
            (PlanKind::Catapult, _) => {
                let aims = || shots(position).is_empty() && !shots(&after.with_turn(side)).is_empty();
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

/// The shots of the side to move, from each runner's shortest chains.
fn shots(position: &Position) -> Vec<Move> {
    let mut shots = Vec::new();
    for runner in position.ours() & position.board().heavier_than(1) {
        let mut followed = 0;
        chains::for_each(position, runner, |chain| {
            let moves = (chain.stops | chain.merges).into_iter().map(|end| Move::eat(runner, chain.eaten, end));
            shots.extend(moves.filter(|&mv| position.is_shot(mv)));
            followed += 1;
            if followed == CHAINS_FOLLOWED { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
    shots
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
        let shuns_sowings = PlanKind::ALL.map(|kind| kind.sowing_margin(&position, &Evaluator::default()) < 0);
        assert_eq!(shuns_sowings, [true, true, false, true]);
        let building = samples::position("7a/8/8/8/8/8/B7/2D1D3 w");
        let offers = |kind: PlanKind, text| kind.hallmarks(&building).contains(&building.parse_move(text).unwrap());
        assert!(offers(PlanKind::Centre, "Re1-d1") && offers(PlanKind::Fortress, "Re1-d1"));
        let loading = PlanKind::Catapult.hallmarks(&building);
        assert!(
            !loading.is_empty()
                && loading.iter().all(|&mv| catapults(building.after(mv).board(), Side::White).any()
                    || !shots(&building.after(mv).with_turn(Side::White)).is_empty())
        );
        let fortress = PlanKind::Fortress.hallmarks(&position);
        assert!(["Rh1-e1", "Nc2=3"].iter().all(|text| fortress.contains(&position.parse_move(text).unwrap())));
    }

    #[test]
    fn a_shot_is_offered_behind_any_number_of_sowings() {
        let position = samples::position("3n4/8/8/3B4/3F4/1I3I2/1I1I1I2/8 w");
        let mut listed = Vec::new();
        generate_about(&position, LISTED, &mut listed);
        assert!(!listed.iter().any(|&mv| position.is_shot(mv)));
        assert!(position.is_shot(PlanKind::Catapult.hallmarks(&position)[0]));
    }
}
