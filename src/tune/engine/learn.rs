//! What is learned from a run's games: the kernels, the policy, the ratings' weights and the chances.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use dualchess_core::coefficients::Coefficients;
use dualchess_core::engine::Profile;
use dualchess_core::eval::network::Network;
use dualchess_core::explain::Model;
use dualchess_core::rules::Variant;

use crate::analysis::calibration::Results;
use crate::machine::Workers;
use crate::tune::fit::{Corpus, Fit, NoPositions, Target};
use crate::tune::policy::{NoChoices, PolicyTraining};
use crate::tune::train::examples::{self, TooLittleData};
use crate::tune::train::{Options, Trainer};
use crate::tune::{Selection, data};

/// The newest positions that are learned from, which bounds the memory.
const WINDOW: usize = 3_000_000;
/// The epochs and the rates that are tried. A network that is new to a variant has far to go, and one that knows it
/// well forgets more than it learns unless it goes slowly. The held-out games decide.
const PACES: [(usize, f32); 2] = [(2, 0.0004), (3, 0.002)];
const POLICY_WINDOW: usize = 150_000;
const POLICY_EPOCHS: usize = 2;
/// With fewer strong games, the chances and the ratings stay as they are.
const FEWEST_GAMES: u64 = 40;

/// Files of games, the newest first.
pub(super) struct Data {
    pub variant: Variant,
    pub strong: Vec<PathBuf>,
    /// The strong games too.
    pub all: Vec<PathBuf>,
}

impl Data {
    /// Goes on from the run's `first` network while the window holds every game, since chance errors then
    /// cannot add up, and after that from the `best`. It is `None` if there is too little to learn from.
    pub fn network(
        &self,
        [first, best]: [&Network; 2],
        seed: u64,
        mut on_epoch: impl FnMut() -> Result<()>,
    ) -> Result<Option<Network>> {
        let (epochs, rate) = PACES[0];
        let options = Options {
            epochs,
            batch: 1024,
            rate,
            decay: 0.15,
            result_weight: 0.0,
            lookahead: 0.6,
            held_out: 0.05,
            seed,
        };
        let mut examples = match examples::load(&self.all, Some(self.variant), &options, WINDOW) {
            Err(error) if error.is::<TooLittleData>() => return Ok(None),
            examples => examples?,
        };
        let start = if examples.training.len() < WINDOW { first } else { best };
        let mut learned = (f64::INFINITY, start.clone());
        for (epochs, rate) in PACES {
            // One thread gives the same network on every machine, and training is a small part of the time.
            let mut trainer = Trainer::new(examples, Options { epochs, rate, ..options }, Some(start.clone()), 1);
            while trainer.run_epoch().is_some() {
                on_epoch()?;
            }
            let loss = trainer.held_out_loss();
            if loss < learned.0 {
                learned = (loss, trainer.network());
            }
            examples = trainer.into_data();
        }
        drop(examples);
        let network = learned.1;
        let files = [&self.strong[..], &self.all].concat();
        match PolicyTraining::new(&files, network.clone(), POLICY_WINDOW) {
            Err(error) if error.is::<NoChoices>() => Ok(Some(network)),
            training => Ok(Some(training?.run(POLICY_EPOCHS, seed, |_| on_epoch())?)),
        }
    }

    /// The profile's coefficients with the ratings' weights fitted to so many strong positions, if that predicts better.
    pub fn ratings(&self, profile: &Profile, positions: usize, seed: u64, workers: Workers) -> Result<Coefficients> {
        if self.results()?.games < FEWEST_GAMES {
            return Ok(profile.coefficients.clone());
        }
        let corpus = Corpus::read(&self.strong, Some(self.variant), positions, seed)?;
        let fit = Fit::new(Target::Ratings, Selection::new(&[], &[])?, workers);
        let fit = Fit { rounds: 1, network: profile.network.as_ref().map(Arc::clone), ..fit };
        match fit.run(&corpus, &profile.coefficients, &mut |_| ()) {
            Ok(fitted) if fitted.after().held_out_loss < fitted.before.held_out_loss => Ok(fitted.coefficients),
            Err(error) if !error.is::<NoPositions>() => Err(error),
            _ => Ok(profile.coefficients.clone()),
        }
    }

    /// The chances as the strong games ended.
    pub fn chances(&self, start: Model) -> Result<Model> {
        let results = self.results()?;
        Ok(if results.games < FEWEST_GAMES { start } else { results.fit(start) })
    }

    fn results(&self) -> Result<Results> {
        let mut results = Results::default();
        data::for_each_game(&self.strong, Some(self.variant), |game| {
            results.add(&game);
            Ok(())
        })?;
        Ok(results)
    }
}
