//! A training by hand, which keeps its work in files and resumes from them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use dualchess_core::eval::network::Network;

use super::checkpoint::{self, Identity};
use super::{Epoch, Options, Trainer, examples};
use crate::chart::Chart;
use crate::run::Lock;
use crate::storage::Guard;
use crate::storage::atomic::{self, AtomicFile};

/// A training that keeps its network, its plot and a checkpoint in files.
pub(crate) struct Training {
    trainer: Trainer,
    identity: Identity,
    out: PathBuf,
    _lock: Lock,
}

impl Training {
    /// Loads the data, and goes on from the checkpoint beside `out` if there is one.
    pub fn open(
        paths: &[PathBuf],
        out: &Path,
        options: Options,
        start: Option<Network>,
        threads: usize,
        guard: Guard,
    ) -> Result<Training> {
        let mut guard = guard.and(crate::data::read::files(paths));
        [out, &atomic::with_suffix(out, ".svg"), &atomic::with_suffix(out, ".checkpoint")]
            .into_iter()
            .try_for_each(|path| guard.output(path))?;
        // A place that cannot be written should show before the work, not after it.
        drop(AtomicFile::create(out)?);
        let lock = Lock::beside(out)?;
        let data = examples::load(paths, None, &options, usize::MAX)?;
        let identity = Identity {
            options: options.clone(),
            positions: data.training.len(),
            target_sum: data.training.iter().map(|example| f64::from(example.target)).sum(),
            start: start.as_ref().map(Network::checksum),
        };
        let mut trainer = Trainer::new(data, options, start, threads);
        trainer.epochs = checkpoint::restore(&atomic::with_suffix(out, ".checkpoint"), &identity, trainer.state())?;
        Ok(Training { trainer, identity, out: out.to_owned(), _lock: lock })
    }

    /// The positions that are trained on, and those held out.
    pub fn positions(&self) -> (usize, usize) {
        self.trainer.positions()
    }

    /// The epochs that are done.
    pub fn epochs(&self) -> &[Epoch] {
        &self.trainer.epochs
    }

    pub fn held_out_loss(&self) -> f64 {
        self.trainer.held_out_loss()
    }

    /// Runs the next epoch, if one is left, and writes the network, the plot and the checkpoint.
    pub fn run_epoch(&mut self) -> Result<Option<Epoch>> {
        let checkpoint = atomic::with_suffix(&self.out, ".checkpoint");
        let Some(epoch) = self.trainer.run_epoch() else {
            std::fs::remove_file(checkpoint)?;
            return Ok(None);
        };
        atomic::write(&self.out, self.trainer.network().to_bytes())?;
        atomic::write(&atomic::with_suffix(&self.out, ".svg"), self.plot().to_svg()?)?;
        checkpoint::save(&checkpoint, &self.identity, self.epochs().to_vec(), self.trainer.state())?;
        Ok(Some(epoch))
    }

    fn plot(&self) -> Chart {
        let points = |loss: fn(&Epoch) -> f64| self.epochs().iter().map(move |epoch| (epoch.epoch as f64, loss(epoch)));
        Chart::new("Training a network", "epoch", "mean squared error of the expected result")
            .line("training", points(|epoch| epoch.loss))
            .line("held out", points(|epoch| epoch.held_out_loss))
    }
}

/// Reads a checkpoint for the training of `fuzz/seeds/checkpoint`, and returns its number of epochs.
#[cfg(any(test, fuzzing))]
pub(crate) fn read_checkpoint(bytes: &[u8]) -> Result<usize> {
    use dualchess_trainer::Model;
    thread_local!(static MODEL: std::cell::RefCell<Model> = Model::new(0).into());
    let options = Options {
        epochs: 2,
        batch: 1,
        rate: 1.0,
        decay: 0.0,
        result_weight: 0.0,
        lookahead: 0.0,
        scale: Options::usual_scale(),
        policy_weight: 0.0,
        held_out: 0.5,
        seed: 0,
    };
    let identity = Identity { options, positions: 1, target_sum: 0.5, start: None };
    MODEL
        .with_borrow_mut(|model| Ok(checkpoint::read(bytes, &identity, checkpoint::State { model, head: None })?.len()))
}
