//! The network in floating point: its output, and the gradient of the loss.

use std::array::from_fn;

use dualchess_core::dispatched;
use dualchess_core::eval::network::layout::*;

use crate::dataset::{Dataset, Example};

pub type Lanes = [f32; CHANNELS];

dispatched! {
    /// The summed loss of some examples. Its gradient is added to `gradient`, unless that is empty.
    pub fn loss(data: &Dataset, examples: &[Example], weights: &[Lanes], gradient: &mut [Lanes]) -> f64 = summed_loss;
}

#[inline(always)]
fn summed_loss(data: &Dataset, examples: &[Example], weights: &[Lanes], gradient: &mut [Lanes]) -> f64 {
    let (mut pass, mut loss, steepness) = (Pass::new(), 0.0, data.steepness());
    for example in examples {
        let expected = logistic(steepness * pass.forward(data, example, weights));
        let error = expected - example.target;
        loss += f64::from(error * error);
        if !gradient.is_empty() {
            pass.backward(data, example, weights, 2.0 * steepness * error * expected * (1.0 - expected), gradient);
        }
    }
    loss
}

dispatched! {
    /// Moves each training target by a `share` of the way to what these weights expect.
    pub fn anchor(data: &mut Dataset, weights: &[Lanes], share: f32) = move_targets;
}

#[inline(always)]
fn move_targets(data: &mut Dataset, weights: &[Lanes], share: f32) {
    let (mut pass, mut examples) = (Pass::new(), std::mem::take(&mut data.training));
    for example in &mut examples {
        example.target += share * (logistic(data.steepness() * pass.forward(data, example, weights)) - example.target);
    }
    data.training = examples;
}

#[inline(always)]
fn logistic(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
}

/// What the forward pass leaves for the backward one.
pub struct Pass {
    /// Each tower's channels, clipped but not yet squared.
    clipped: [Lanes; 64],
    pools: [Lanes; 2],
    hidden: [f32; HIDDEN],
}

impl Pass {
    pub fn new() -> Pass {
        Pass { clipped: [[0.0; CHANNELS]; 64], pools: [[0.0; CHANNELS]; 2], hidden: [0.0; HIDDEN] }
    }

    #[inline(always)]
    pub fn forward(&mut self, data: &Dataset, example: &Example, weights: &[Lanes]) -> f32 {
        let (inputs, mut read) = (data.inputs(example), [0.0; CHANNELS]);
        let mut output = example.lead + weights[WORTHS][0];
        self.pools = [[0.0; CHANNELS]; 2];
        for (index, input) in inputs.iter().enumerate() {
            let mut sum = weights[input.bias()];
            add(&mut sum, &weights[input.piece.placement(&data.variant)], 1.0);
            for (other, source) in inputs.iter().enumerate() {
                if other != index {
                    add(&mut sum, &weights[input.piece.kernel(source.piece)], 1.0);
                }
            }
            self.clipped[index] = from_fn(|channel| sum[channel].clamp(0.0, 1.0));
            let (role, active) = (input.piece.role(example.mover), product(&self.clipped[index], &self.clipped[index]));
            add(&mut self.pools[role / 16], &active, 1.0);
            add(&mut read, &product(&active, &weights[READOUTS + role]), 1.0);
            output += weights[WORTHS][role];
        }
        for (neuron, hidden) in self.hidden.iter_mut().enumerate() {
            let mut mixed = product(&self.pools[0], &weights[MIXERS + 2 * neuron]);
            add(&mut mixed, &product(&self.pools[1], &weights[MIXERS + 2 * neuron + 1]), 1.0);
            *hidden = (total(&mixed) + weights[HIDDEN_BIASES][neuron]).max(0.0);
            output += *hidden * weights[HIDDEN_WEIGHTS][neuron];
        }
        output + total(&read)
    }

    /// `slope` is the loss's derivative by the output.
    #[inline(always)]
    fn backward(&self, data: &Dataset, example: &Example, weights: &[Lanes], slope: f32, gradient: &mut [Lanes]) {
        gradient[WORTHS][0] += slope;
        let mut by_pool = [[0.0; CHANNELS]; 2];
        for (neuron, &hidden) in self.hidden.iter().enumerate().filter(|&(_, &hidden)| hidden > 0.0) {
            let by_hidden = slope * weights[HIDDEN_WEIGHTS][neuron];
            gradient[HIDDEN_WEIGHTS][neuron] += slope * hidden;
            gradient[HIDDEN_BIASES][neuron] += by_hidden;
            for (half, (pool, by_pool)) in self.pools.iter().zip(&mut by_pool).enumerate() {
                add(&mut gradient[MIXERS + 2 * neuron + half], pool, by_hidden);
                add(by_pool, &weights[MIXERS + 2 * neuron + half], by_hidden);
            }
        }
        let inputs = data.inputs(example);
        for (index, (input, clipped)) in inputs.iter().zip(&self.clipped).enumerate() {
            let role = input.piece.role(example.mover);
            gradient[WORTHS][role] += slope;
            add(&mut gradient[READOUTS + role], &product(clipped, clipped), slope);
            let mut by_active = by_pool[role / 16];
            add(&mut by_active, &weights[READOUTS + role], slope);
            let by_sum = through_activation(&by_active, clipped);
            add(&mut gradient[input.bias()], &by_sum, 1.0);
            add(&mut gradient[input.piece.placement(&data.variant)], &by_sum, 1.0);
            for (other, source) in inputs.iter().enumerate() {
                if other != index {
                    add(&mut gradient[input.piece.kernel(source.piece)], &by_sum, 1.0);
                }
            }
        }
    }
}

/// A derivative by the sums, from that by their activations.
#[inline(always)]
pub fn through_activation(by_active: &Lanes, clipped: &Lanes) -> Lanes {
    product(by_active, &from_fn(|channel| if clipped[channel] < 1.0 { 2.0 * clipped[channel] } else { 0.0 }))
}

#[inline(always)]
pub fn add(sum: &mut Lanes, row: &Lanes, factor: f32) {
    *sum = from_fn(|channel| sum[channel] + factor * row[channel]);
}

#[inline(always)]
pub fn product(a: &Lanes, b: &Lanes) -> Lanes {
    from_fn(|channel| a[channel] * b[channel])
}

/// Summed in eight lanes first, since the compiler may not reorder a plain sum of floats.
#[inline(always)]
pub fn total(lanes: &Lanes) -> f32 {
    let (eights, _) = lanes.as_chunks::<8>();
    let sums = eights.iter().fold([0.0; 8], |sums, eight| from_fn(|lane| sums[lane] + eight[lane]));
    sums.iter().sum()
}
