//! `solve`: prove the result of positions.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::value_parser;
use dualchess_core::record::list::Entry;
use dualchess_core::rules::{Spelling, excerpt};
use dualchess_core::solve::{Budget, Cut, MOST_MOVES, Solution, Solver, Tablebase};
use serde_json::json;

use super::words::{check_variant, in_words};
use crate::cli::common::{JsonArg, OptionArgs, Positions, ThreadsArg, VariantArg, print_json, progress_bar, say};
use crate::machine::System;
use crate::storage::Guard;
use crate::storage::atomic::AtomicFile;

/// A strategy of this many moves still fits in one game of PGN that the reader accepts.
const MOST_TREE_MOVES: usize = 150_000;

/// Prove a win, a loss or a draw, or say that it is unknown
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dualchess solve '4Aa1a/2e5/8/8/1a6/8/2a4B/8 b' --moves 3 --tree win.pgn
  dualchess solve positions/wins.txt --movetime 2000")]
pub(in crate::cli) struct Arguments {
    /// startpos or a FEN, then optionally 'moves ...'; or a position list, with - for standard input
    #[arg(value_name = "POSITION|FILE", required = true)]
    positions: Vec<String>,
    /// Find the shortest win, for either side, of at most this many moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_MOVES)))]
    moves: Option<u32>,
    /// Give up on a position after this many milliseconds [default: 10000, unless --moves or --nodes is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// Give up on a position after about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The memory for the search, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = value_parser!(u32).range(1..=1 << 20))]
    memory: u32,
    /// Write each winning strategy, with an answer to every defence, as PGN variations
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// Use the tables in this folder, as --option TablebasePath=DIR does
    #[arg(long, value_name = "DIR")]
    tablebase: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let files = Guard::reading([self.positions.join(" ")]).and(&self.tablebase);
        let mut guard = files.and(self.variant.file()).and(self.options.files());
        self.tree.iter().try_for_each(|path| guard.output(path))?;
        let tablebase = self.open_tables()?;
        let positions = Positions::open(&self.positions, self.variant.load()?)?;
        if let (Positions::One(entry), Some(tablebase)) = (&positions, &tablebase) {
            check_variant(tablebase, entry.game.position()).map_err(anyhow::Error::msg)?;
        }
        let mut trees = self.tree.as_deref().map(AtomicFile::create).transpose()?;
        let mut solver = Solver::new(&System, self.budget().or_default_time(), tablebase.as_ref());
        let (progress, mut written) = (progress_bar(None, "positions"), 0);
        progress.enable_steady_tick(Duration::from_millis(200));
        let answered = positions.answer_each(|entry| {
            let started = Instant::now();
            let solution = solver.solve(&entry.game);
            progress.inc(1);
            progress.suspend(|| self.print(entry, &solution, started.elapsed()))?;
            let Some(file) = &mut trees else { return Ok(Ok(())) };
            match (solution.cut, solution.strategy()) {
                (Some(Cut::TooLarge), _) => {
                    return Ok(Err(format!("the strategy has over {MOST_TREE_MOVES} moves, and is not written")));
                }
                (Some(Cut::Stopped), _) => return Ok(Err("the time ran out before the strategy was written".into())),
                (None, Some(mut record)) => {
                    let words = in_words(&entry.game, &solution);
                    record.tags.set("Event", words.split_once(": ").map_or("?", |(_, event)| event));
                    write!(file, "{record}")?;
                    written += 1;
                }
                (None, None) => {}
            }
            Ok(Ok(()))
        });
        match trees {
            Some(file) if written > 0 => file.commit()?,
            Some(_) if answered.is_ok() => log::warn!("no win was proved, so no tree is written"),
            _ => {}
        }
        answered
    }

    fn open_tables(&self) -> Result<Option<Tablebase>> {
        let mut folder = self.tablebase.clone();
        for (name, value) in &self.options.options {
            if !name.eq_ignore_ascii_case("TablebasePath") {
                bail!("the option '{}' has no bearing on a proof; only TablebasePath has", excerpt(name));
            }
            folder = Some(value.into());
        }
        Ok(folder.as_deref().map(|folder| Tablebase::open(&System, folder)).transpose()?)
    }

    fn budget(&self) -> Budget {
        Budget {
            moves: self.moves,
            time: self.movetime.map(Duration::from_millis),
            nodes: self.nodes,
            memory: (self.memory as usize).saturating_mul(1 << 20),
            threads: self.threads.workers().count(),
            strategy_moves: if self.tree.is_some() { MOST_TREE_MOVES } else { 0 },
        }
    }

    fn print(&self, entry: &Entry, solution: &Solution, time: Duration) -> Result<()> {
        let position = entry.game.position();
        if !self.json.json {
            let line = position.spell_line(&solution.line(), Spelling::Marked).join(" ");
            let id = entry.field("id").map(|id| format!(" ({id})")).unwrap_or_default();
            let divider = if line.is_empty() { "" } else { ": " };
            return say!("{position}{id}\n  {}{divider}{line}", in_words(&entry.game, solution));
        }
        let line = position.spell_line(&solution.line(), Spelling::Wire);
        print_json(&json!({
            "fen": position.to_string(),
            "id": entry.field("id"),
            "result": solution.value,
            "moves": solution.moves(),
            "shortest": solution.moves().map(|_| solution.is_shortest),
            "bestmove": line.first(),
            "line": line,
            "nodes": solution.nodes,
            "seconds": time.as_secs_f64(),
        }))
    }
}
