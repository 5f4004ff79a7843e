//! Gradient descent on a network, one pass over the data at a time.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dualchess_core::eval::network::{Network, OUTPUT_SCALE};
use dualchess_core::rules::Variant;
use dualchess_trainer::{self as training, Dataset, Example, HeadGradient, Model, PolicyModel, Step, lanes_mut};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::checkpoint::State;
use super::examples;

/// The steps over which the kernels' learning rate rises at first.
const WARM_UP_STEPS: usize = 100;

/// The policy head has few weights, and learns this many times as fast as the kernels.
const HEAD_PACE: f32 = 6.0;

/// For a head that is trained alone: its batch, and its greatest learning rate if it is new or has learned before.
const POLICY_BATCH: usize = 128;
const NEW_HEAD_RATE: f32 = 0.03;
const KNOWN_HEAD_RATE: f32 = 0.01;

/// How to train.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Options {
    pub epochs: usize,
    pub batch: usize,
    /// The greatest learning rate. It falls to zero in a straight line.
    pub rate: f32,
    pub decay: f32,
    /// The share of the target that is the game's result; the rest is the search's score.
    pub result_weight: f32,
    /// The share of the target that comes from the next position's: the λ of TD(λ).
    #[serde(default)]
    pub lookahead: f32,
    /// A score stands for the expected result logistic(score / `scale`).
    #[serde(default = "Options::usual_scale")]
    pub scale: f32,
    /// The weight of the policy's cross-entropy beside the score's squared error. At 0 the policy is not trained.
    #[serde(default)]
    pub policy_weight: f32,
    /// The share of the games that is only measured on.
    pub held_out: f64,
    pub seed: u64,
}

impl Options {
    pub fn usual_scale() -> f32 {
        OUTPUT_SCALE as f32
    }
}

/// The losses of one pass over the data: the mean squared errors of the expected result.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Epoch {
    pub epoch: usize,
    pub loss: f64,
    pub held_out_loss: f64,
    /// The share of the held-out positions in which the search's move is the policy's first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub top1: Option<f64>,
}

pub(crate) struct Trainer {
    pub(super) data: Dataset,
    pub(super) options: Options,
    model: Model,
    pub(super) epochs: Vec<Epoch>,
    start: Option<Network>,
    /// Only if the policy is trained.
    head: Option<PolicyModel>,
    /// One of each for every share of a batch.
    gradients: Vec<Array2<f32>>,
    head_gradients: Vec<HeadGradient>,
    is_threaded: bool,
    /// Whether the kernels stay as they are. The losses are then the policy's cross-entropies.
    is_head_alone: bool,
}

impl Trainer {
    /// Begins from a network of any variant, or else from random weights. Each batch is cut into
    /// `shares`, which decides how its sums are rounded.
    pub fn new(data: Dataset, options: Options, start: Option<Network>, shares: usize) -> Trainer {
        let model = start.as_ref().map_or_else(|| Model::new(options.seed), Model::starting_from);
        let head = (options.policy_weight > 0.0)
            .then(|| PolicyModel::starting_from(&start.clone().unwrap_or_else(|| model.quantise(data.variant))));
        let (gradients, head_gradients) = (0..shares.max(1)).map(|_| (Model::blank(), HeadGradient::default())).unzip();
        Trainer {
            data,
            options,
            model,
            epochs: Vec::new(),
            start,
            head,
            gradients,
            head_gradients,
            is_threaded: true,
            is_head_alone: false,
        }
    }

    /// Trains only the policy head of a network, on the games of a variant.
    pub fn for_policy(
        games: &[PathBuf],
        variant: Variant,
        network: Network,
        epochs: usize,
        seed: u64,
    ) -> Result<Trainer> {
        let options = Options {
            epochs,
            batch: POLICY_BATCH,
            rate: if network.has_policy() { KNOWN_HEAD_RATE } else { NEW_HEAD_RATE } / HEAD_PACE,
            decay: 0.0,
            result_weight: 0.0,
            lookahead: 0.0,
            scale: Options::usual_scale(),
            policy_weight: 1.0,
            held_out: 0.05,
            seed,
        };
        let mut data = examples::load(games, Some(variant), &options, usize::MAX)?;
        for examples in [&mut data.training, &mut data.held_out] {
            examples.retain(|example| example.choice.is_some());
        }
        ensure!(!data.training.is_empty(), "the data has no undecided position of variant {variant}");
        Ok(Trainer { is_head_alone: true, ..Trainer::new(data, options, Some(network), 1) })
    }

