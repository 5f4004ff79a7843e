//! The subcommands that prove and solve, and those that study variants.

mod memory;
mod puzzles;
mod solve;
mod tablebase;
mod variant;

use anyhow::{Result, bail};

use super::common::Positions;
use crate::record::list::Entry;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Arguments),
    /// Build and use tables of solved endings
    #[command(subcommand, after_help = "Example:\n  dualchess tablebase build --mass 4 --out tables")]
    Tablebase(tablebase::Command),
    Puzzles(puzzles::Arguments),
    /// Show a variant's rules, or measure how it plays
    #[command(subcommand, after_help = "Example:\n  dualchess variant test small")]
    Variant(variant::Command),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Solve(arguments) => arguments.run(),
            Command::Tablebase(command) => command.run(),
            Command::Puzzles(arguments) => arguments.run(),
            Command::Variant(command) => command.run(),
        }
    }
}

/// Answers for each position. A list goes on past a bad line, and fails at its end.
/// `answer` returns `Ok(Err(cause))` to refuse a position.
fn for_each(positions: Positions, mut answer: impl FnMut(&Entry) -> Result<Result<(), String>>) -> Result<()> {
    let reader = match positions {
        Positions::One(entry) => return answer(&entry)?.map_err(anyhow::Error::msg),
        Positions::List(reader) => reader,
    };
    let (mut lines, mut refused) = (0, 0);
    for entry in reader {
        lines += 1;
        let answered = match entry {
            Ok(entry) => answer(&entry)?.map_err(|cause| format!("line {}: {cause}", entry.line)),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = answered {
            eprintln!("error: {cause}");
            refused += 1;
        }
    }
    match (lines, refused) {
        (0, _) => bail!("the list holds no position"),
        (_, 0) => Ok(()),
        _ => bail!("{refused} of {lines} lines got no answer"),
    }
}
