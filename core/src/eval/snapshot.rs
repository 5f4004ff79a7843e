//! One position with its accumulator, from which positions near it are scored quickly.

use super::network::Policy;
use super::{Accumulator, Evaluator};
use crate::field::Pressure;
use crate::rules::Position;

pub struct Snapshot<'a> {
    evaluator: &'a Evaluator,
    position: Position,
    pressure: Pressure,
    accumulator: Accumulator,
    /// The static score, for the side to move.
    pub score: i32,
}

impl<'a> Snapshot<'a> {
    pub fn new(position: &Position, evaluator: &'a Evaluator) -> Snapshot<'a> {
        let (mut accumulator, mut pressure) = (Accumulator::EMPTY, Pressure::NONE);
        let score = evaluator.score_after(position, &Accumulator::EMPTY, &mut accumulator, &mut pressure);
        Snapshot { evaluator, position: *position, pressure, accumulator, score }
    }

    /// The static score of another position, for this one's side to move.
    pub fn score_of(&self, other: &Position) -> i32 {
        let score =
            self.evaluator.score_after(other, &self.accumulator, &mut { Accumulator::EMPTY }, &mut { Pressure::NONE });
        if other.side_to_move() == self.position.side_to_move() { score } else { -score }
    }

    /// `None` unless a network scores the position.
    pub fn policy(&self) -> Option<Policy<'_>> {
        self.evaluator.policy(&self.position, &self.pressure, &self.accumulator)
    }
}
