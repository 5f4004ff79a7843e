//! The moves that a plan is known by.
//!
//! An opponent who fights back seldom lets a course run to its end. A plan that the user has set
//! therefore also leans towards its own kind of move, wherever one turns up.

use super::PlanKind;
use crate::eval::ratings::WALL;
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::generate_about;
use crate::rules::{Move, Operation, Position};

/// About so many moves are looked through, and so many of them are put to the search.
const LISTED: usize = 1024;
const OFFERED: usize = 8;

impl PlanKind {
    /// The legal moves of this plan's kind, those that win the most mass first.
    pub fn hallmarks(self, position: &Position) -> Vec<Move> {
        let mut moves = Vec::new();
        generate_about(position, LISTED, &mut moves);
        moves.retain(|&mv| self.is_known_by(position, mv));
        moves.sort_by_cached_key(|&mv| (-position.swing(mv), -((mv.touched() & position.ours()).len() as i32)));
        moves.truncate(OFFERED);
        moves
    }

    fn is_known_by(self, position: &Position, mv: Move) -> bool {
        let side = position.side_to_move();
        let ring = |position: &Position| {
            let board = position.board();
            (centres(board, side).around() & board.side(side) & board.of_mass(WALL)).len()
        };
        match self {
            PlanKind::Centre => mv.operation() == Operation::Birth,
            PlanKind::Fortress => mv.operation() != Operation::Sow && ring(&position.after(mv)) > ring(position),
            PlanKind::Amoeba => mv.operation() == Operation::Sow,
            PlanKind::Catapult => (mv.eaten() & position.ours()).any() && position.taken_by(mv).any(),
        }
    }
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
        let fortress = PlanKind::Fortress.hallmarks(&position);
        assert!(["Rh1-e1", "Nc2=3"].iter().all(|text| fortress.contains(&position.parse_move(text).unwrap())));
    }
}
