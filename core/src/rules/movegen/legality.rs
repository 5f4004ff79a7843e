//! Whether one given move is legal, without listing the others.

use super::split::{self, Landing};
use super::{birth, chains, travel};
use crate::rules::{Bitboard, Move, MoveKind, Position};

impl Position {
    /// Whether a move, perhaps from another position, can be played in this one.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        let (origin, target) = (mv.origin(), mv.target());
        if self.is_wiped_out() || (mv.kind() != MoveKind::Birth && !self.ours().has(origin)) {
            return false;
        }
        let mass = self.board().mass(origin);
        match mv.kind() {
            MoveKind::Move => self.empty().has(target) && travel::reach(self, origin).has(target),
            MoveKind::Merge => self.can_merge(mass, mv) && travel::reach(self, origin).has(target),
            MoveKind::EatAndStop => self.can_eat(mass, mv),
            MoveKind::EatAndMerge => mass > 1 && self.can_merge(mass, mv) && self.can_eat(mass, mv),
            MoveKind::Sow => self.variant().sown_units(mass) == mv.part_count() && self.can_land(1, mv),
            MoveKind::Burst => {
                let parts = mv.part_count();
                split::burst_counts(self, mass).any(|allowed| allowed == parts) && self.can_land(mass / parts, mv)
            }
            MoveKind::Birth => {
                let mut birth_cells = Bitboard::EMPTY;
                birth::for_each(self, self.side_to_move(), |child, cells| {
                    if child == mv.child_mass() {
                        birth_cells = cells;
                    }
                });
                birth_cells.has(origin)
            }
        }
    }

    #[inline(always)]
    fn can_merge(&self, mass: u8, mv: Move) -> bool {
        let met = self.board().mass(mv.target());
        met > 0 && mass + met <= self.variant().max_mass
    }

    fn can_eat(&self, mass: u8, mv: Move) -> bool {
        let (eaten, most) = (mv.eaten(), if mass == 1 { 1 } else { self.variant().max_eats });
        eaten.len() <= u32::from(most)
            && (eaten & !chains::edible(self, mv.origin())).is_empty()
            && chains::first_order(self, mv.origin(), eaten, mv.target()).is_some()
    }

    fn can_land(&self, part: u8, mv: Move) -> bool {
        let landing = Landing::new(self, self.side_to_move(), part);
        mv.parts().all(|(cell, destroys)| if destroys { landing.destroys } else { landing.joins }.has(cell))
    }
}
