//! The subcommands that prove and solve.

mod puzzles;
mod solve;
mod tablebase;
mod words;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Arguments),
    /// Build and use tables of solved endings
    #[command(subcommand, after_help = "Example:\n  dualchess tablebase build --mass 4 --out tables")]
    Tablebase(tablebase::Command),
    Puzzles(puzzles::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Solve(arguments) => arguments.run(),
            Command::Tablebase(command) => command.run(),
            Command::Puzzles(arguments) => arguments.run(),
        }
    }
}
