//! The policy head in floating point: a softmax over the legal moves, learned by Adam.

use std::ops::AddAssign;

use crate::choice::choice_loss;
use crate::dataset::{Dataset, Example};
use crate::pass::Lanes;
use dualchess_core::eval::network::layout::CHANNELS;
use dualchess_core::eval::network::{Network, ONE, POLICY_ROWS, PolicyHead};

const MOMENTUM: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-3;
const DECAY: f32 = 0.003;

/// How some choices were predicted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guesses {
    /// The summed cross-entropy.
    pub loss: f64,
    /// In how many the search's move was the most likely.
    pub hits: usize,
}

impl Guesses {
    /// Of one choice. Leaves in each logit's place the loss's derivative by it.
    #[inline(always)]
    pub(crate) fn of(logits: &mut [f32], chosen: usize) -> Guesses {
        let (top, own) = (logits.iter().copied().fold(f32::MIN, f32::max), logits[chosen]);
        // The floor keeps denormal numbers, which are very slow, out of the gradient.
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).max(-30.0).exp());
        let sum: f32 = logits.iter().sum();
        logits.iter_mut().for_each(|logit| *logit /= sum);
        logits[chosen] -= 1.0;
        Guesses { loss: (sum.ln() + top - own).into(), hits: (own == top).into() }
    }
}

impl AddAssign for Guesses {
    fn add_assign(&mut self, other: Guesses) {
        *self = Guesses { loss: self.loss + other.loss, hits: self.hits + other.hits };
    }
}

/// One number for each weight and bias of the head.
#[derive(Clone)]
pub(crate) struct Values {
    pub rows: Vec<Lanes>,
    pub biases: Vec<f32>,
}

impl Values {
    fn zeros() -> Values {
        Values { rows: vec![[0.0; CHANNELS]; POLICY_ROWS], biases: vec![0.0; POLICY_ROWS] }
    }

    fn each(&mut self) -> impl Iterator<Item = &mut f32> {
        self.rows.as_flattened_mut().iter_mut().chain(&mut self.biases)
    }
}

/// One thread's sum of the head's gradient.
#[derive(Clone)]
pub struct HeadGradient(Values);

impl Default for HeadGradient {
    fn default() -> HeadGradient {
        HeadGradient(Values::zeros())
    }
}

pub struct PolicyModel {
    weights: Values,
    gradient: Values,
    means: Values,
    squares: Values,
}

impl PolicyModel {
    /// Begins from the network's own head, if it has one.
    pub fn starting_from(network: &Network) -> PolicyModel {
        let float = |weight: i16| f32::from(weight) / ONE as f32;
        let weights = network.policy().map_or_else(Values::zeros, |head| Values {
            rows: head.rows.iter().map(|row| row.0.map(float)).collect(),
            biases: head.biases.iter().copied().map(float).collect(),
        });
        PolicyModel { weights, gradient: Values::zeros(), means: Values::zeros(), squares: Values::zeros() }
    }

    /// Measures the choices among some examples, with the channels of a network in training.
    pub fn measure(&self, weights: &[Lanes], data: &Dataset, examples: &[Example]) -> Guesses {
        choice_loss(data, examples, (weights, &self.weights), (&mut [], None), 0.0)
    }

    /// Measures as [`PolicyModel::measure`] does, and adds the loss's gradient to both parts of `gradient`. The network's
    /// part is multiplied by `weight`, and may be empty.
    pub fn accumulate(
        &self,
        weights: &[Lanes],
        data: &Dataset,
        examples: &[Example],
        gradient: (&mut [Lanes], &mut HeadGradient),
        weight: f32,
    ) -> Guesses {
        choice_loss(data, examples, (weights, &self.weights), (gradient.0, Some(&mut gradient.1.0)), weight)
    }

    /// Takes step `number`, from 1, against the sum of the threads' gradients, which it leaves zeroed.
    pub fn descend(&mut self, gradients: &mut [HeadGradient], number: usize, rate: f32) {
        for HeadGradient(gradient) in gradients {
            self.gradient.each().zip(gradient.each()).for_each(|(sum, slope)| *sum += std::mem::take(slope));
        }
        self.step(number as i32, rate);
    }

    /// The weights and Adam's moments: all that a checkpoint needs.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.weights, &mut self.means, &mut self.squares].into_iter().flat_map(Values::each)
    }

    fn step(&mut self, number: i32, rate: f32) {
        let [first, second] = MOMENTUM.map(|momentum| 1.0 - momentum.powi(number));
        let moments = self.means.each().zip(self.squares.each());
        for ((weight, slope), (mean, square)) in self.weights.each().zip(self.gradient.each()).zip(moments) {
            let slope = std::mem::take(slope);
            *mean += (1.0 - MOMENTUM[0]) * (slope - *mean);
            *square += (1.0 - MOMENTUM[1]) * (slope * slope - *square);
            *weight -= rate * (*mean / first / ((*square / second).sqrt() + EPSILON) + DECAY * *weight);
        }
    }

    pub fn quantise(&self) -> PolicyHead {
        let Values { rows, biases } = &self.weights;
        PolicyHead::from_fn(|row, channel| (rows[row].get(channel).unwrap_or(&biases[row]) * ONE as f32).round() as i16)
    }
}
