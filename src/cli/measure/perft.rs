//! `dualchess perft`.

use std::time::Instant;

use anyhow::{Result, ensure};
use dualchess_core::engine::{PERFT_DEPTH_LIMIT, divide};
use dualchess_core::rules::{Position, Spelling};
use serde_json::json;

use crate::cli::common::{JsonArg, Positions, VariantArg, per_second, print_json, progress_bar, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The length of the paths, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(PERFT_DEPTH_LIMIT)))]
    depth: u32,
    /// startpos or a FEN, then any moves; or a position list, each of which is counted
    #[arg(default_value = "startpos")]
    position: Vec<String>,
    /// Also give the count for each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    format: JsonArg,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let mut counted = false;
    for entry in Positions::open(&arguments.position, arguments.variant.load()?)? {
        count(entry?.game.position(), &arguments)?;
        counted = true;
    }
    ensure!(counted, "{} holds no position", arguments.position.join(" "));
    Ok(())
}

fn count(position: &Position, arguments: &Arguments) -> Result<()> {
    let Arguments { depth, format: JsonArg { json }, .. } = *arguments;
    let progress = progress_bar(Some(position.perft(1)), "moves");
    let mut counts = Vec::new();
    let started = Instant::now();
    let nodes = divide(position, depth, &|| false, &mut |mv, paths| {
        counts.extend(arguments.divide.then_some((mv, paths)));
        progress.inc(1);
    });
    let (nodes, seconds) = (nodes.unwrap_or_default(), started.elapsed().as_secs_f64());
    drop(progress);
    for (mv, paths) in counts {
        if json {
            print_json(&json!({ "move": position.spell(mv, Spelling::Wire), "nodes": paths }))?;
        } else {
            say!("{}: {paths}", position.spell(mv, Spelling::Marked))?;
        }
    }
    let nps = per_second(nodes, seconds);
    if json {
        print_json(
            &json!({ "fen": position.to_string(), "depth": depth, "nodes": nodes, "seconds": seconds, "nps": nps }),
        )
    } else {
        say!("nodes {nodes} in {seconds:.3} s, {nps} a second")
    }
}
