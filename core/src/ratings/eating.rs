//! The rules for G: what is worth eating, and where the journey should end.

use super::{Features, RatedMove};
use crate::coefficients::ratings::*;
use crate::field::hits::hitters;
use crate::rules::movegen::{chains, travel};

impl RatedMove<'_> {
    pub(super) fn eating(&self, features: &mut Features) {
        let (board, target) = (self.position.board(), self.mv.target());
        let (taken, fuel) = (self.position.taken_by(self.mv), self.mv.eaten() & self.position.ours());
        if fuel.any() {
            let is_sound = self.mass_on(fuel) <= self.mass_on(taken) && self.force_gained > 0;
            features.count(if is_sound { RATE_SOUND_SHOT } else { RATE_WASTE }, 1);
        }
        if taken.has(target) {
            let is_heaviest = (taken & board.heavier_than(board.mass(target))).is_empty();
            features.count(RATE_HEAVIEST_LAST, taken.several() && is_heaviest);
            if !self.is_hit(target) && travel::mergeable(self.position, self.mass).has(target) {
                features.count(RATE_LAST_MERGE, if self.mv.eaten().has(target) { -1 } else { 1 });
            }
        }
        self.retreat(features);
    }

    fn retreat(&self, features: &mut Features) {
        let (target, eaten) = (self.mv.target(), self.mv.eaten());
        if eaten.has(target) || self.position.board().mass(target) != 1 || self.is_hit(target) {
            return;
        }
        let order = chains::first_order(self.position, self.mv.origin(), eaten, target).unwrap_or_default();
        if let Some(&last) = order.last()
            && self.position.theirs().has(last)
            && hitters(&self.after.position, last, !self.side, self.mass).any()
        {
            features.count(RATE_RETREAT, 1);
            features.count(RATE_RETREAT_STEP, last.distance(target));
        }
    }
}
