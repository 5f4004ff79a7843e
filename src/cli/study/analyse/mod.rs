//! `analyse`: a position, or a list of them on all cores.

mod advice;
mod expectation;
mod findings;
mod picture;
mod text;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use dualchess_core::engine::Engine;
use dualchess_core::record::list::Entry;
use dualchess_core::record::text::TextError;
use dualchess_core::search::Limits;

use self::findings::{Findings, Request, Task};
use super::batch::{EngineArgs, Warnings};
use crate::cli::common::{ItemCount, JsonArg, Positions, print, print_json, progress_bar, remark, say};
use crate::storage::input;
use crate::storage::input::name_of;

const DEFAULT_NODES: u64 = 1_000_000;

pub(super) const EXAMPLES: &str = "\
Without a limit, each position gets a million nodes. With --movetime alone, a single position is searched on all cores.

Examples:
  dualchess analyse startpos moves Rc3-c4 --multipv 3
  dualchess analyse \"8/2dd4/8/8/8/8/8/1BF5 w\" --movetime 500 --svg board.svg
  dualchess analyse startpos --compare Rc3-c2 Re3-e4
  dualchess analyse positions/wins.txt --nodes 200000 --json";

#[derive(Args)]
pub(crate) struct Arguments {
    /// `startpos` or a FEN, then optionally `moves …`; or a position list, `-` for standard input
    #[arg(value_name = "POSITION|FILE", required = true)]
    source: Vec<String>,
    /// How many best lines to find [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
    multipv: Option<u16>,
    /// Search only these moves
    #[arg(long, value_name = "MOVE", num_args = 1.., value_delimiter = ',')]
    searchmoves: Vec<String>,
    /// Search these two moves alike, and say why one is better
    #[arg(long, value_name = "MOVE", num_args = 2, action = clap::ArgAction::Set, conflicts_with_all = ["searchmoves", "multipv"])]
    compare: Vec<String>,
    /// Draw the board with each tower's and cell's worth, and arrows; for a list, board.svg gives board-LINE.svg
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Show each position of a list in full, not on one line
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: JsonArg,
}

/// How many positions said what to find, and in how many it was found.
#[derive(Default)]
struct Marks {
    posed: u64,
    solved: u64,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (mut options, variant) = self.engine.load()?;
        if let Some(lines) = self.multipv.or((!self.compare.is_empty()).then_some(2)) {
            options.set("MultiPV", &lines.to_string())?;
        }
        let limits = self.engine.limits.or(Limits::nodes(DEFAULT_NODES));
        let request = Request { limits, search_moves: &self.searchmoves, compare: &self.compare };
        let source = self.source.join(" ");
        let name = name_of(Path::new(&source));
        let guard = || self.engine.guard().and([&source]);
        self.svg.iter().try_for_each(|path| guard().output(path))?;
        let mut entries = Positions::open(&self.source, variant)?.into_iter().peekable();
        let first = entries.next();
        let is_list = entries.peek().is_some();
        let options = options.with_cores(if is_list { 1 } else { self.engine.cores() });
        let in_full = self.full || self.output.json || !is_list || !self.compare.is_empty();
        let tasks = first.into_iter().chain(entries).map(|entry| task(entry?, &request, &name));

        let progress = progress_bar(count_lines(Path::new(&source)), "positions");
        let (mut items, mut marks) = (ItemCount::default(), Marks::default());
        let mut warnings = Warnings::default();
        let analyse = |engine: &mut Option<Engine>, task: Result<Task, TextError>| {
            let engine = engine.get_or_insert_with(|| Engine::one_of_many(options.clone()));
            task.map(|task| task.run(engine, in_full))
        };
        self.engine.workers().in_order(tasks, analyse, |result| {
            progress.inc(1);
            match result {
                Err(bad_line) => progress.suspend(|| items.skip(bad_line)),
                Ok(findings) => {
                    let findings = findings?;
                    warnings.give(&options, findings.analysis.position.variant());
                    progress.suspend(|| self.show(&findings, in_full, items.done == 0))?;
                    if let Some(path) = &self.svg {
                        let path = if is_list { picture::numbered(path, findings.entry.line) } else { path.clone() };
                        guard().output(&path)?;
                        picture::save(&findings, options.evaluator(), &path)?;
                    }
                    items.done += 1;
                    marks.posed += u64::from(findings.solved.is_some());
                    marks.solved += u64::from(findings.solved == Some(true));
                }
            }
            anyhow::Ok(true)
        })?;
        drop(progress);
        self.sum_up(&marks)?;
        items.conclude("position", &name)
    }

    fn show(&self, findings: &Findings, in_full: bool, is_first: bool) -> Result<()> {
        if self.output.json {
            print_json(findings)
        } else if !in_full {
            if is_first {
                say!("{}", text::heading())?;
            }
            say!("{}", text::Row(findings))
        } else {
            print(format_args!("{}{}", if is_first { "" } else { "\n" }, text::Page(findings)))
        }
    }

    /// With `--json`, standard output has one object for each position and nothing else.
    fn sum_up(&self, &Marks { posed, solved }: &Marks) -> Result<()> {
        match (posed, self.output.json) {
            (0, _) => {}
            (_, true) => remark(format_args!("Solved {solved} of {posed}")),
            (_, false) => say!("\nSolved {solved} of {posed}")?,
        }
        Ok(())
    }
}

fn task(entry: Entry, request: &Request, source: &str) -> Result<Task, TextError> {
    let line = Some(entry.line).filter(|&line| line > 0);
    Task::new(entry, request).map_err(|cause| TextError::new(source, line, cause))
}

/// The length of the progress bar, if there is one to see and the list can be read twice.
fn count_lines(path: &Path) -> Option<u64> {
    let lines = (io::stderr().is_terminal() && path.is_file()).then(|| input::lines(path).ok())??;
    Some(lines.flatten().filter(|line| line.text.trim_start().starts_with(|first| first != '#')).count() as u64)
}
