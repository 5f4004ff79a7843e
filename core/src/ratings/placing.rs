//! The rules for R, B, T, S and N: where towers should come to stand.

use super::{Features, RatedMove};
use crate::coefficients::ratings::*;
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::split::Landing;
use crate::rules::movegen::travel::reach;
use crate::rules::{Bitboard, Cell, Operation, Position};

/// The mass of the towers that ring a centre.
pub const WALL: u8 = 3;

impl RatedMove<'_> {
    pub(super) fn travel(&self, features: &mut Features) {
        features.count(RATE_SAFE_END, -i32::from(self.after.hits.balance(self.mv.target(), self.side) < 0));
        features.count(RATE_BARRIER, self.runners(self.position.theirs()).any(|runner| self.bars(runner)));
        features.count(RATE_CONDENSATE, self.runners(self.position.ours()).any(|runner| self.feeds(runner)));
        self.freeing(features);
        self.ring(self.mass, features);
    }

    /// Those of some towers that can go further than one step, but for the one that moves.
    fn runners(&self, towers: Bitboard) -> impl Iterator<Item = Cell> + use<> {
        (towers & !self.position.board().of_mass(1)).without(self.mv.origin()).into_iter()
    }

    fn is_food_for(&self, runner: Cell) -> bool {
        self.mass.is_multiple_of(self.position.board().mass(runner))
    }

    fn bars(&self, runner: Cell) -> bool {
        let shielded = self.before.tension.hits.from(runner) & !self.after.hits.from(runner);
        !self.is_food_for(runner) && (shielded & self.position.ours().without(self.mv.origin())).any()
    }

    fn feeds(&self, runner: Cell) -> bool {
        self.is_food_for(runner)
            && reach(&self.after.position, runner).has(self.mv.target())
            && !reach(self.position, runner).has(self.mv.origin())
    }

    fn freeing(&self, features: &mut Features) {
        let (before, after) = (self.position, &self.after.position);
        let cradles = |position: &Position| (centres(position.board(), self.side).beside() & position.empty()).len();
        let had_centre = centres(before.board(), self.side).any();
        features.count(RATE_FREE_CRADLE, had_centre && cradles(after) > cradles(before));
        let opened = |runner| reach(after, runner) & !reach(before, runner);
        let opened = self.runners(before.ours()).map(opened).fold(Bitboard::EMPTY, |all, cells| all | cells);
        features.count(RATE_FREE_WAY, opened.len() as i32);
    }

    pub(super) fn merge(&self, features: &mut Features) {
        if self.position.ours().has(self.mv.target()) {
            let (variant, met) = (self.position.variant(), self.position.board().mass(self.mv.target()));
            features.count(RATE_GROWTH, variant.reserve(self.mass + met) - variant.reserve(self.mass.max(met)));
        }
    }

    pub(super) fn split(&self, features: &mut Features) {
        let part = if self.mv.operation() == Operation::Sow { 1 } else { self.mass / self.mv.part_count() };
        let choices = Landing::new(self.position, self.side, part).choices();
        let (mut enemy_force, mut right_choices) = (0, 0);
        for (cell, destroys) in self.mv.parts() {
            enemy_force -= self.side.sign() * self.before.enemy_field.at(cell);
            if choices.has(cell) {
                let is_contested = self.before.tension.hits.balance(cell, self.side) < 0;
                right_choices += if destroys == is_contested { 1 } else { -1 };
            }
        }
        features.hundredths(RATE_SPLIT_FORCE, enemy_force);
        features.count(RATE_SPLIT_COVER, self.position.taken_by(self.mv).len() as i32);
        features.count(RATE_SPLIT_CHOICE, right_choices);
    }

    /// A side is in defence while it is behind, or faces a 2 for the ring to delay. Only a birth
    /// fills a side of the ring for nothing, so a 3 that goes on to a corner counts again.
    pub(super) fn ring(&self, mass: u8, features: &mut Features) {
        let board = self.position.board();
        let centre = centres(board, self.side);
        let defends = self.position.lead() < 0 || (self.position.theirs() & board.of_mass(2)).any();
        let corners = centre.around() & !centre.beside();
        let joins = self.mv.operation() == Operation::Birth
            || (corners.has(self.mv.target()) && !corners.has(self.mv.origin()));
        features.count(RATE_RING, defends && mass == WALL && joins);
    }
}
