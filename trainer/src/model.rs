//! The weights being learned, and how a gradient moves them.
//!
//! Most pairs of towers are rare. So each row of the network is learned as a sum of factors: one of
//! its own, and some that it shares with similar rows. A rare row then starts from what its
//! relatives have learned, and the decay of its own factor keeps it there. A training that goes on
//! from a network learns only what to add to it, so decay leads back to that network.

use arrayvec::ArrayVec;
use dualchess_core::dispatched;
use dualchess_core::eval::network::layout::*;
use dualchess_core::eval::network::{Network, ONE};
use dualchess_core::rules::{Cell, Variant};
use ndarray::{Array2, Zip, s};
use rustc_hash::FxHashMap;

use crate::pass::{Lanes, add};

/// Adam's constants.
const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-7;

/// The added decay of the kernels' and biases' own factors, which are the many that overfit.
const OWN_DECAY: f32 = 20.0;

/// Factors stay within this, so that the integer sums have room.
const FACTOR_LIMIT: f32 = 2.0;
/// And the weights within what three factors can add up to, however often a network is trained on.
const WEIGHT_LIMIT: f32 = 3.0 * FACTOR_LIMIT;

/// What the rows that share a factor have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    SourceAtOffset(usize, usize),
    PairAtDistance(usize, usize, u8),
    Place(usize),
    Role(usize),
    SituationOfSide(usize, usize),
    ReadoutOfSide(usize),
}

/// Adam's state for every factor: rows by channels.
pub struct Model {
    /// The first `ROWS` are the rows' own.
    pub factors: Array2<f32>,
    pub means: Array2<f32>,
    pub variances: Array2<f32>,
    /// The shared factors of each row.
    shared: Vec<ArrayVec<u32, 2>>,
    /// The rows that the factors are added to.
    base: Array2<f32>,
    /// The rows that the base and the factors add up to.
    weights: Array2<f32>,
    gradient: Array2<f32>,
}

/// The size of one step.
#[derive(Clone, Copy)]
pub struct Step {
    /// Its number, from 1.
    pub number: usize,
    pub rate: f32,
    pub decay: f32,
    /// The examples that the gradients are summed over.
    pub examples: usize,
}

dispatched! {
    pub fn descend(model: &mut Model, gradients: &mut [Array2<f32>], step: Step) = Model::descend;
}

impl Model {
    pub fn new(seed: u64) -> Model {
        let mut numbers = FxHashMap::default();
        let mut number = |factor| {
            let next = (ROWS + numbers.len()) as u32;
            *numbers.entry(factor).or_insert(next)
        };
        let distances = distances();
        let shared: Vec<ArrayVec<u32, 2>> =
            (0..ROWS).map(|row| shared_factors(row, &distances).into_iter().map(&mut number).collect()).collect();
        let shape = (ROWS + numbers.len(), CHANNELS);
        let mut random = fastrand::Rng::with_seed(seed);
        let factors = Array2::from_shape_fn(shape, |(row, _)| {
            let (middle, spread) = first_values(row);
            middle + spread * (2.0 * random.f32() - 1.0)
        });
        let (means, variances, gradient) = (Array2::zeros(shape), Array2::zeros(shape), Array2::zeros(shape));
        let (base, weights) = (Model::blank(), Model::blank());
        let mut model = Model { factors, means, variances, shared, base, weights, gradient };
        model.sum_factors();
        model
    }

    /// A model that scores as this network does, until it has learned something.
    pub fn starting_from(network: &Network) -> Model {
        let weight = |(row, channel): (usize, usize)| f32::from(network.row(row)[channel]) / ONE as f32;
        let mut model = Model { base: Array2::from_shape_fn((ROWS, CHANNELS), weight), ..Model::new(0) };
        model.factors.fill(0.0);
        model.sum_factors();
        model
    }

    /// A zero for each weight of the network.
    pub fn blank() -> Array2<f32> {
        Array2::zeros((ROWS, CHANNELS))
    }

    pub fn weights(&self) -> &[Lanes] {
        lanes(&self.weights)
    }

    pub fn quantise(&self, variant: Variant) -> Network {
        let weight = |row, channel| self.weights[(row, channel)].clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        Network::from_fn(variant, |row, channel| (weight(row, channel) * ONE as f32).round() as i16)
    }

