//! The policy head in floating point: a softmax over the legal moves, learned by Adam.

use std::array::from_fn;
use std::ops::AddAssign;

use crate::choice::choice_loss;
use crate::dataset::{Dataset, Example};
use crate::pass::{Lanes, add, product, total};
use dualchess_core::dispatched;
use dualchess_core::eval::network::layout::CHANNELS;
use dualchess_core::eval::network::{Network, ONE, POLICY_ROWS, PolicyHead};
use dualchess_core::eval::{Evaluator, Snapshot};
use dualchess_core::rules::{Move, Position};

const MOMENTUM: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-3;
const DECAY: f32 = 0.003;

/// A position and the search's move in it.
pub type Choice = (Position, Move);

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
    steps: i32,
}

dispatched! {
    fn guess(weights: &Values, evaluator: &Evaluator, choices: &[Choice], gradient: &mut Values) -> Guesses = guess_all;
}

impl PolicyModel {
    /// Begins from the network's own head, if it has one.
    pub fn starting_from(network: &Network) -> PolicyModel {
        let float = |weight: i16| f32::from(weight) / ONE as f32;
        let weights = network.policy().map_or_else(Values::zeros, |head| Values {
            rows: head.rows.iter().map(|row| row.0.map(float)).collect(),
            biases: head.biases.iter().copied().map(float).collect(),
        });
        PolicyModel { weights, gradient: Values::zeros(), means: Values::zeros(), squares: Values::zeros(), steps: 0 }
    }

    /// The evaluator's network gives the channels.
    pub fn measure(&self, evaluator: &Evaluator, choices: &[Choice]) -> Guesses {
        guess(&self.weights, evaluator, choices, &mut Values::zeros())
    }

    /// Measures a batch, and then takes one step towards it.
    pub fn learn(&mut self, evaluator: &Evaluator, batch: &[Choice], rate: f32) -> Guesses {
        let guesses = guess(&self.weights, evaluator, batch, &mut self.gradient);
        self.step(rate);
        guesses
    }

    /// Measures the choices among some examples, with the channels of a network in training.
    pub fn measure_with(&self, weights: &[Lanes], data: &Dataset, examples: &[Example]) -> Guesses {
        choice_loss(data, examples, (weights, &self.weights), (&mut [], &mut Values::zeros()), 0.0)
    }

    /// The same, and adds the loss's gradient to both parts of `gradient`: to the network's, times `weight`.
    pub fn accumulate(
        &self,
        weights: &[Lanes],
        data: &Dataset,
        examples: &[Example],
        gradient: (&mut [Lanes], &mut HeadGradient),
        weight: f32,
    ) -> Guesses {
        choice_loss(data, examples, (weights, &self.weights), (gradient.0, &mut gradient.1.0), weight)
    }

    /// Takes step `number`, from 1, against the sum of the threads' gradients, which it leaves zeroed.
    pub fn descend(&mut self, gradients: &mut [HeadGradient], number: usize, rate: f32) {
        for HeadGradient(gradient) in gradients {
            self.gradient.each().zip(gradient.each()).for_each(|(sum, slope)| *sum += std::mem::take(slope));
        }
        self.steps = number as i32 - 1;
        self.step(rate);
    }

    /// The weights and Adam's moments: all that a checkpoint needs.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.weights, &mut self.means, &mut self.squares].into_iter().flat_map(Values::each)
    }

    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let [first, second] = MOMENTUM.map(|momentum| 1.0 - momentum.powi(self.steps));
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

/// Adds the gradient of the loss to `gradient`.
#[inline(always)]
fn guess_all(weights: &Values, evaluator: &Evaluator, choices: &[Choice], gradient: &mut Values) -> Guesses {
    let (mut guesses, mut inputs, mut logits) = (Guesses::default(), Vec::<(usize, usize, Lanes)>::new(), Vec::new());
    for (position, best) in choices {
        let (snapshot, moves) = (Snapshot::new(position, evaluator), position.legal_moves());
        let (Some(policy), Some(chosen)) = (snapshot.policy(), moves.iter().position(|mv| mv == best)) else {
            continue;
        };
        inputs.clear();
        for (index, &mv) in moves.iter().enumerate() {
            policy.for_each_input(mv, |row, activations| {
                inputs.push((index, row, from_fn(|channel| f32::from(activations[channel]) / ONE as f32)));
            });
        }
        logits.clear();
        logits.resize(moves.len(), 0.0_f32);
        for (index, row, input) in &inputs {
            logits[*index] += total(&product(input, &weights.rows[*row])) + weights.biases[*row];
        }
        guesses += Guesses::of(&mut logits, chosen);
        for (index, row, input) in &inputs {
            add(&mut gradient.rows[*row], input, logits[*index]);
            gradient.biases[*row] += logits[*index];
        }
    }
    guesses
}
