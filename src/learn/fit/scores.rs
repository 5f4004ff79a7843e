//! The static score as a prediction of the result: cross-entropy through a logistic curve.

use std::ops::RangeInclusive;

use dualchess_core::eval::Evaluator;
use dualchess_core::rules::Position;
use ndarray::Array2;

use super::Objective;
use super::sparse::{Batch, Columns, Rows, Totals};
use crate::data::{PlayedGame, Sample};

/// The bounds hold where the results say little, as when nearly all games are drawn.
const SCALES: RangeInclusive<f64> = 100.0..=1500.0;
/// How many positions the scale is fitted to, at most.
const SCALE_SAMPLES: usize = 200_000;
const SCALE_BISECTIONS: usize = 16;

pub(super) struct Scores {
    /// The lead in score that makes a win e times as likely as a loss.
    pub scale: f32,
    pub result_weight: f32,
}

/// The scale at which `score` best predicts the games' results.
pub(super) fn best_scale(games: &[PlayedGame], score: impl Fn(&Position) -> i32) -> f32 {
    let stride = games.iter().map(PlayedGame::sample_count).sum::<usize>() / SCALE_SAMPLES + 1;
    let samples = games.iter().flat_map(PlayedGame::samples).filter(Sample::is_quiet).step_by(stride);
    let points: Vec<(f32, f32)> = samples.map(|sample| (score(&sample.position) as f32, sample.result)).collect();
    let (mut low, mut high) = SCALES.into_inner();
    for _ in 0..SCALE_BISECTIONS {
        let middle = (low * high).sqrt();
        let overshoot = |&(score, result): &(f32, f32)| f64::from((logistic(score / middle as f32) - result) * score);
        *if points.iter().map(overshoot).sum::<f64>() > 0.0 { &mut low } else { &mut high } = middle;
    }
    low.round() as f32
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

#[derive(Default)]
pub(super) struct ScoreBatch {
    /// The gradients of the logits.
    rows: Rows,
    logits: Vec<f32>,
    targets: Vec<f32>,
}

impl Objective for Scores {
    type Batch = ScoreBatch;

    fn linearise(&self, evaluator: &Evaluator, games: &[PlayedGame], columns: &Columns) -> ScoreBatch {
        let (mut batch, mut entries) = (ScoreBatch::default(), Vec::new());
        for sample in games.iter().flat_map(PlayedGame::samples).filter(Sample::is_quiet) {
            if !columns.is_empty() {
                let gradient = evaluator.gradient(&sample.position).into_iter();
                entries.extend(gradient.filter_map(|(id, slope)| Some((columns.of(id)?, slope / self.scale))));
            }
            batch.rows.push(&mut entries);
            batch.logits.push(evaluator.score(&sample.position) as f32 / self.scale);
            batch.targets.push(sample.target(self.result_weight, self.scale));
        }
        batch.rows.shrink_to_fit();
        batch
    }
}

impl Batch for ScoreBatch {
    fn positions(&self) -> usize {
        self.logits.len()
    }

    fn descend(&self, change: &[f32], gradient: &mut [f32]) -> Totals {
        let mut loss = 0.0;
        for (index, (&before, &target)) in self.logits.iter().zip(&self.targets).enumerate() {
            let row = self.rows.row(index);
            let logit = before + row.dot(change);
            loss += f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit);
            row.add_to(gradient, logistic(logit) - target);
        }
        Totals { count: self.positions(), loss, hits: 0.0 }
    }

    fn add_hessian(&self, upper: &mut Array2<f32>) {
        for (index, &logit) in self.logits.iter().enumerate() {
            let expected = logistic(logit);
            self.rows.row(index).add_square_to(upper, expected * (1.0 - expected));
        }
    }
}
