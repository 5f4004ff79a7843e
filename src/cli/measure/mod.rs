//! The subcommands that count and measure.

mod bench;
mod perft;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Count the move paths of some length
    #[command(after_help = "Examples:\n  dualchess perft 5\n  dualchess perft 3 '8/2dd4/8/8/8/8/8/1BF5 w' --divide")]
    Perft(perft::Arguments),
    /// Measure the search's speed; its node count is the build's signature
    #[command(after_help = "Examples:\n  dualchess bench\n  dualchess bench --nodes 1000000 --option Threads=2")]
    Bench(bench::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Perft(arguments) => perft::run(arguments),
            Command::Bench(arguments) => bench::run(arguments),
        }
    }
}
