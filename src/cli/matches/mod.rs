//! The subcommands that play and rate matches.

mod engines;
mod play;
mod progress;
mod report;
mod rules;
mod standings;
mod stats;

use anyhow::Result;
use clap::error::ErrorKind;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play a match between two engines, or a round robin or a gauntlet between more
    #[command(after_help = "Examples:
  dualchess match --engine name=deep depth=4 --engine name=shallow depth=2
  dualchess match --engine --engine cmd=./old --tc 10+0.1 --sprt 0,5 --out run
  dualchess match --engine option.Coefficients=tuned.toml --engine --nodes 5000")]
    Match(Box<play::Arguments>),
    /// Work out Elo and a sequential test from a match's games or its pair counts
    #[command(after_help = "Examples:
  dualchess stats games.pgn
  dualchess stats --pentanomial 30,210,520,260,45 --sprt 0,5")]
    Stats(stats::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Match(arguments) => play::run(*arguments),
            Command::Stats(arguments) => stats::run(arguments),
        }
    }
}

/// Ends the program as clap does, for wrong usage that only shows when arguments are seen together.
fn wrong_usage(cause: impl std::fmt::Display) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{cause}\n\nFor more information, try '--help'.\n")).exit()
}
