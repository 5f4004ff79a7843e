//! `tune openings`.

use anyhow::Result;
use clap::{Args, value_parser};

use crate::cli::common::{JsonArg, SeedArg, ThreadsArg, VariantArg, print_json, say};
use crate::data::{JUDGE_NODES, Seat, level_opening};

/// Print level openings, like those on which the tuners confirm, for `match --openings`
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune openings --count 200 > level.txt")]
pub(in crate::cli) struct Arguments {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (variant, seed) = (self.variant.load()?, self.seed.or_fixed());
        let make = |seat: &mut Seat, index| level_opening(seat, variant, seed, index, JUDGE_NODES);
        self.threads.workers().in_order(0..self.count, make, |opening| {
            let fen = opening?.position().to_string();
            if self.json.json { print_json(&serde_json::json!({"fen": fen})) } else { say!("{fen}") }.map(|()| true)
        })
    }
}
