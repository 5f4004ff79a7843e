//! The subcommands that prove and solve, and those that study variants.

mod puzzles;
mod solve;
mod tablebase;
mod variant;

use anyhow::Result;
use dualchess_core::record::list::Entry;
use dualchess_core::record::text::TextError;

use super::common::{Positions, Tally};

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
    let (mut tally, name) = (Tally::default(), reader.name().to_owned());
    for entry in reader {
        let answered = match entry {
            Ok(entry) => answer(&entry)?.map_err(|cause| TextError::new(&name, Some(entry.line), cause)),
            Err(error) => Err(error),
        };
        match answered {
            Ok(()) => tally.done += 1,
            Err(error) => tally.skip(error),
        }
    }
    tally.conclude("position", &name)
}
