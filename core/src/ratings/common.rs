//! The rules that apply to every operation: mass, threats, force and centres.

use super::{Features, RatedMove};
use crate::coefficients::ratings::*;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Cell, Operation, Side};

impl RatedMove<'_> {
    pub(super) fn common(&self, features: &mut Features) {
        let operation = match self.mv.operation() {
            Operation::Move => RATE_MOVE,
            Operation::Eat => RATE_EAT,
            Operation::Merge => RATE_MERGE,
            Operation::Sow => RATE_SOW,
            Operation::Burst => RATE_BURST,
            Operation::Birth => RATE_BIRTH,
        };
        features.count(operation, 1);
        features.count(RATE_WIN, self.after.position.ours().is_empty());
        features.hundredths(RATE_FIELD, self.force_gained);
        self.masses(features);
        self.defence(features);
        self.attack(features);
        self.centres(features);
    }

    pub(super) fn mass_on(&self, cells: Bitboard) -> i32 {
        self.position.board().mass_on(cells) as i32
    }

    /// Whether the opponent hits a cell once the move is made.
    pub(super) fn is_hit(&self, cell: Cell) -> bool {
        self.after.covered(!self.side).has(cell)
    }

    fn masses(&self, features: &mut Features) {
        let is_split = self.mv.operation().family() == 'D';
        let removed =
            if is_split { self.mv.parts().filter(|part| part.1).map(|part| part.0).collect() } else { self.mv.eaten() };
        let taken = self.position.taken_by(self.mv);
        features.count(RATE_CAPTURED, self.mass_on(taken & !removed));
        features.count(RATE_DESTROYED, self.mass_on(taken & removed));
        features.count(RATE_SPENT, self.mass_on(removed & !taken));
        if self.mv.operation() == Operation::Birth {
            features.count(RATE_CHILD, self.mv.child_mass());
        }
    }

    fn defence(&self, features: &mut Features) {
        let (before, after, coefficients) = (&self.rater.before, self.after, self.rater.evaluator.coefficients());
        let growth = after.worst_loss(after.loose(self.side)) - before.worst_loss(before.loose(self.side));
        features.count(RATE_RISK, growth.max(0));
        features.count(RATE_ESCAPE, (-growth).max(0));
        features.hundredths(RATE_PERIL, after.gravest(self.side, coefficients) - self.rater.gravest[0]);
    }

    fn attack(&self, features: &mut Features) {
        let (before, after, enemy) = (&self.rater.before, self.after, !self.side);
        let growth = after.gravest(enemy, self.rater.evaluator.coefficients()) - self.rater.gravest[1];
        // An attacker that can itself be taken at a gain threatens nothing.
        if (after.loose(self.side) & self.mv.touched()).is_empty() {
            features.hundredths(RATE_ATTACK, growth.max(0));
            features.count(RATE_DOUBLE_HIT, (after.loose(enemy) & !before.loose(enemy)).several());
        }
        features.count(RATE_BAIT, self.position.taken_by(self.mv).is_empty() && after.is_bait(self.mv.target()));
        if self.rater.lead >= 0 && matches!(self.mv.operation(), Operation::Move | Operation::Merge) {
            let gap = |from: Cell| self.position.theirs().into_iter().map(|prey| from.distance(prey)).min();
            let gap = |from| i32::from(gap(from).unwrap_or(0));
            features.count(RATE_APPROACH, gap(self.mv.origin()) - gap(self.mv.target()));
        }
    }

    fn centres(&self, features: &mut Features) {
        let change = |side: Side| {
            i32::from(centres(self.after.position.board(), side).any())
                - i32::from(centres(self.position.board(), side).any())
        };
        features.count(RATE_OWN_CENTRE, change(self.side));
        features.count(RATE_ENEMY_CENTRE, -change(!self.side));
    }
}
