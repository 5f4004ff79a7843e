//! Trains a network's policy head on the search's choices.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use dualchess_core::eval::Evaluator;
use dualchess_core::eval::network::Network;
use dualchess_core::ratings::is_crowded;
use dualchess_core::search::Score;
use dualchess_trainer::{Choice, Guesses, PolicyModel};
use serde::Serialize;

use crate::data::Sample;
use crate::data::read;

const BATCH: usize = 128;
/// The greatest learning rate of a new head, and of one that has learned before.
const RATES: (f32, f32) = (0.03, 0.01);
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

pub(crate) struct PolicyTraining {
    network: Arc<Network>,
    training: Vec<Choice>,
    held_out: Vec<Choice>,
}

impl PolicyTraining {
    /// Reads the games of the network's variant.
    pub fn new(paths: &[PathBuf], network: Network) -> Result<PolicyTraining> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        read::for_each_game(paths, Some(*network.variant()), |game| {
            let part = if game.is_held_out(HELD_OUT) { &mut held_out } else { &mut training };
            part.extend(game.samples().filter(is_instructive).map(|sample| (sample.position, sample.best)));
            Ok(())
        })?;
        ensure!(!training.is_empty(), "the data has no searched position of variant {}", network.variant());
        Ok(PolicyTraining { network: Arc::new(network), training, held_out })
    }

    /// The positions to learn from, and those held out.
    pub fn positions(&self) -> (usize, usize) {
        (self.training.len(), self.held_out.len())
    }

    /// Returns the network with its new policy, which begins from any that it had.
    pub fn run(self, epochs: usize, seed: u64, mut on_epoch: impl FnMut(Epoch) -> Result<()>) -> Result<Network> {
        let PolicyTraining { network, mut training, held_out } = self;
        let (mut model, mut random) = (PolicyModel::starting_from(&network), fastrand::Rng::with_seed(seed));
        let evaluator = Evaluator::default().with_network(Some(Arc::clone(&network)));
        let (batches, rate) = (training.len().div_ceil(BATCH), if network.has_policy() { RATES.1 } else { RATES.0 });
        for epoch in 1..=epochs {
            random.shuffle(&mut training);
            let mut guesses = Guesses::default();
            for (step, batch) in ((epoch - 1) * batches..).zip(training.chunks(BATCH)) {
                guesses += model.learn(&evaluator, batch, rate * (1.0 - step as f32 / (epochs * batches) as f32));
            }
            let (measured, count) = (model.measure(&evaluator, &held_out), held_out.len().max(1) as f32);
            on_epoch(Epoch {
                epoch,
                loss: guesses.loss as f32 / training.len() as f32,
                held_out_loss: measured.loss as f32 / count,
                top1: measured.hits as f32 / count,
            })?;
        }
        Ok(network.with_policy(Some(model.quantise())))
    }
}

/// Whether the policy should learn a sample's move.
pub(super) fn is_instructive(sample: &Sample) -> bool {
    let is_open = match sample.score {
        None => true,
        Some(Score::Cp(score)) => score.abs() < DECIDED,
        Some(Score::Mate(_)) => false,
    };
    is_open && !is_crowded(&sample.position)
}
