//! The loop for the engine as it plays: its network, its ratings, its margins and its chances.

mod games;
mod learn;
mod margins;
mod run;
mod unit;
mod venue;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use dualchess_core::engine::Profile;
use dualchess_core::eval::network::Network;
use dualchess_core::rules::Variant;

use run::Run;
use unit::{Entrant, Task};
pub(crate) use unit::{Table, Unit};
pub(crate) use venue::Venue;

use super::generations::{Generation, Generations, Observer};
use crate::arena::stats::Pentanomial;
use crate::data::Contestant;
use crate::run::folder::RunKind;
use crate::storage::Guard;
use crate::work::Workers;

/// The options whose effect is in the run's first profile.
const PROFILE_OPTIONS: [&str; 3] = ["Profile", "EvalFile", "Evaluation"];

pub(crate) struct EngineTuner {
    /// The engine that it starts from, with the limit of the cheap games and of the matches.
    pub contestant: Contestant,
    pub variant: Variant,
    pub seed: u64,
    /// The run ends at whichever of these two comes first. Either may be endless.
    pub seconds: f64,
    pub generations: u32,
    /// The most games of self-play in a generation.
    pub games: u64,
    /// More games to learn from.
    pub data: Vec<PathBuf>,
    pub venue: Venue,
    /// For the fits.
    pub workers: Workers,
}

pub(crate) struct Summary {
    pub generations: Vec<Generation>,
    /// The run's best against its start, in games that had no part in choosing it.
    pub final_match: Pentanomial,
    /// Whether the best lost that match, so that the folder holds the start.
    pub is_rejected: bool,
}

impl EngineTuner {
    pub fn run(&self, path: &Path, guard: Guard, observer: &mut dyn Observer) -> Result<Summary> {
        let start = Profile::of(self.contestant.options(), &self.variant);
        ensure!(
            start.network.is_some() || Network::shipped_for(&self.variant).is_none(),
            "the options turn the network off, and that is what `tune engine` improves; add --option Evaluation=network"
        );
        let settings =
            serde_json::json!({"seed": self.seed, "variant": self.variant, "engine": self.contestant.identity(path)});
        let generations = Generations::open(path, (RunKind::Engine, &settings, self.seed), guard, observer)?;
        Run::begin(self, generations, &start)?.complete()
    }

    /// The network that the first training goes on from: the one given, even if that is for other rules.
    fn first_network(&self, start: &Profile) -> Arc<Network> {
        let given = self.contestant.options().given_network().filter(|network| !network.fits(&self.variant));
        given.or_else(|| start.network.clone()).unwrap_or_else(Network::shipped)
    }

    fn unit(&self, sides: [Entrant; 2], seed: u64, task: Task) -> Unit {
        let options = self.contestant.given_but(&PROFILE_OPTIONS);
        Unit { version: unit::VERSION, variant: self.variant, options, sides, seed, task }
    }
}
