//! Learns a network from self-play.

mod checkpoint;
mod examples;

use std::path::{Path, PathBuf};

use anyhow::Result;
use dualchess_core::eval::network::training::{self, Dataset, Example, Model, Step, lanes_mut};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use self::checkpoint::Identity;
use crate::chart::Chart;
use crate::storage::Guard;
use crate::storage::atomic::{self, AtomicFile};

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

/// A training under way.
pub(crate) struct Training {
    data: Dataset,
    identity: Identity,
    model: Model,
    /// One for each thread.
    gradients: Vec<Array2<f32>>,
    epochs: Vec<Epoch>,
    out: PathBuf,
}

impl Training {
    /// Loads the data, and goes on from the checkpoint beside `out` if there is one.
    pub fn open(paths: &[PathBuf], out: &Path, options: Options, threads: usize) -> Result<Training> {
        let mut guard = Guard::reading(super::data::files(paths));
        [out, &beside(out, "svg"), &beside(out, "checkpoint")].into_iter().try_for_each(|path| guard.output(path))?;
        // A place that cannot be written should show before the work, not after it.
        drop(AtomicFile::create(out)?);
        let data = examples::load(paths, &options)?;
        let target_sum = data.training.iter().map(|example| f64::from(example.target)).sum();
        let identity = Identity { positions: data.training.len(), target_sum, options };
        let mut model = Model::new(identity.options.seed);
        let epochs = checkpoint::restore(&beside(out, "checkpoint"), &identity, &mut model)?;
        Ok(Training {
            data,
            identity,
            model,
            gradients: vec![Model::blank(); threads.max(1)],
            epochs,
            out: out.to_owned(),
        })
    }

    /// The positions that are trained on, and those held out.
    pub fn positions(&self) -> (usize, usize) {
        (self.data.training.len(), self.data.held_out.len())
    }

    /// The epochs that are done.
    pub fn epochs(&self) -> &[Epoch] {
        &self.epochs
    }

    /// Runs the next epoch, if one is left, and writes the network, the plot and the checkpoint.
    pub fn run_epoch(&mut self) -> Result<Option<Epoch>> {
        let (options, done) = (self.identity.options.clone(), self.epochs.len());
        let checkpoint = beside(&self.out, "checkpoint");
        if done >= options.epochs {
            std::fs::remove_file(checkpoint)?;
            return Ok(None);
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
        let held_out = &self.data.held_out;
        let held_out_loss = training::loss(&self.data, held_out, self.model.weights(), &mut []) / held_out.len() as f64;
        self.epochs.push(Epoch { epoch: done + 1, loss: loss / examples.len() as f64, held_out_loss });
        atomic::write(&self.out, self.model.quantise(self.data.variant).to_bytes())?;
        atomic::write(&beside(&self.out, "svg"), self.plot().to_svg()?)?;
        checkpoint::save(&checkpoint, &self.identity, &self.epochs, &self.model)?;
        Ok(self.epochs.last().copied())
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

    fn plot(&self) -> Chart {
        let points = |loss: fn(&Epoch) -> f64| self.epochs.iter().map(move |epoch| (epoch.epoch as f64, loss(epoch)));
        Chart::new("Training a network", "epoch", "mean squared error of the expected result")
            .line("training", points(|epoch| epoch.loss))
            .line("held out", points(|epoch| epoch.held_out_loss))
    }
}

/// Reads a checkpoint for the training that `fuzz/run` begins from, and returns its number of epochs.
#[cfg(fuzzing)]
pub(crate) fn read_checkpoint(bytes: &[u8]) -> Result<usize> {
    thread_local!(static MODEL: std::cell::RefCell<Model> = Model::new(0).into());
    let options = Options { epochs: 2, batch: 1, rate: 1.0, decay: 0.0, result_weight: 0.0, held_out: 0.5, seed: 0 };
    let identity = Identity { options, positions: 1, target_sum: 0.5 };
    MODEL.with_borrow_mut(|model| Ok(checkpoint::read(bytes, &identity, model)?.len()))
}

/// The path of a file that goes with the network: its whole name, and one more extension.
fn beside(out: &Path, extension: &str) -> PathBuf {
    let mut name = out.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}
