//! `tune export`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use dualchess_core::rules::Spelling;
use serde_json::json;

use crate::cli::common::{JsonArg, VariantArg, print};
use crate::data::PlayedGame;
use crate::data::read;
use crate::storage::Guard;

/// Print self-play data as PGN, or with --json as one training position a line
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune export games --json")]
pub(in crate::cli) struct Arguments {
    /// Self-play folders, .dcg files or PGN files
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        Guard::reading(read::files(&self.data)).and(self.variant.file()).standard_output()?;
        read::for_each_game(&self.data, self.variant.given()?, |game| {
            if self.json.json { print(positions(&game)) } else { print(game.to_record()) }
        })
    }
}

fn positions(game: &PlayedGame) -> String {
    let variant = game.start.variant().to_string();
    let lines = game.samples().map(|sample| {
        json!({
            "game": game.number,
            "variant": variant,
            "fen": sample.position.to_string(),
            "score": sample.score,
            "bestmove": sample.position.spell(sample.best, Spelling::Wire),
            "result": sample.result,
        })
    });
    lines.map(|line| line.to_string() + "\n").collect()
}
