//! How the static score changes with each coefficient, for fitting.

use super::Evaluator;
use super::terms::{Amounts, SIEGE_RATE, SPACE_CAP, SPACE_RATE, SUPPORT_RATE, WHOLE};
use crate::coefficients::Id;
use crate::coefficients::evaluation::{FIELD_SIEGE, FIELD_SPACE, FIELD_SUPPORT};
use crate::field::{Field, Source};
use crate::rules::{Cell, Position};

impl Evaluator {
    /// The score's derivative by each coefficient that has one. It is constant for the weights of
    /// the terms; for the kernels' heights it holds only near the present values.
    pub fn gradient(&self, position: &Position) -> Vec<(Id, f32)> {
        let field = Field::new(position, self.kernels());
        let mut gradient = Amounts::of(position, &field).0.map(|amount| amount as f32);
        let slopes: Vec<(Cell, i32)> =
            position.variant().cells.into_iter().map(|cell| (cell, self.slope(position, &field, cell))).collect();
        for (source, origin, side) in Source::on(position) {
            let mut by_distance = [0; 15];
            for &(cell, slope) in &slopes {
                by_distance[usize::from(origin.distance(cell))] += slope;
            }
            for (distance, slope) in (0..).zip(by_distance).filter(|&(_, slope)| slope != 0) {
                for (id, share) in source.shares(distance, position.variant().max_range) {
                    gradient[id.index()] += share * (slope * side.sign()) as f32;
                }
            }
        }
        Id::all()
            .zip(gradient)
            .filter(|&(_, parts)| parts != 0.0)
            .map(|(id, parts)| (id, parts / WHOLE as f32))
            .collect()
    }

    /// The score's derivative by the White-positive force on one cell, in parts of [`WHOLE`].
    fn slope(&self, position: &Position, field: &Field, cell: Cell) -> i32 {
        let (coefficients, force) = (self.coefficients(), field.at(cell));
        let space = if force.abs() < SPACE_CAP.into() { coefficients[FIELD_SPACE] * SPACE_RATE } else { 0 };
        let occupant = match position.tower(cell) {
            None => 0,
            Some(tower) if force * tower.side().sign() >= 0 => coefficients[FIELD_SUPPORT] * SUPPORT_RATE,
            Some(tower) => coefficients[FIELD_SIEGE] * SIEGE_RATE * i32::from(tower.mass()),
        };
        (space + occupant) * position.side_to_move().sign()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coefficients::{Coefficients, Group};
    use crate::rules::samples;

    #[test]
    fn the_gradient_predicts_the_score_after_a_small_change() {
        let mut before = Coefficients::default();
        before.overlay_pairs("field_space=300,field_support=300,field_siege=300").unwrap();
        let mut random = fastrand::Rng::with_seed(6);
        for (group, tolerance) in [(Group::Evaluation, 0.05), (Group::Kernels, 0.3)] {
            let mut after = before.clone();
            for id in Id::all().filter(|id| id.declaration().group == group) {
                after.set(id, before[id] + random.i32(-5..=5));
            }
            let (old, new) = (Evaluator::new(before.clone()), Evaluator::new(after.clone()));
            let (mut change, mut error) = (0.0, 0.0);
            for position in samples::scattered(7, 200) {
                let predicted: f32 =
                    old.gradient(&position).iter().map(|&(id, slope)| slope * (after[id] - before[id]) as f32).sum();
                let actual = (new.score(&position) - old.score(&position)) as f32;
                (change, error) = (change + actual.abs(), error + (actual - predicted).abs());
            }
            assert!(error < tolerance * change, "{group:?}: off by {error} in {change}");
        }
    }
}
