//! What is learned from a run's games: the kernels, the policy, the ratings' weights and the chances.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use dualchess_core::coefficients::Coefficients;
use dualchess_core::engine::Profile;
use dualchess_core::eval::network::Network;
use dualchess_core::explain;
use dualchess_core::rules::Variant;
use dualchess_trainer::{self as training, Model};

use crate::analysis::calibration::Results;
use crate::data::read;
use crate::learn::Selection;
use crate::learn::fit::{Corpus, Fit, NoPositions, Target};
use crate::learn::train::examples::{self, TooLittleData};
use crate::learn::train::{Options, Trainer};
use crate::work::Workers;

/// The newest positions that are learned from, which bounds the memory.
const WINDOW: usize = 4_000_000;
/// A batch is this share of the positions, within these bounds, so that little data still gives many steps.
const BATCH: (usize, [usize; 2]) = (400, [128, 1024]);
/// The threads that training can use. It is fixed, so that every machine gives the same network.
const SHARES: usize = 2;
/// A starting network that knows the variant counts as so many positions. Without that it would forget more from a
/// short run's games than it learns.
const PRIOR_POSITIONS: f32 = 100_000.0;
/// The greatest learning rate. A network that knows the variant loses more by larger steps than it gains.
const KNOWN_RATE: f32 = 0.001;
const NEW_RATE: f32 = 0.002;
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
        workers: Workers,
        mut on_epoch: impl FnMut() -> Result<()>,
    ) -> Result<Option<Network>> {
        let (parts, [smallest, largest]) = BATCH;
        let knows_variant = first.fits(&self.variant);
        let options = Options {
            epochs: 2,
            batch: largest,
            rate: if knows_variant { KNOWN_RATE } else { NEW_RATE },
            decay: 0.15,
            result_weight: 0.0,
            lookahead: 0.6,
            policy_weight: 0.01,
            held_out: 0.05,
            seed,
        };
        let mut examples = match examples::load(&self.all, Some(self.variant), &options, WINDOW) {
            Err(error) if error.is::<TooLittleData>() => return Ok(None),
            examples => examples?,
        };
        let start = if examples.training.len() < WINDOW { first } else { best };
        if knows_variant {
            let share = PRIOR_POSITIONS / (PRIOR_POSITIONS + examples.training.len() as f32);
            training::anchor(&mut examples, Model::starting_from(start).weights(), share);
        }
        let options = Options { batch: (examples.training.len() / parts).clamp(smallest, largest), ..options };
        let mut trainer = Trainer::new(examples, options, Some(start.clone()), SHARES).threaded(workers.count() > 1);
        while trainer.run_epoch().is_some() {
            on_epoch()?;
        }
        Ok(Some(trainer.network()))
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
    pub fn chances(&self, start: explain::Model) -> Result<explain::Model> {
        let results = self.results()?;
        Ok(if results.games < FEWEST_GAMES { start } else { results.fit(start) })
    }

    fn results(&self) -> Result<Results> {
        let mut results = Results::default();
        read::for_each_game(&self.strong, Some(self.variant), |game| {
            results.add(&game);
            Ok(())
        })?;
        Ok(results)
    }
}
