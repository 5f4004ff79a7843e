//! `book build`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::value_parser;
use dualchess_core::book::Book;
use dualchess_core::rules::{Position, Variant};
use indicatif::HumanCount;
use serde_json::json;

use super::open;
use crate::book::Growth;
use crate::cli::common::{JsonArg, OptionArgs, ThreadsArg, VariantArg, positive, print_json, progress_bar, say};
use crate::run::{Manifest, Run, Start, holds_data, options_in_effect, this_build};
use crate::storage::runs::RunKind;
use crate::storage::{Guard, atomic, input};

/// The book is saved this often, so a kill loses at most this much and the round under way.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// By default a run makes some hundreds of searches, unless they would be very short or very long.
const NODES_A_MINUTE: f64 = 40_000.0;
const FEWEST_NODES: u64 = 2_000;
const MOST_NODES: u64 = 2_000_000;

/// Grow an opening book; the same command resumes after a kill, or extends the book
///
/// Every first move is searched, and the best and the most level lines are followed furthest.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dualchess book build --minutes 10 --variant small --out small.book")]
#[command(mut_arg("threads", |argument| argument.help("How many cores to use [default: all]")))]
pub(in crate::cli) struct Arguments {
    /// How long to search in this run
    #[arg(long, value_name = "N", value_parser = positive, required_unless_present = "searches")]
    minutes: Option<f64>,
    /// End when the book holds this many searches
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    searches: Option<u32>,
    /// The book to write, or to extend if it exists
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Begin a new book as a copy of this one; `default` is the built-in one
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// The nodes of each search [default: to suit the time; a book goes on with its own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(100..))]
    nodes: Option<u64>,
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
        let mut guard = Guard::reading(self.variant.file()).and(self.options.files()).and(&self.start);
        guard.output(&self.out)?;
        let options = self.options.load()?;
        let settings = json!({"engine": {"options": options_in_effect(&self.options.options)}});
        let manifest = Manifest::new(RunKind::Book, &settings, Some(Start::new(&options, &[])))?;
        let mut run =
            (!atomic::is_device(&self.out)).then(|| Run::beside(&self.out, manifest, &mut guard)).transpose()?;
        let by_option = Some(options.variant()).filter(|&variant| variant != Variant::default());
        let mut book = self.first_book(self.variant.given()?.or(by_option))?;
        let (earlier, workers) = (book.search_count(), self.threads.workers());
        let core_minutes = self.minutes.unwrap_or(1.0) * workers.count() as f64;
        let suitable = ((core_minutes * NODES_A_MINUTE) as u64).clamp(FEWEST_NODES, MOST_NODES);
        let time = self.minutes.and_then(|minutes| Duration::try_from_secs_f64(60.0 * minutes).ok());
        let growth = Growth {
            options,
            nodes: self.nodes(&book, suitable)?,
            time: time.unwrap_or(Duration::MAX),
            searches: self.searches.map_or(usize::MAX, |searches| searches as usize),
            workers,
        };

        // A file that cannot be written is found out before the work, and a device is written only once.
        drop(atomic::AtomicFile::create(&self.out)?);
        let bar = progress_bar(time.map(|time| time.as_secs()), "seconds");
        let (started, mut saved) = (Instant::now(), Instant::now());
        growth.run(&mut book, |book| {
            bar.set_position(started.elapsed().as_secs());
            bar.set_message(format!("{} positions, up to {} plies", book.position_count(), book.longest_line()));
            let Some(run) = &mut run else { return Ok(()) };
            run.record_build(this_build(), format!("search {}", earlier + 1))?;
            if saved.elapsed() >= SAVE_INTERVAL {
                atomic::write(&self.out, book.to_string())?;
                saved = Instant::now();
            }
            Ok(())
        })?;
        drop(bar);
        atomic::write(&self.out, book.to_string())?;
        self.sum_up(&book, book.search_count() - earlier, growth.nodes)
    }

    /// A book goes on with the nodes that it has had, since its scores are compared with one another.
    fn nodes(&self, book: &Book, suitable: u64) -> Result<u64> {
        if !holds_data(&self.out) || book.search_count() == 0 {
            return Ok(self.nodes.unwrap_or(suitable.max(book.effort)));
        }
        let (path, own) = (self.out.display(), book.effort);
        ensure!(
            self.nodes.is_none_or(|nodes| nodes == own),
            "{path} was searched with --nodes {own}; to go on with others, give --start {path} and another --out"
        );
        Ok(own)
    }

    /// The book so far, the one to start from, or an empty one.
    fn first_book(&self, variant: Option<Variant>) -> Result<Book> {
        let Some(path) = holds_data(&self.out).then_some(&self.out).or(self.start.as_ref()) else {
            return Ok(Book::new(variant.unwrap_or_default()));
        };
        let book = open(path)?;
        let (name, has, wanted) = (input::name_of(path), book.variant(), variant.unwrap_or(book.variant()));
        ensure!(has == wanted, "{name} is a book for variant {has}, not {wanted}");
        Ok(book)
    }

    fn sum_up(&self, book: &Book, added: usize, nodes: u64) -> Result<()> {
        let (positions, searches, plies) = (book.position_count(), book.search_count(), book.longest_line());
        let (start, is_complete) = (Position::start(book.variant()), book.tasks(1).is_empty());
        if self.json.json {
            return print_json(&json!({
                "variant": book.variant(), "positions": positions, "searches": searches, "added": added,
                "nodes": nodes, "plies": plies, "complete": is_complete,
            }));
        }
        let path = self.out.display();
        say!("Added {added} searches of {} nodes.", HumanCount(nodes))?;
        say!(
            "{path} holds {searches} searches in {positions} positions of {}, up to {plies} plies deep.",
            book.variant()
        )?;
        match (book.moves(&start).len() as u64, start.perft(1)) {
            _ if is_complete => say!("Every line has reached its end.")?,
            (known, all) if known < all => say!("Only {known} of {all} first moves are searched: run it again.")?,
            _ => {}
        }
        say!("Read it with `dualchess book show --book {path}`, or play from it with the options BookFile and OwnBook.")
    }
}
