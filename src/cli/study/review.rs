//! `review`: games judged move by move.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use dualchess_core::record::pgn::Record;
use dualchess_core::rules::Side;
use dualchess_core::search::{Limits, StopHandle};
use serde_json::{Map, Value, json};

use super::batch::{EngineArgs, Warnings};
use crate::analysis::review::html;
use crate::analysis::review::{OPENING_PLIES_TAG, Review, Reviewer};
use crate::cli::common::{ItemCount, JsonArg, print, print_json, progress_bar};
use crate::storage::atomic::AtomicFile;
use crate::storage::input;
use crate::storage::input::name_of;

const DEFAULT_NODES: u64 = 200_000;

pub(super) const EXAMPLES: &str = "\
The annotated PGN goes to standard output. Without a limit, each search gets 200,000 nodes.

Examples:
  dualchess review games.pgn --html report.html
  dualchess review games.pgn --nodes 50000 --json";

#[derive(Args)]
pub(crate) struct Arguments {
    /// The games; `-` is standard input
    #[arg(value_name = "GAMES.pgn")]
    games: PathBuf,
    /// Also write a report: one page with graphs, boards and reasons
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    output: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let mut guard = self.engine.guard().and([&self.games]);
        guard.standard_output()?;
        self.html.iter().try_for_each(|path| guard.output(path))?;
        let (options, variant) = self.engine.load()?;
        let limits = self.engine.limits.or(Limits::nodes(DEFAULT_NODES));
        let reviewer = Reviewer { options, limits, workers: self.engine.workers() };
        let records = input::games(&self.games, variant)?;
        let mut page = self.html.as_deref().map(|path| self.begin_page(path)).transpose()?;
        let (mut items, mut warnings) = (ItemCount::default(), Warnings::default());
        for (number, record) in (1..).zip(records) {
            let Ok(mut record) = record.map_err(|error| items.skip(error)) else { continue };
            warnings.give(&reviewer.options, record.start.variant());
            let review = with_progress(&reviewer, &record, number)?;
            if let Some(page) = &mut page {
                page.write_all(html::section(number, &record, &review).as_bytes())?;
            }
            if self.output.json {
                print_json(&object(&record, &review, number))?;
            } else {
                review.annotate(&mut record);
                print(record)?;
            }
            items.done += 1;
        }
        if let Some(mut page) = page.filter(|_| items.done > 0) {
            page.write_all(html::CLOSING.as_bytes())?;
            page.commit()?;
        }
        items.conclude("game", &name_of(&self.games))
    }

    fn begin_page(&self, path: &Path) -> Result<AtomicFile> {
        let mut page = AtomicFile::create(path)?;
        // A report is passed on to others, who need not learn the folder.
        let source = self.games.file_name().map_or(self.games.as_path(), Path::new);
        page.write_all(html::opening(&name_of(source)).as_bytes())?;
        Ok(page)
    }
}

fn with_progress(reviewer: &Reviewer, record: &Record, number: u64) -> Result<Review> {
    let game = record.game();
    let progress = progress_bar(Some(game.moves().len() as u64), "moves").with_message(format!("in game {number}"));
    let opening = record.tags.get(OPENING_PLIES_TAG).and_then(|plies| plies.parse().ok()).unwrap_or(0);
    Ok(reviewer.review(&game, opening, &StopHandle::default(), |judgement| {
        progress.set_position(progress.position().max(judgement.ply as u64));
        ControlFlow::Continue(())
    })?)
}

fn object(record: &Record, review: &Review, number: u64) -> Value {
    let tags: Map<_, _> = record.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
    json!({
        "game": number,
        "tags": tags,
        "variant": record.start.variant().to_string(),
        "fen": record.start.to_string(),
        "result": record.result.map(|result| result.to_string()),
        "white": review.summary(Side::White),
        "black": review.summary(Side::Black),
        "moves": review.moves,
    })
}
