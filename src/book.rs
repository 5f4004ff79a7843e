//! Grows an opening book on all cores.

use std::time::{Duration, Instant};

use anyhow::Result;
use dualchess_core::book::{Book, Task};
use dualchess_core::engine::{Engine, Options};
use dualchess_core::search::Limits;

use crate::work::Workers;

/// The searches of a round are chosen together, so few are wasted on lines that the round refutes.
const SEARCHES_A_THREAD: usize = 2;

/// How a book is grown, and how far.
pub(crate) struct Growth {
    pub options: Options,
    /// Of each search.
    pub nodes: u64,
    pub time: Duration,
    /// The most searches that the book may hold.
    pub searches: usize,
    pub workers: Workers,
}

impl Growth {
    /// Adds rounds of searches, with `on_round` after each, until a limit is met or every line has reached its end.
    pub fn run(&self, book: &mut Book, mut on_round: impl FnMut(&Book) -> Result<()>) -> Result<()> {
        let started = Instant::now();
        let time_left = || self.time.checked_sub(started.elapsed());
        let search = |engine: &mut Option<Engine>, task: Task| {
            let engine = engine.get_or_insert_with(|| Engine::new(self.options.clone()));
            let searched = engine.search_for_book(&task, &Limits::first_of(None, Some(self.nodes), Some(time_left()?)));
            // A search that the clock has cut short is too shallow to keep.
            time_left().map(|_| searched.map(|searched| (task.position(), searched)))
        };
        while time_left().is_some() {
            // A round also backs up the whole book, so it grows with the book.
            let round = (SEARCHES_A_THREAD * self.workers.count()).max(book.search_count() / 200);
            let (tasks, mut results) =
                (book.tasks(round.min(self.searches.saturating_sub(book.search_count()))), Vec::new());
            self.workers.in_order(tasks, search, |result| {
                results.extend(result.transpose()?);
                anyhow::Ok(true)
            })?;
            if results.is_empty() {
                break;
            }
            book.effort = self.nodes;
            book.extend(results);
            on_round(book)?;
        }
        Ok(())
    }
}
