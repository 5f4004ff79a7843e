//! `dualchess bench`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use dualchess_core::engine::Engine;
use dualchess_core::record::list::{Entry, Reader};
use dualchess_core::record::text::Lines;
use dualchess_core::rules::{Spelling, Variant};
use dualchess_core::search::Limits;
use dualchess_core::search::StopHandle;
use serde_json::json;

use crate::cli::common::{JsonArg, LimitArgs, OptionArgs, VariantArg, per_second, print_json, progress_bar, say};
use crate::storage::input;

const POSITIONS: &str = include_str!("../../../positions/speed.txt");
const DEPTH: u32 = 8;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A position list to search instead of the built-in one
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    format: JsonArg,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let mut engine = Engine::new(arguments.options.load()?);
    let entries = entries(&arguments, arguments.variant.given()?.unwrap_or(engine.setup.variant()))?;
    let limits = arguments.limit.or(Limits::depth(DEPTH));
    let (positions, json) = (entries.len(), arguments.format.json);
    let progress = progress_bar(Some(positions as u64), "positions");
    let (mut all_nodes, mut all_seconds) = (0, 0.0);
    for (number, Entry { game, .. }) in (1..).zip(entries) {
        let position = *game.position();
        engine.setup.set_new_game(game);
        engine.prepare()?;
        let started = Instant::now();
        let report = engine.search(&limits, &StopHandle::default())?;
        let (depth, nodes, seconds) = (report.depth, report.nodes, started.elapsed().as_secs_f64());
        let nps = per_second(nodes, seconds);
        let best = |spelling| report.best_move().map(|mv| position.spell(mv, spelling));
        progress.suspend(|| {
            if json {
                let (fen, best) = (position.to_string(), best(Spelling::Wire));
                print_json(&json!({
                    "fen": fen, "bestmove": best, "depth": depth, "nodes": nodes, "seconds": seconds, "nps": nps
                }))
            } else {
                let best = best(Spelling::Marked).unwrap_or_else(|| "(none)".into());
                say!("{number:>3}  depth {depth:>2} {nodes:>10} nodes {nps:>9} nps  {best}")
            }
        })?;
        progress.inc(1);
        (all_nodes, all_seconds) = (all_nodes + nodes, all_seconds + seconds);
    }
    drop(progress);
    let nps = per_second(all_nodes, all_seconds);
    if json {
        print_json(&json!({ "positions": positions, "nodes": all_nodes, "seconds": all_seconds, "nps": nps }))
    } else {
        say!("{all_nodes} nodes {nps} nps")
    }
}

fn entries(arguments: &Arguments, variant: Variant) -> Result<Vec<Entry>> {
    if let Some(path) = &arguments.positions {
        return Ok(input::all_positions(path, variant)?);
    }
    let standard = Variant::default();
    ensure!(variant.size() == standard.size(), "the built-in positions are 8 by 8; give others with --positions");
    Ok(Reader::new(Lines::from_text("the built-in positions", POSITIONS), variant).collect::<Result<_, _>>()?)
}
