//! Gradient descent on a loss that is convex in the coefficients, within their ranges.
//!
//! The coefficients differ in scale by orders of magnitude and overlap heavily in what they
//! measure, so each step's gradient is preconditioned by the loss's curvature.

use std::time::{Duration, Instant};

use ndarray::{Array1, Array2, Zip};

use super::sparse::{Batch, Totals};
use crate::machine::Workers;

const MOST_STEPS: usize = 8;
const MOST_HALVINGS: usize = 6;
/// A step that lowers the loss by less than this share of it is the last.
const SETTLED: f64 = 1e-5;
const SWEEPS: usize = 400;

/// What limits a change of the coefficients. All is relative to their present values.
pub(super) struct Limits {
    pub low: Array1<f64>,
    pub high: Array1<f64>,
    /// The loss grows by `stiffness (change - anchor)² / 2`, so that a coefficient which the data
    /// says little about stays near where it began.
    pub anchor: Array1<f64>,
    pub stiffness: Array1<f64>,
}

impl Limits {
    pub fn penalty(&self, change: &Array1<f64>) -> f64 {
        self.stiffness.dot(&(change - &self.anchor).pow2()) / 2.0
    }
}

pub(super) struct Descent<'a, B> {
    batches: &'a [B],
    limits: &'a Limits,
    workers: Workers,
    /// The quickest pass over all batches for the loss and its gradient.
    pub pass_time: Duration,
}

/// A change of the coefficients, with the mean loss and its gradient there.
struct Point {
    change: Array1<f64>,
    loss: f64,
    gradient: Array1<f64>,
}

impl<'a, B: Batch> Descent<'a, B> {
    pub fn new(batches: &'a [B], limits: &'a Limits, workers: Workers) -> Descent<'a, B> {
        Descent { batches, limits, workers, pass_time: Duration::MAX }
    }

    /// The change, in whole numbers, that lowers the loss most.
    pub fn minimise(&mut self) -> Array1<f64> {
        let curvature = self.curvature();
        let mut point = self.pass(Array1::zeros(self.limits.low.len()));
        for _ in 0..MOST_STEPS {
            let Some(next) = self.step(&point, &curvature) else { break };
            let gain = point.loss - next.loss;
            point = next;
            if gain < SETTLED * point.loss {
                break;
            }
        }
        let mut model = Model::around(&point, &curvature, self.limits);
        model.round();
        model.change
    }

    fn step(&mut self, from: &Point, curvature: &Array2<f64>) -> Option<Point> {
        let mut model = Model::around(from, curvature, self.limits);
        model.settle(0..from.change.len(), SWEEPS, |value| value);
        let direction = model.change - &from.change;
        (0..=MOST_HALVINGS)
            .map(|halvings| self.pass(&from.change + &direction / f64::from(1 << halvings)))
            .find(|next| next.loss < from.loss)
    }

    fn pass(&mut self, change: Array1<f64>) -> Point {
        let started = Instant::now();
        let narrow = change.mapv(|value| value as f32).to_vec();
        let (mut totals, mut gradient) = (Totals::default(), Array1::zeros(change.len()));
        let slope = |batch: &B| {
            let mut gradient = vec![0.0; narrow.len()];
            (batch.descend(&narrow, &mut gradient), Array1::from(gradient).mapv(f64::from))
        };
        self.workers.for_each(self.batches, slope, |(part, slope)| {
            totals += part;
            gradient += &slope;
        });
        self.pass_time = self.pass_time.min(started.elapsed());
        let pull = &self.limits.stiffness * (&change - &self.limits.anchor);
        let loss = totals.mean_loss() + self.limits.penalty(&change);
        Point { change, loss, gradient: gradient / totals.count.max(1) as f64 + pull }
    }

    fn curvature(&self) -> Array2<f64> {
        let size = self.limits.low.len();
        let mut upper = Array2::<f64>::zeros((size, size));
        let of_batch = |batch: &B| {
            let mut part = Array2::zeros((size, size));
            batch.add_curvature(&mut part);
            part
        };
        self.workers.for_each(self.batches, of_batch, |part| {
            Zip::from(&mut upper).and(&part).for_each(|sum, &part| *sum += f64::from(part));
        });
        upper /= self.batches.iter().map(|batch| batch.positions()).sum::<usize>().max(1) as f64;
        let mut curvature = &upper + &upper.t();
        curvature.diag_mut().assign(&(&upper.diag() + &self.limits.stiffness));
        curvature
    }
}

/// The loss near a point, taken to be quadratic, and a change that is moved to lower it.
struct Model<'a> {
    curvature: &'a Array2<f64>,
    limits: &'a Limits,
    change: Array1<f64>,
    gradient: Array1<f64>,
}

impl<'a> Model<'a> {
    fn around(point: &Point, curvature: &'a Array2<f64>, limits: &'a Limits) -> Model<'a> {
        Model { curvature, limits, change: point.change.clone(), gradient: point.gradient.clone() }
    }

    /// Moves one coefficient after another to its best value, as `snap` and its range allow.
    fn settle(&mut self, indices: impl Iterator<Item = usize> + Clone, sweeps: usize, snap: fn(f64) -> f64) {
        for index in std::iter::repeat_n(indices, sweeps).flatten() {
            let best = self.change[index] - self.gradient[index] / self.curvature[[index, index]];
            let best = snap(best).clamp(self.limits.low[index], self.limits.high[index]);
            if best != self.change[index] {
                self.gradient.scaled_add(best - self.change[index], &self.curvature.row(index));
                self.change[index] = best;
            }
        }
    }

    /// Rounds the coefficients for which it matters most first, so that the rest can make up for it.
    fn round(&mut self) {
        let mut order: Vec<usize> = (0..self.change.len()).collect();
        order.sort_by(|&a, &b| self.curvature[[b, b]].total_cmp(&self.curvature[[a, a]]));
        for done in 0..order.len() {
            self.settle(order[done..=done].iter().copied(), 1, f64::round);
            self.settle(order[done + 1..].iter().copied(), 4, |value| value);
        }
        self.settle(order.iter().copied(), 4, f64::round);
    }
}
