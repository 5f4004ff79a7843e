//! `puzzles`: mine self-play for positions with a single good move, or check a list of them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use dualchess_core::record::list::Entry;
use dualchess_core::rules::{Spelling, Variant};
use serde_json::json;

use crate::analysis::puzzles::{Effort, Kind, LONGEST_WIN, Miner, Puzzle};
use crate::cli::common::{JsonArg, PlayArgs, print_json, progress_bar, say};
use crate::storage::input;

const NODES: u64 = 500;

/// Make puzzles, as a position list: wins and tactics with a single first move, checked and rated
///
/// The limit is that of the games that are mined, by default 500 nodes a move.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dualchess puzzles --count 10 --win 3 > puzzles.txt")]
pub(in crate::cli) struct Arguments {
    /// How many puzzles to make
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..), required_unless_present = "check")]
    count: Option<u64>,
    /// What they ask for
    #[arg(long, value_enum, default_value_t = Kind::Win)]
    kind: Kind,
    /// Only wins in exactly this many moves [default: 2 to 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(LONGEST_WIN)))]
    win: Option<u8>,
    /// Only puzzles with at least this rating
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_rating: u32,
    /// Check and rate the puzzles of this list again, and print those that hold
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "kind", "win", "min_rating"])]
    check: Option<PathBuf>,
    /// Drop a win whose proof needs more nodes than this
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
    proof_nodes: u64,
    /// Search so many nodes for each move of a tactic, and as many for the best other move
    #[arg(long, value_name = "N", default_value_t = 150_000, value_parser = value_parser!(u64).range(1..))]
    search_nodes: u64,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let Arguments { kind, proof_nodes, search_nodes, .. } = self;
        ensure!(kind == Kind::Win || self.win.is_none(), "--win does not go with --kind {kind}");
        let contestant = self.play.contestant(NODES)?;
        let (variant, seed) = (self.play.variant(&contestant)?, self.play.seed());
        let effort = Effort { proof_nodes, search_nodes };
        if let Some(path) = &self.check {
            return self.check(path, variant, effort);
        }
        let lengths = self.win.map_or(2..=6, |moves| moves..=moves);
        let miner = Miner { contestant, variant, seed, kind, lengths, least_rating: self.min_rating, effort };
        let bar = progress_bar(self.count, "puzzles");
        bar.tick();
        miner.run(self.count.unwrap_or_default(), self.play.threads.workers(), |puzzle, game| {
            let name = if kind == Kind::Win { puzzle.moves.to_string() } else { kind.to_string() };
            bar.inc(1);
            bar.suspend(|| self.print(puzzle, &format!("{name}-{seed}-{game}")))
        })
    }

    fn check(&self, path: &Path, variant: Variant, effort: Effort) -> Result<()> {
        let entries = input::positions(path, variant)?.collect::<Result<Vec<_>, _>>()?;
        let (bar, mut failed) = (progress_bar(Some(entries.len() as u64), "puzzles"), Vec::new());
        let check = |_: &mut (), index: usize| (index, effort.check(&entries[index]));
        self.play.threads.workers().in_order(0..entries.len(), check, |(index, puzzle)| -> Result<bool> {
            let entry: &Entry = &entries[index];
            let line = entry.line.to_string();
            match puzzle.with_context(|| format!("{}: line {line}", path.display()))? {
                Some(puzzle) => bar.suspend(|| self.print(&puzzle, entry.field("id").unwrap_or(&line)))?,
                None => failed.push(line),
            }
            bar.inc(1);
            Ok(true)
        })?;
        ensure!(failed.is_empty(), "{}: the puzzles on these lines do not hold: {}", path.display(), failed.join(", "));
        Ok(())
    }

    fn print(&self, puzzle: &Puzzle, id: &str) -> Result<()> {
        if !self.json.json {
            return say!("{}", puzzle.entry(id));
        }
        let Puzzle { kind, position, line, moves, rating } = puzzle;
        let line = position.spell_line(line, Spelling::Wire);
        print_json(&json!({"fen": position.to_string(), "variant": position.variant(), "id": id,
            "kind": kind.to_string(), kind.length_field(): moves, "bestmove": line[0], "themes": puzzle.themes(),
            "rating": rating, "line": line}))
    }
}
