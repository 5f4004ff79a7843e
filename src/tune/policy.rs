//! Trains a network's policy head on the search's choices: a softmax over the legal moves, by Adam.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use dualchess_core::eval::network::layout::CHANNELS;
use dualchess_core::eval::network::{Network, ONE, POLICY_ROWS, PolicyHead};
use dualchess_core::eval::{Evaluator, Snapshot};
use dualchess_core::ratings::is_crowded;
use dualchess_core::rules::{Move, Position};
use dualchess_core::search::Score;
use serde::Serialize;

use super::data;

/// A row's weights, and then its bias.
type Row = [f32; CHANNELS + 1];

const BATCH: usize = 128;
const RATE: f32 = 0.03;
const DECAY: f32 = 0.003;
const MOMENTUM: [f32; 2] = [0.9, 0.999];
const HELD_OUT: f64 = 0.05;
/// Beyond this score nearly every move keeps the result, so the choice teaches little.
const DECIDED: i32 = 2500;

/// How well the policy predicts the search's move.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Epoch {
    pub epoch: usize,
    /// The cross-entropy.
    pub loss: f32,
    pub held_out_loss: f32,
    /// The share of held-out positions in which the search's move is the most likely.
    pub top1: f32,
}

pub(crate) struct PolicyTraining<'a> {
    evaluator: &'a Evaluator,
    network: &'a Network,
    training: Vec<(Position, Move)>,
    held_out: Vec<(Position, Move)>,
    weights: Vec<Row>,
}

impl<'a> PolicyTraining<'a> {
    /// Reads the games of the network's variant.
    pub fn new(paths: &[PathBuf], evaluator: &'a Evaluator) -> Result<PolicyTraining<'a>> {
        let network = evaluator.network().context("a policy is part of a network, and the options turn that off")?;
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        data::for_each_game(paths, Some(*network.variant()), |game| {
            let is_open = |score: Option<Score>| {
                score.is_none() || matches!(score, Some(Score::Cp(score)) if score.abs() < DECIDED)
            };
            let useful = game.samples().filter(|sample| is_open(sample.score) && !is_crowded(&sample.position));
            let part = if game.is_held_out(HELD_OUT) { &mut held_out } else { &mut training };
            part.extend(useful.map(|sample| (sample.position, sample.best)));
            Ok(())
        })?;
        ensure!(!training.is_empty(), "the data has no searched position of variant {}", network.variant());
        Ok(PolicyTraining { evaluator, network, training, held_out, weights: vec![[0.0; CHANNELS + 1]; POLICY_ROWS] })
    }

    /// The positions to learn from, and those held out.
    pub fn positions(&self) -> (usize, usize) {
        (self.training.len(), self.held_out.len())
    }

    /// Returns the network with its new policy.
    pub fn run(mut self, epochs: usize, seed: u64, mut on_epoch: impl FnMut(Epoch) -> Result<()>) -> Result<Network> {
        let (mut random, mut training) = (fastrand::Rng::with_seed(seed), std::mem::take(&mut self.training));
        let (mut means, mut squares, zero) =
            (vec![[0.0; CHANNELS + 1]; POLICY_ROWS], self.weights.clone(), self.weights.clone());
        let (steps, mut step) = (epochs * training.len().div_ceil(BATCH), 0);
        for epoch in 1..=epochs {
            random.shuffle(&mut training);
            let mut loss = 0.0;
            for batch in training.chunks(BATCH) {
                let mut gradient = zero.clone();
                loss += batch.iter().map(|sample| self.learn(sample, &mut gradient).0).sum::<f32>();
                let rate = RATE * (1.0 - step as f32 / steps as f32);
                step += 1;
                let [first, second] = MOMENTUM.map(|momentum| 1.0 - momentum.powi(step));
                let state = means.as_flattened_mut().iter_mut().zip(squares.as_flattened_mut());
                for ((weight, slope), (mean, square)) in
                    self.weights.as_flattened_mut().iter_mut().zip(gradient.as_flattened()).zip(state)
                {
                    *mean += (1.0 - MOMENTUM[0]) * (slope - *mean);
                    *square += (1.0 - MOMENTUM[1]) * (slope * slope - *square);
                    *weight -= rate * (*mean / first / ((*square / second).sqrt() + 1e-3) + DECAY * *weight);
                }
            }
            let (mut unused, count) = (zero.clone(), self.held_out.len().max(1) as f32);
            let results = self.held_out.iter().map(|sample| self.learn(sample, &mut unused));
            let (held_out_loss, hits) =
                results.fold((0.0, 0.0), |(sum, hits), (loss, hit)| (sum + loss, hits + f32::from(hit)));
            on_epoch(Epoch {
                epoch,
                loss: loss / training.len() as f32,
                held_out_loss: held_out_loss / count,
                top1: hits / count,
            })?;
        }
        let head = PolicyHead::from_fn(|row, channel| (self.weights[row][channel] * ONE as f32).round() as i16);
        Ok(self.network.with_policy(Some(head)))
    }

    /// Adds one position's gradient. Returns its loss, and whether the search's move is the most likely.
    fn learn(&self, &(position, best): &(Position, Move), gradient: &mut [Row]) -> (f32, bool) {
        let (snapshot, moves) = (Snapshot::new(&position, self.evaluator), position.legal_moves());
        let Some(policy) = snapshot.policy() else { return (0.0, false) };
        let (mut inputs, mut logits) = (Vec::<(usize, usize, Row)>::new(), vec![0.0; moves.len()]);
        for (index, &mv) in moves.iter().enumerate() {
            policy.for_each_input(mv, |row, activations| {
                let input: Row =
                    std::array::from_fn(|at| activations.get(at).map_or(1.0, |&x| f32::from(x) / ONE as f32));
                logits[index] += input.iter().zip(&self.weights[row]).map(|(x, weight)| x * weight).sum::<f32>();
                inputs.push((index, row, input));
            });
        }
        let (chosen, top) =
            (moves.iter().position(|&mv| mv == best).unwrap_or(0), logits.iter().copied().fold(f32::MIN, f32::max));
        let sum: f32 = logits.iter().map(|logit| (logit - top).exp()).sum();
        let excess: Vec<f32> = logits
            .iter()
            .enumerate()
            .map(|(index, logit)| (logit - top).exp() / sum - f32::from(index == chosen))
            .collect();
        for (index, row, input) in &inputs {
            gradient[*row].iter_mut().zip(input).for_each(|(slope, x)| *slope += excess[*index] * x);
        }
        (sum.ln() + top - logits[chosen], logits[chosen] == top)
    }
}
