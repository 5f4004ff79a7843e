//! The protocol, and the subcommands that count and measure.

mod bench;
mod perft;

use std::io;
use std::process;

use anyhow::{Context, Result};
use clap::CommandFactory;
use dualchess_core::protocol::Session;

use super::common::{ClosedPipe, print};
use crate::machine::{Background, System};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Count the move paths of some length
    #[command(after_help = "Examples:\n  dualchess perft 5\n  dualchess perft 3 '8/2dd4/8/8/8/8/8/1BF5 w' --divide")]
    Perft(perft::Arguments),
    /// Measure the search's speed; its node count is the build's signature
    #[command(after_help = "Examples:\n  dualchess bench\n  dualchess bench --nodes 1000000 --option Threads=2")]
    Bench(bench::Arguments),
    /// Print a script that completes this program's arguments in a shell
    #[command(after_help = "Example:\n  dualchess completions fish > ~/.config/fish/completions/dualchess.fish")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Perft(arguments) => perft::run(arguments),
            Command::Bench(arguments) => bench::run(arguments),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut super::Arguments::command(), "dualchess", &mut script);
                print(String::from_utf8_lossy(&script))
            }
        }
    }
}

/// Speaks the protocol on standard input and output.
pub(super) fn speak() -> Result<()> {
    // A client can restart an engine that has died, but would wait for ever on a dead search.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        process::exit(1);
    }));
    // A search may be the first to find the client gone, while the main thread waits for a command.
    let write = |lines: &str| match print(lines) {
        Ok(()) => {}
        Err(error) if error.is::<ClosedPipe>() => process::exit(0),
        Err(error) => {
            log::error!("{error:#}");
            process::exit(1);
        }
    };
    Session::new(&System, Background::new(), write).serve(io::stdin().lock()).context("cannot read standard input")
}

fn per_second(count: u64, seconds: f64) -> u64 {
    if seconds > 0.0 { (count as f64 / seconds) as u64 } else { 0 }
}
