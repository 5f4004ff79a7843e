//! `tune spsa` and `tune spsa-unit`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use dualchess_core::record::text::TextError;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::arguments::{ChoiceArgs, positive, share};
use super::caveats::{compare_with_default, warn_of_no_effect};
use super::coefficients;
use crate::cli::common::{JsonArg, PlayArgs, print_json, progress_bar, say};
use crate::learn::spsa::{Run, Schedule, Spsa, Unit};
use crate::storage::Guard;
use crate::storage::input;
use crate::storage::input::name_of;

const NODES: u64 = 2000;

/// Tune any coefficients, the search's too, by playing games
///
/// Writes DIR/coefficients.toml and DIR/progress.svg as it goes. The same command resumes a run.
/// The default limit is 2,000 nodes a move.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune spsa --only 'futility*,reduction*' --steps 2000 --out spsa")]
pub(in crate::cli) struct Arguments {
    /// The run's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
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
    play: PlayArgs,
    /// Play nothing, but print the next batch for `tune spsa-unit`, one step a line
    #[arg(long)]
    emit: bool,
    /// Play nothing, but take the lines that `tune spsa-unit` printed
    #[arg(long, value_name = "FILE")]
    absorb: Option<PathBuf>,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Arguments { steps, pairs, batch, probe, rate, .. } = self;
        let (contestant, selection) = self.choice.for_run(&self.out, &self.play.contestant(NODES)?)?;
        let (variant, workers) = (self.play.variant(&contestant)?, self.play.threads.workers());
        warn_of_no_effect(&contestant, &variant, &selection);
        let schedule = Schedule { steps, batch, probe, rate, seed: self.play.seed() };
        let spsa = Spsa { contestant, variant, selection, schedule, pairs };
        let mut run = Run::open(&self.out, &spsa, self.play.guard().and(&self.choice.start))?;
        if let Some(path) = &self.absorb {
            for_each_line(path, |outcome| run.record(outcome))?;
        } else if !self.emit {
            let bar = progress_bar(Some(steps.into()), "steps").with_position(run.steps_done().into());
            bar.reset_eta();
            run.play(workers, |done| bar.set_position(done.into()))?;
        }
        let file = run.save()?;
        if self.emit {
            return run.units().iter().try_for_each(print_json);
        }
        let (done, games) = (run.steps_done(), 2 * u64::from(run.steps_done()) * u64::from(pairs));
        let mut line =
            json!({"steps": done, "steps_left": steps - done, "games": games, "file": file.to_string_lossy()});
        if done == steps {
            let with_network = spsa.contestant.has_network(&variant);
            line["against_default"] = compare_with_default(&run.coefficients(), with_network, variant, workers)?;
        }
        if self.json.json {
            return print_json(&line);
        }
        coefficients::diff(spsa.contestant.coefficients(), &run.coefficients(), self.json)?;
        say!("{done} of {steps} steps, {games} games; wrote {}", file.display())?;
        say!("SPSA moves values by chance too: only a match shows whether they are better")
    }
}

/// Play steps that `tune spsa --emit` printed, on any machine, and print their results as JSON
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune spsa --out spsa --emit | dualchess tune spsa-unit > results.jsonl")]
pub(in crate::cli) struct UnitArguments {
    /// The steps, one a line
    #[arg(value_name = "FILE", default_value = "-")]
    units: PathBuf,
    #[command(flatten)]
    json: JsonArg,
}

impl UnitArguments {
    pub(super) fn run(self) -> Result<()> {
        Guard::reading([&self.units]).standard_output()?;
        let mut seats = Default::default();
        for_each_line(&self.units, |unit: Unit| print_json(&unit.play(&mut seats)?))
    }
}

pub(super) fn for_each_line<T: DeserializeOwned>(path: &Path, mut take: impl FnMut(T) -> Result<()>) -> Result<()> {
    for line in input::lines(path)? {
        let line = line?;
        if !line.text.trim().is_empty() {
            let value = serde_json::from_str(&line.text)
                .map_err(|error| TextError::new(&name_of(path), Some(line.number), error))?;
            take(value).map_err(|error| error.context(format!("{}, line {}", name_of(path), line.number)))?;
        }
    }
    Ok(())
}
