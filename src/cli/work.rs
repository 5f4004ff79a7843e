//! `work`, and the flags with which any run hands its units to it.

use std::io::{self, BufRead};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use dualchess_core::rules::excerpt;

use super::common::{ClosedPipe, JsonArg, say};
use crate::arena::tournament::MatchUnit;
use crate::data::{EnginePair, EngineUnit};
use crate::run::this_build;
use crate::work::{Executor, Unit, Worker, Workers};

#[derive(Args)]
#[command(next_help_heading = "Other machines")]
pub(super) struct RelayArgs {
    /// Play nothing here, but print units for `dualchess work`, N at a time, and read their results
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    relay: Option<u16>,
    /// The games in a unit, where the run has the choice
    #[arg(long, value_name = "N", default_value_t = 8, requires = "relay", value_parser = value_parser!(u64).range(1..=10_000))]
    unit_games: u64,
}

impl RelayArgs {
    /// `workers` play unless there is a relay.
    pub fn executor(&self, workers: Workers) -> Executor {
        self.relay.map_or_else(|| Executor::local(workers), |units| Executor::relayed(units.into(), self.unit_games))
    }
}

/// Play the units that a run prints with --relay, on one core, and print their results
///
/// A match's unit starts the programs that it names, so take units only from a run that you trust.
#[derive(Args)]
#[command(after_help = "Examples:\n  dualchess work --build
  mkfifo answers
  dualchess selfplay --games 100 --out games --relay 2 <answers | ssh other dualchess work >answers")]
pub(super) struct Arguments {
    /// Only print this program's build, which must be that of the run
    #[arg(long)]
    build: bool,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        if self.build {
            return if self.json.json {
                say!("{}", serde_json::json!({"build": this_build()}))
            } else {
                say!("{}", this_build())
            };
        }
        let (mut worker, mut engines) = (Worker::new()?, EnginePair::default());
        let mut take = |line: io::Result<String>| {
            let Some(request) = worker.read(&line?, |report| eprintln!("{report}"))? else { return Ok(()) };
            let answer = match request.kind.as_str() {
                EngineUnit::KIND => worker.answer(request, |unit| engines.play(unit))?,
                MatchUnit::KIND => worker.answer(request, MatchUnit::play)?,
                kind => bail!("there is no unit of kind '{}'", excerpt(kind)),
            };
            match say!("{answer}") {
                // The run has ended without this unit, and its report is still to be read.
                Err(error) if error.is::<ClosedPipe>() => {
                    worker.cancel_all();
                    Ok(())
                }
                said => said,
            }
        };
        (1..)
            .zip(io::stdin().lock().lines())
            .try_for_each(|(number, line)| take(line).with_context(|| format!("standard input, line {number}")))
    }
}
