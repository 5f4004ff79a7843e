//! `review`: games judged move by move.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use dualchess_core::record::pgn::Record;
use dualchess_core::rules::Side;
use dualchess_core::search::{Limits, StopHandle};
use serde_json::{Map, Value, json};

use super::batch::{EngineArgs, Warnings};
use crate::analysis::review::html;
use crate::analysis::review::{Level, OPENING_PLIES_TAG, Review, Reviewer, Subject};
use crate::arena::played::book_plies;
use crate::cli::common::{ItemCount, JsonArg, print, print_json, progress_bar};
use crate::storage::atomic::AtomicFile;
use crate::storage::input;
use crate::storage::input::name_of;

const DEFAULT_NODES: u64 = 200_000;

pub(super) const EXAMPLES: &str = "\
The annotated PGN goes to standard output. Without a limit, each search gets 200,000 nodes.

Examples:
  dualchess review games.pgn --html report.html
  dualchess review games.pgn --level 3
  dualchess review games.pgn --nodes 50000 --json";

#[derive(Args)]
pub(crate) struct Arguments {
    /// The games; `-` is standard input
    #[arg(value_name = "GAMES.pgn")]
    games: PathBuf,
    /// Also write a report: one page with graphs, boards and reasons
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Judge by the chances of players of this level, from 1 to 10 [default: the level in a player's name, or else
    /// one estimated from the moves]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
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
            let review = with_progress(&reviewer, &record, self.level, number)?;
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

fn with_progress(reviewer: &Reviewer, record: &Record, level: Option<Level>, number: u64) -> Result<Review> {
    let subject = Subject {
        game: record.game(),
        opening: record.tags.get(OPENING_PLIES_TAG).and_then(|plies| plies.parse().ok()).unwrap_or(book_plies(record)),
        level: level
            .or_else(|| Level::in_names(["White", "Black"].map(|tag| record.tags.get(tag).unwrap_or_default()))),
        found: Vec::new(),
    };
    let steps = 2 * subject.game.moves().len() as u64;
    let progress = progress_bar(Some(steps), "steps").with_message(format!("in game {number}"));
    reviewer.review(&subject, &StopHandle::default(), |_| progress.inc(1))?.context("the review was stopped")
}

fn object(record: &Record, review: &Review, number: u64) -> Value {
    let tags: Map<_, _> = record.tags.iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
    json!({
        "game": number,
        "tags": tags,
        "variant": record.start.variant().to_string(),
        "fen": record.start.to_string(),
        "result": record.result.map(|result| result.to_string()),
        "level": review.level,
        "level_estimated": review.is_level_estimated,
        "mean_loss": review.mean_loss,
        "moments": review.moments().map(|moment| moment.ply).collect::<Vec<_>>(),
        "white": review.summary(Side::White),
        "black": review.summary(Side::Black),
        "moves": review.moves,
    })
}
