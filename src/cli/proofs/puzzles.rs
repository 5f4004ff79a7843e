//! `puzzles`: mine self-play for wins with a single first move.

use anyhow::Result;
use clap::value_parser;
use dualchess_core::rules::Spelling;
use serde_json::json;

use crate::analysis::puzzles::Miner;
use crate::cli::common::{JsonArg, PlayArgs, print_json, progress_bar, say};

const NODES: u64 = 500;

/// Make puzzles, as a position list: wins with a single first move, proved and graded
///
/// The limit is that of the games that are mined, by default 500 nodes a move.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dualchess puzzles --count 10 --win 3 > puzzles.txt")]
pub(in crate::cli) struct Arguments {
    /// How many puzzles to make
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// Only wins in exactly this many moves [default: 2 to 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=12))]
    win: Option<u8>,
    /// Drop a candidate whose proof needs more nodes than this
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    proof_nodes: u64,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let contestant = self.play.contestant(NODES)?;
        let (variant, seed) = (self.play.variant(&contestant)?, self.play.seed());
        let lengths = self.win.map_or(2..=6, |moves| moves..=moves);
        let miner = Miner { contestant, variant, seed, lengths, proof_nodes: self.proof_nodes };
        let bar = progress_bar(Some(self.count), "puzzles");
        bar.tick();
        miner.run(self.count, self.play.threads.workers(), |puzzle, game| {
            let id = format!("{}-{seed}-{game}", puzzle.moves());
            bar.inc(1);
            if !self.json.json {
                return bar.suspend(|| say!("{}", puzzle.entry(&id)));
            }
            let line = puzzle.position.spell_line(&puzzle.line, Spelling::Wire);
            let object = json!({"fen": puzzle.position.to_string(), "variant": variant, "id": id, "win": puzzle.moves(),
                "bestmove": line[0], "themes": puzzle.themes(), "grade": puzzle.grade(), "line": line});
            bar.suspend(|| print_json(&object))
        })
    }
}
