//! Operation ratings as a prediction of the search's move: a softmax over the legal moves.

use std::ops::Range;

use dualchess_core::eval::{Evaluator, UNIT};
use dualchess_core::ratings::{Rater, breadth};
use ndarray::Array2;

use super::Objective;
use super::sparse::{Batch, Columns, Rows, Totals};
use crate::data::PlayedGame;

/// A move rated this much higher than another is e times as likely to be chosen.
const TEMPERATURE: f32 = UNIT as f32;
/// Rating all moves costs the square of their number, so the rare positions in which both sides
/// together have more than this are left out.
const WIDEST: usize = 1500;

pub(super) struct Choices;

#[derive(Default)]
pub(super) struct ChoiceBatch {
    /// The gradients of the logits, one row a move.
    rows: Rows,
    logits: Vec<f32>,
    /// The rows of each position's moves. The chosen move comes first.
    positions: Vec<Range<usize>>,
}

impl Objective for Choices {
    type Batch = ChoiceBatch;

    fn linearise(&self, evaluator: &Evaluator, games: &[PlayedGame], columns: &Columns) -> ChoiceBatch {
        let (mut batch, mut entries) = (ChoiceBatch::default(), Vec::new());
        for sample in games.iter().flat_map(PlayedGame::samples).filter(|sample| breadth(&sample.position) <= WIDEST) {
            let mut moves = sample.position.legal_moves();
            if moves.len() < 2 {
                continue;
            }
            moves.sort_by_key(|&mv| mv != sample.best);
            let (rater, first) = (Rater::new(&sample.position, evaluator), batch.logits.len());
            for mv in moves {
                let features = rater.amounts(mv);
                let rating: f32 =
                    features.iter().map(|&(id, amount)| evaluator.coefficients()[id] as f32 * amount).sum();
                entries
                    .extend(features.iter().filter_map(|&(id, amount)| Some((columns.of(id)?, amount / TEMPERATURE))));
                batch.rows.push(&mut entries);
                batch.logits.push(rating / TEMPERATURE);
            }
            batch.positions.push(first..batch.logits.len());
        }
        batch.rows.shrink_to_fit();
        batch
    }
}

/// Turns logits into probabilities, and returns the loss if the first is the right answer.
fn softmax(values: &mut [f32]) -> Totals {
    let (chosen, top) = (values[0], values.iter().copied().fold(f32::MIN, f32::max));
    let ties = values.iter().filter(|&&value| value == top).count();
    values.iter_mut().for_each(|value| *value = (*value - top).exp());
    let sum: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
    Totals { count: 1, loss: f64::from(sum.ln() + top - chosen), hits: f64::from(chosen == top) / ties as f64 }
}

impl Batch for ChoiceBatch {
    fn positions(&self) -> usize {
        self.positions.len()
    }

    fn descend(&self, change: &[f32], gradient: &mut [f32]) -> Totals {
        let (mut totals, mut chances) = (Totals::default(), Vec::new());
        for moves in &self.positions {
            chances.clear();
            chances.extend(moves.clone().map(|mv| self.logits[mv] + self.rows.row(mv).dot(change)));
            totals += softmax(&mut chances);
            chances[0] -= 1.0;
            moves.clone().zip(&chances).for_each(|(mv, &excess)| self.rows.row(mv).add_to(gradient, excess));
        }
        totals
    }

    /// The covariance of the moves' features, under the chances that the ratings give them.
    fn add_hessian(&self, upper: &mut Array2<f32>) {
        for moves in &self.positions {
            let (mut chances, mut mean) = (self.logits[moves.clone()].to_vec(), vec![0.0; upper.nrows()]);
            softmax(&mut chances);
            moves.clone().zip(&chances).for_each(|(mv, &chance)| self.rows.row(mv).add_to(&mut mean, chance));
            let mut own = Array2::from_shape_fn(upper.dim(), |(a, b)| if a <= b { -mean[a] * mean[b] } else { 0.0 });
            moves.clone().zip(&chances).for_each(|(mv, &chance)| self.rows.row(mv).add_square_to(&mut own, chance));
            // Rounding must not leave a variance below zero.
            own.diag_mut().mapv_inplace(|variance| variance.max(0.0));
            *upper += &own;
        }
    }
}
