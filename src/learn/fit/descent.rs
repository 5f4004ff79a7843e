//! Gradient descent on a loss that is convex in the coefficients, within their ranges.
//!
//! The coefficients differ in scale by orders of magnitude and overlap heavily in what they
//! measure, so each step's gradient is preconditioned by the loss's Hessian.

use std::time::{Duration, Instant};

use ndarray::{Array1, Array2, Zip};

use super::sparse::{Batch, Totals};
use crate::work::Workers;

const MOST_STEPS: usize = 8;
const MOST_HALVINGS: usize = 6;
/// A step that lowers the loss by less than this share of it is the last.
const TOLERANCE: f64 = 1e-5;
const SWEEPS: usize = 400;

/// What constrains a change of the coefficients. All is relative to their present values.
pub(super) struct Constraints {
    pub low: Array1<f64>,
    pub high: Array1<f64>,
    /// The loss grows by `l2_penalty (change - anchor)² / 2`, so that a coefficient which the data
    /// says little about stays near where it began.
    pub anchor: Array1<f64>,
    pub l2_penalty: Array1<f64>,
}

impl Constraints {
    pub fn penalty(&self, change: &Array1<f64>) -> f64 {
        self.l2_penalty.dot(&(change - &self.anchor).pow2()) / 2.0
    }
}

pub(super) struct Descent<'a, B> {
    batches: &'a [B],
    constraints: &'a Constraints,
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
    pub fn new(batches: &'a [B], constraints: &'a Constraints, workers: Workers) -> Descent<'a, B> {
        Descent { batches, constraints, workers, pass_time: Duration::MAX }
    }

    /// The change, in whole numbers, that lowers the loss most.
    pub fn minimise(&mut self) -> Array1<f64> {
        let hessian = self.hessian();
        let mut point = self.pass(Array1::zeros(self.constraints.low.len()));
        for _ in 0..MOST_STEPS {
            let Some(next) = self.step(&point, &hessian) else { break };
            let gain = point.loss - next.loss;
            point = next;
            if gain < TOLERANCE * point.loss {
                break;
            }
        }
        let mut model = Quadratic::around(&point, &hessian, self.constraints);
        model.round();
        model.change
    }

    fn step(&mut self, from: &Point, hessian: &Array2<f64>) -> Option<Point> {
        let mut model = Quadratic::around(from, hessian, self.constraints);
        model.coordinate_descent(0..from.change.len(), SWEEPS, |value| value);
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
        let pull = &self.constraints.l2_penalty * (&change - &self.constraints.anchor);
        let loss = totals.mean_loss() + self.constraints.penalty(&change);
        Point { change, loss, gradient: gradient / totals.count.max(1) as f64 + pull }
    }

    fn hessian(&self) -> Array2<f64> {
        let size = self.constraints.low.len();
        let mut upper = Array2::<f64>::zeros((size, size));
        let of_batch = |batch: &B| {
            let mut part = Array2::zeros((size, size));
            batch.add_hessian(&mut part);
            part
        };
        self.workers.for_each(self.batches, of_batch, |part| {
            Zip::from(&mut upper).and(&part).for_each(|sum, &part| *sum += f64::from(part));
        });
        upper /= self.batches.iter().map(|batch| batch.positions()).sum::<usize>().max(1) as f64;
        let mut hessian = &upper + &upper.t();
        hessian.diag_mut().assign(&(&upper.diag() + &self.constraints.l2_penalty));
        hessian
    }
}

/// The loss near a point, taken to be quadratic, and a change that is moved to lower it.
struct Quadratic<'a> {
    hessian: &'a Array2<f64>,
    constraints: &'a Constraints,
    change: Array1<f64>,
    gradient: Array1<f64>,
}

impl<'a> Quadratic<'a> {
    fn around(point: &Point, hessian: &'a Array2<f64>, constraints: &'a Constraints) -> Quadratic<'a> {
        Quadratic { hessian, constraints, change: point.change.clone(), gradient: point.gradient.clone() }
    }

    /// Moves one coefficient after another to its best value, as `snap` and its range allow.
    fn coordinate_descent(
        &mut self,
        indices: impl Iterator<Item = usize> + Clone,
        sweeps: usize,
        snap: fn(f64) -> f64,
    ) {
        for index in std::iter::repeat_n(indices, sweeps).flatten() {
            let best = self.change[index] - self.gradient[index] / self.hessian[[index, index]];
            let best = snap(best).clamp(self.constraints.low[index], self.constraints.high[index]);
            if best != self.change[index] {
                self.gradient.scaled_add(best - self.change[index], &self.hessian.row(index));
                self.change[index] = best;
            }
        }
    }

    /// Rounds the coefficients for which it matters most first, so that the rest can make up for it.
    fn round(&mut self) {
        let mut order: Vec<usize> = (0..self.change.len()).collect();
        order.sort_by(|&a, &b| self.hessian[[b, b]].total_cmp(&self.hessian[[a, a]]));
        for done in 0..order.len() {
            self.coordinate_descent(order[done..=done].iter().copied(), 1, f64::round);
            self.coordinate_descent(order[done + 1..].iter().copied(), 4, |value| value);
        }
        self.coordinate_descent(order.iter().copied(), 4, f64::round);
    }
}
