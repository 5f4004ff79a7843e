//! Gradient descent on a network, one pass over the data at a time.

use dualchess_core::eval::network::Network;
use dualchess_core::eval::network::training::{self, Dataset, Example, Model, Step, lanes_mut};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

/// The steps over which the learning rate rises at first.
const WARM_UP_STEPS: usize = 100;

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
    /// The share of the games that is only measured on.
    pub held_out: f64,
    pub seed: u64,
}

/// The mean squared errors of the expected result in one pass over the data.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Epoch {
    pub epoch: usize,
    pub loss: f64,
    pub held_out_loss: f64,
}

pub(crate) struct Trainer {
    pub(super) data: Dataset,
    pub(super) options: Options,
    pub(super) model: Model,
    pub(super) epochs: Vec<Epoch>,
    start: Option<Network>,
    /// One for each thread.
    gradients: Vec<Array2<f32>>,
}

impl Trainer {
    /// Begins from a network of any variant, or else from random weights.
    pub fn new(data: Dataset, options: Options, start: Option<Network>, threads: usize) -> Trainer {
        let model = start.as_ref().map_or_else(|| Model::new(options.seed), Model::starting_from);
        Trainer { data, options, model, epochs: Vec::new(), start, gradients: vec![Model::blank(); threads.max(1)] }
    }

    /// The network as it is now, with the policy head of the one that it began from.
    pub fn network(&self) -> Network {
        let network = self.model.quantise(self.data.variant).for_variant(self.data.variant);
        self.start.as_ref().map_or_else(|| network.clone(), |start| network.with_policy_of(start))
    }

    pub fn into_data(self) -> Dataset {
        self.data
    }

    pub fn held_out_loss(&self) -> f64 {
        let held_out = &self.data.held_out;
        training::loss(&self.data, held_out, self.model.weights(), &mut []) / held_out.len() as f64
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
            let rising = (number as f32 / WARM_UP_STEPS as f32).min(1.0);
            let falling = 1.0 - (number - 1) as f32 / (options.epochs * steps) as f32;
            let step =
                Step { number, rate: options.rate * rising * falling, decay: options.decay, examples: batch.len() };
            training::descend(&mut self.model, &mut self.gradients, step);
        }
        self.epochs.push(Epoch {
            epoch: done + 1,
            loss: loss / examples.len() as f64,
            held_out_loss: self.held_out_loss(),
        });
        self.epochs.last().copied()
    }

    /// Sums the gradient of a batch, each thread its share, and returns the loss.
    fn accumulate(&mut self, batch: &[Example]) -> f64 {
        let (data, weights) = (&self.data, self.model.weights());
        let mut shares = batch.chunks(batch.len().div_ceil(self.gradients.len())).zip(&mut self.gradients);
        let work = move |(share, gradient)| training::loss(data, share, weights, lanes_mut(gradient));
        let own = shares.next();
        std::thread::scope(|scope| {
            let others: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
            own.map_or(0.0, work) + others.into_iter().map(|thread| thread.join().unwrap_or(f64::NAN)).sum::<f64>()
        })
    }
}