    /// Must follow any change of the factors.
    #[inline(always)]
    pub fn sum_factors(&mut self) {
        let (factors, base) = (lanes(&self.factors), lanes(&self.base));
        for (row, (weight, shared)) in lanes_mut(&mut self.weights).iter_mut().zip(&self.shared).enumerate() {
            *weight = base[row];
            add(weight, &factors[row], 1.0);
            for &factor in shared {
                add(weight, &factors[factor as usize], 1.0);
            }
        }
    }

    /// One step of AdamW against the sum of the threads' gradients, which it leaves zeroed.
    #[inline(always)]
    fn descend(&mut self, gradients: &mut [Array2<f32>], step: Step) {
        let by_factor = lanes_mut(&mut self.gradient);
        for gradient in gradients {
            for (row, (slope, shared)) in lanes_mut(gradient).iter_mut().zip(&self.shared).enumerate() {
                let slope = std::mem::replace(slope, [0.0; CHANNELS]);
                add(&mut by_factor[row], &slope, 1.0);
                for &factor in shared {
                    add(&mut by_factor[factor as usize], &slope, 1.0);
                }
            }
        }
        let unbias = |momentum: f32| 1.0 - momentum.powf(step.number as f32);
        let rate = step.rate * unbias(VARIANCE_MOMENTUM).sqrt() / unbias(MOMENTUM);
        let (per_example, kept) = (1.0 / step.examples as f32, 1.0 - step.rate * step.decay);
        let own_kept = (1.0 - step.rate * OWN_DECAY).max(0.0);
        for rows in [KERNELS..PLACEMENTS, BIASES..READOUTS] {
            self.factors.slice_mut(s![rows, ..]).mapv_inplace(|factor| factor * own_kept);
        }
        let zip = Zip::from(&mut self.factors).and(&mut self.means).and(&mut self.variances).and(&mut self.gradient);
        zip.for_each(|factor, mean, variance, slope| {
            let slope = std::mem::take(slope) * per_example;
            // Denormal numbers are very slow, and rare rows would decay into them.
            let flushed = |value: f32| if value.abs() < 1e-30 { 0.0 } else { value };
            *mean = flushed(MOMENTUM * *mean + (1.0 - MOMENTUM) * slope);
            *variance = flushed(VARIANCE_MOMENTUM * *variance + (1.0 - VARIANCE_MOMENTUM) * slope * slope);
            *factor =
                flushed(kept * *factor - rate * *mean / (variance.sqrt() + EPSILON)).clamp(-FACTOR_LIMIT, FACTOR_LIMIT);
        });
        self.sum_factors();
    }
}

#[inline(always)]
fn lanes(rows: &Array2<f32>) -> &[Lanes] {
    rows.as_slice().expect("arrays are made row by row").as_chunks().0
}

#[inline(always)]
pub fn lanes_mut(rows: &mut Array2<f32>) -> &mut [Lanes] {
    rows.as_slice_mut().expect("arrays are made row by row").as_chunks_mut().0
}

/// The number of edge steps that each offset stands for.
fn distances() -> [u8; OFFSETS] {
    let (corner, mut distances) = (Cell::from_index(0), [0; OFFSETS]);
    for cell in (0..64).map(Cell::from_index) {
        distances[offset(corner, cell)] = corner.distance(cell);
    }
    distances
}

fn shared_factors(row: usize, distances: &[u8; OFFSETS]) -> Vec<Factor> {
    match row {
        KERNELS..PLACEMENTS => {
            let (pair, offset) = ((row - KERNELS) / OFFSETS, (row - KERNELS) % OFFSETS);
            let (target, source) = (pair / SOURCES, pair % SOURCES);
            vec![Factor::SourceAtOffset(source, offset), Factor::PairAtDistance(target, source, distances[offset])]
        }
        PLACEMENTS..BIASES => vec![Factor::Place((row - PLACEMENTS) % PLACES)],
        BIASES..READOUTS => {
            let (role, situation) = ((row - BIASES) / SITUATIONS, (row - BIASES) % SITUATIONS);
            vec![Factor::Role(role), Factor::SituationOfSide(situation, role / 16)]
        }
        READOUTS..MIXERS => vec![Factor::ReadoutOfSide((row - READOUTS) / 16)],
        _ => Vec::new(),
    }
}

/// The middle and the spread of a factor's random first values. Channels begin inside their clipping range.
fn first_values(factor: usize) -> (f32, f32) {
    match factor {
        PLACEMENTS..BIASES => (0.3, 0.0),
        HIDDEN_BIASES | WORTHS => (0.0, 0.0),
        MIXERS..WORTHS => (0.0, 0.1),
        ROWS.. => (0.0, 0.04),
        _ => (0.0, 0.0),
    }
}