    /// The positions that are trained on, and those held out.
    pub fn positions(&self) -> (usize, usize) {
        (self.data.training.len(), self.data.held_out.len())
    }

    /// Whether each share has its own thread. The result is the same either way.
    pub fn threaded(self, is_threaded: bool) -> Trainer {
        Trainer { is_threaded, ..self }
    }

    /// The network as it is now. Unless the policy is trained, its head is that of the network that it began from.
    pub fn network(&self) -> Network {
        let learned = || self.model.quantise(self.data.variant).for_variant(self.data.variant);
        let network = self.start.clone().filter(|_| self.is_head_alone).unwrap_or_else(learned);
        match (&self.head, &self.start) {
            (Some(head), _) => network.with_policy(Some(head.quantise())),
            (None, Some(start)) => network.with_policy_of(start),
            (None, None) => network,
        }
    }

    pub(super) fn state(&mut self) -> State<'_> {
        State { model: &mut self.model, head: self.head.as_mut() }
    }

    fn held_out_top1(&self) -> Option<f64> {
        let held_out = &self.data.held_out;
        let guesses = self.head.as_ref()?.measure(self.model.weights(), &self.data, held_out);
        Some(guesses.hits as f64 / held_out.iter().filter(|example| example.choice.is_some()).count().max(1) as f64)
    }

    pub fn held_out_loss(&self) -> f64 {
        let held_out = &self.data.held_out;
        let loss = match self.head.as_ref().filter(|_| self.is_head_alone) {
            Some(head) => head.measure(self.model.weights(), &self.data, held_out).loss,
            None => training::loss(&self.data, held_out, self.model.weights(), &mut []),
        };
        loss / held_out.len().max(1) as f64
    }

    /// Runs the next epoch, if one is left.
    pub fn run_epoch(&mut self) -> Option<Epoch> {
        let (options, done) = (self.options.clone(), self.epochs.len());
        if done >= options.epochs {
            return None;
        }
        let mut examples = self.data.training.clone();
        fastrand::Rng::with_seed(options.seed.wrapping_add(done as u64)).shuffle(&mut examples);
        let (steps, mut loss) = (examples.len().div_ceil(options.batch), 0.0);
        for (number, batch) in (done * steps + 1..).zip(examples.chunks(options.batch)) {
            loss += self.accumulate(batch);
            let rising = if self.is_head_alone { 1.0 } else { (number as f32 / WARM_UP_STEPS as f32).min(1.0) };
            let falling = 1.0 - (number - 1) as f32 / (options.epochs * steps) as f32;
            let step =
                Step { number, rate: options.rate * rising * falling, decay: options.decay, examples: batch.len() };
            if !self.is_head_alone {
                training::descend(&mut self.model, &mut self.gradients, step);
            }
            if let Some(head) = &mut self.head {
                head.descend(&mut self.head_gradients, number, HEAD_PACE * step.rate);
            }
        }
        self.epochs.push(Epoch {
            epoch: done + 1,
            loss: loss / examples.len() as f64,
            held_out_loss: self.held_out_loss(),
            top1: self.held_out_top1(),
        });
        self.epochs.last().copied()
    }

    /// Sums the gradient of a batch, share by share, and returns the score's loss.
    fn accumulate(&mut self, batch: &[Example]) -> f64 {
        let (data, weights, head) = (&self.data, self.model.weights(), self.head.as_ref());
        if let Some(head) = head.filter(|_| self.is_head_alone) {
            return head.accumulate(weights, data, batch, (&mut [], &mut self.head_gradients[0]), 0.0).loss;
        }
        let (policy_weight, size) = (self.options.policy_weight, batch.len().div_ceil(self.gradients.len()));
        let mut shares = batch.chunks(size).zip(self.gradients.iter_mut().zip(&mut self.head_gradients));
        let work = move |(share, (gradient, head_gradient))| {
            let gradient = lanes_mut(gradient);
            if let Some(head) = head {
                head.accumulate(weights, data, share, (&mut *gradient, head_gradient), policy_weight);
            }
            training::loss(data, share, weights, gradient)
        };
        if !self.is_threaded {
            return shares.map(work).sum();
        }
        let own = shares.next();
        std::thread::scope(|scope| {
            let others: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
            own.map_or(0.0, work) + others.into_iter().map(|thread| thread.join().unwrap_or(f64::NAN)).sum::<f64>()
        })
    }
}
