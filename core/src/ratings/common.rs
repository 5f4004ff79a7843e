//! The rules that apply to every operation: mass, threats, force and centres.

use super::{Features, RatedMove};
use crate::coefficients::ratings::*;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Cell, Move, Operation, Position, Side};

/// The kind of operation, and the mass that it wins or spends.
pub(super) fn material(position: &Position, mv: Move, features: &mut Features) {
    let operation = match mv.operation() {
        Operation::Move => RATE_MOVE,
        Operation::Eat => RATE_EAT,
        Operation::Merge => RATE_MERGE,
        Operation::Sow => RATE_SOW,
        Operation::Burst => RATE_BURST,
        Operation::Birth => RATE_BIRTH,
    };
    let is_split = mv.operation().family() == 'D';
    let removed = if is_split { mv.parts().filter(|part| part.1).map(|part| part.0).collect() } else { mv.eaten() };
    let (taken, mass_on) = (position.taken_by(mv), |cells| position.board().mass_on(cells) as i32);
    features.count(operation, 1);
    features.count(RATE_WIN, taken == position.theirs());
    features.count(RATE_CAPTURED, mass_on(taken & !removed));
    features.count(RATE_DESTROYED, mass_on(taken & removed));
    features.count(RATE_SPENT, mass_on(removed & !taken));
    if mv.operation() == Operation::Birth {
        features.count(RATE_CHILD, mv.child_mass());
    }
}

impl RatedMove<'_> {
    pub(super) fn common(&self, features: &mut Features) {
        features.hundredths(RATE_FIELD, self.force_gained);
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

    fn defence(&self, features: &mut Features) {
        let (before, after, coefficients) = (&self.before.tension, self.after, self.evaluator.coefficients());
        let growth = after.worst_loss(after.loose(self.side)) - before.worst_loss(before.loose(self.side));
        features.count(RATE_RISK, growth.max(0));
        features.count(RATE_ESCAPE, (-growth).max(0));
        features.hundredths(RATE_PERIL, after.gravest(self.side, coefficients) - self.before.gravest[0]);
    }

    fn attack(&self, features: &mut Features) {
        let (before, after, enemy) = (&self.before.tension, self.after, !self.side);
        let growth = after.gravest(enemy, self.evaluator.coefficients()) - self.before.gravest[1];
        // An attacker that can itself be taken at a gain threatens nothing.
        if (after.loose(self.side) & self.mv.touched()).is_empty() {
            features.hundredths(RATE_ATTACK, growth.max(0));
            features.count(RATE_DOUBLE_HIT, (after.loose(enemy) & !before.loose(enemy)).several());
        }
        features.count(RATE_BAIT, self.position.taken_by(self.mv).is_empty() && after.is_bait(self.mv.target()));
        if self.position.lead() >= 0 && matches!(self.mv.operation(), Operation::Move | Operation::Merge) {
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
