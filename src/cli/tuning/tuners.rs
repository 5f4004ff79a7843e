//! `tune engine`, `tune auto` and `tune spsa`: three ways into the one loop.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::arguments::{ChoiceArgs, positive, share};
use super::report::Report;
use crate::cli::common::{JsonArg, PlayArgs};
use crate::cli::work::RelayArgs;
use crate::data::read;
use crate::learn::fit::Target;
use crate::learn::{Method, Schedule, Tuner, can_tune};
use crate::run::Run;

const ENGINE_NODES: u64 = 1200;
const AUTO_NODES: u64 = 1000;
const SPSA_NODES: u64 = 2000;
/// The games of a generation of `tune engine` when no time bounds it.
const UNTIMED_GAMES: u64 = 30_000;

/// Improve the whole engine: its network, ratings, search margins and winning chances
///
/// Plays, learns, confirms by match, keeps only what won, and repeats. DIR is then a profile, which
/// --option Profile=DIR loads, and is never weaker than the start. The same command resumes a run,
/// and more --minutes extend it. The default limit is 1,200 nodes a move in its matches. Most games that it learns from
/// have a twelfth of that, and one in 200 has four times that.
#[derive(Args)]
#[command(
    after_help = "Example:\n  dualchess tune engine --minutes 10 --variant files=7,ranks=7,home_ranks=2 --out tuned"
)]
pub(in crate::cli) struct EngineArguments {
    #[command(flatten)]
    length: LengthArgs,
    /// Begin from this profile, of any variant [default: the built-in engine]
    #[arg(long, value_name = "DIR")]
    start: Option<PathBuf>,
    /// About the most games of self-play in a generation [default: as time allows; without --minutes, 30000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Learn from these games too: self-play folders or files, or PGN
    #[arg(long, value_name = "DATA", num_args = 1..)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

impl EngineArguments {
    pub(super) fn run(mut self) -> Result<()> {
        self.run.play.add_option("Profile", self.start.map(|start| start.to_string_lossy().into()));
        let games = self.games.unwrap_or(if self.length.minutes.is_some() { u64::MAX } else { UNTIMED_GAMES });
        self.run.tune(Method::Engine { games, data: self.data }, self.length, ENGINE_NODES)
    }
}

/// Improve the evaluation's named coefficients, by fitting them to self-play
///
/// Plays, fits, confirms by match, keeps only what won, and repeats. DIR is then a profile, which
/// --option Profile=DIR loads, and is never weaker than the start. The same command resumes a run,
/// and more --minutes extend it. The default limit is 1,000 nodes a move.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune auto --minutes 10 --variant small --out tuned")]
pub(in crate::cli) struct AutoArguments {
    #[command(flatten)]
    length: LengthArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl AutoArguments {
    pub(super) fn run(mut self) -> Result<()> {
        self.choice.add_start(self.run.play.options())?;
        let selection = self.choice.selection()?.filter(|id| Target::Eval.uses(id));
        ensure!(
            !selection.ids().is_empty(),
            "none of the chosen coefficients is part of the evaluation; `tune spsa` tunes any"
        );
        self.run.tune(Method::Fit(selection), self.length, AUTO_NODES)
    }
}

/// Improve any named coefficients, the search's too, by the results of games
///
/// Takes its steps, and keeps their result only if that wins a match. DIR is then a profile, which
/// --option Profile=DIR loads, and is never weaker than the start. The same command resumes a run.
/// The default limit is 2,000 nodes a move.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune spsa --only 'futility*,reduction*' --steps 2000 --out spsa")]
pub(in crate::cli) struct SpsaArguments {
    #[command(flatten)]
    choice: ChoiceArgs,
    /// How many times the values are probed and moved
    #[arg(long, visible_alias = "iterations", value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000_000))]
    steps: u32,
    /// The pairs of games in each step
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=10_000))]
    pairs: u32,
    /// How many steps are played at once; a few times the number of cores keeps them all busy
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u32).range(1..=10_000))]
    batch: u32,
    /// The last probe's distance, as a share of each coefficient's range (c_end)
    #[arg(long, value_name = "SHARE", default_value_t = 0.05, value_parser = share)]
    probe: f64,
    /// The last step's length for each game of lead, as a share of the probe's distance (r_end)
    #[arg(long, value_name = "R", default_value_t = 0.005, value_parser = positive)]
    rate: f64,
    #[command(flatten)]
    run: RunArgs,
}

impl SpsaArguments {
    pub(super) fn run(self) -> Result<()> {
        let SpsaArguments { choice, steps, pairs, batch, probe, rate, mut run } = self;
        choice.add_start(run.play.options())?;
        let (selection, schedule) =
            (choice.selection()?, Schedule { steps, batch, probe, rate, seed: run.play.seed() });
        ensure!(
            selection.ids().iter().any(|&id| can_tune(id)),
            "the time_ coefficients act only on a clock, and these games have none"
        );
        run.tune(
            Method::Spsa { selection, schedule, pairs },
            LengthArgs { minutes: None, generations: Some(1) },
            SPSA_NODES,
        )
    }
}

#[derive(Args)]
struct LengthArgs {
    /// How long the run may take in all
    #[arg(long, value_name = "N", value_parser = positive, required_unless_present = "generations")]
    minutes: Option<f64>,
    /// End after this many generations; without --minutes, the result is the same on every run
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    generations: Option<u32>,
}

#[derive(Args)]
struct RunArgs {
    /// The run's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    relay: RelayArgs,
}

impl RunArgs {
    fn tune(self, method: Method, length: LengthArgs, default_nodes: u64) -> Result<()> {
        // Unless it is given another, a run goes on with its own limit, whatever the default is now.
        let stored = Run::stored_settings(&self.out).and_then(|settings| settings["engine"]["limit"]["nodes"].as_u64());
        let (contestant, workers) =
            (self.play.contestant(stored.unwrap_or(default_nodes))?, self.play.threads.workers());
        let (variant, mut guard) = (self.play.variant(&contestant)?, self.play.guard());
        if let Method::Engine { data, .. } = &method {
            // Data that cannot be read should show before the games, not after them.
            read::for_each_game(data, Some(variant), |_| Ok(()))?;
            guard = guard.and(read::files(data));
        }
        let tuner = Tuner {
            contestant,
            variant,
            seed: self.play.seed(),
            method,
            seconds: length.minutes.map_or(f64::INFINITY, |minutes| 60.0 * minutes),
            generations: length.generations.unwrap_or(u32::MAX),
            executor: self.relay.executor(workers),
            workers,
        };
        let mut report = Report::new(&tuner, &self.out, self.json);
        let summary = tuner.run(&self.out, guard, &mut report)?;
        report.sum_up(&summary)
    }
}
