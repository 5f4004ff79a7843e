//! What lasts from one search to the next, and the threads of one search.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::abdada::Abdada;
use super::table::TranspositionTable;
use super::time::TimeBudget;
use super::worker::{Shared, ThreadData, Worker};
use super::{Limits, Report, Signals, Style};
use crate::eval::Evaluator;
use crate::host::{Host, ThreadPool};
use crate::rules::Game;
use crate::solve::Tablebase;

const SMALL_MEBIBYTES: usize = 2;

/// How to search, as opposed to how long.
#[derive(Clone)]
pub struct Settings {
    pub evaluator: Arc<Evaluator>,
    /// The number of best lines to find.
    pub multipv: usize,
    pub threads: usize,
    /// The time that each move loses outside the engine.
    pub move_overhead: Duration,
    pub style: Style,

    /// Solved endings, looked up wherever a line reaches one.
    pub tablebase: Option<Arc<Tablebase>>,
}

impl Settings {
    /// One line, on one thread.
    pub fn new(evaluator: Arc<Evaluator>) -> Settings {
        Settings {
            evaluator,
            multipv: 1,
            threads: 1,
            move_overhead: Duration::ZERO,
            style: Style::default(),

            tablebase: None,
        }
    }
}

/// A searcher's transposition table, on which others can go on from where it has left off.
#[derive(Clone)]
pub struct SharedTable(Arc<TranspositionTable>);

impl PartialEq for SharedTable {
    fn eq(&self, other: &SharedTable) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The transposition table, the threads and their history.
pub struct Searcher {
    table: Arc<TranspositionTable>,
    /// Whether its searches continue another's, whose entries therefore do not age.
    continues: bool,
    thread_data: Vec<ThreadData>,
    /// Starting the threads anew for each move would cost a twentieth of a fast one.
    pool: ThreadPool,
}

/// Ends the helpers' search however the leader's ends.
struct FinishOnDrop<'a>(&'a AtomicBool);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Default for Searcher {
    fn default() -> Searcher {
        Searcher::new()
    }
}

impl Searcher {
    /// It has next to no table until it is resized.
    pub fn new() -> Searcher {
        let table = TranspositionTable::minimal().into();
        Searcher { table, continues: false, thread_data: Vec::new(), pool: ThreadPool::default() }
    }

    /// One whose table does for some ten thousand nodes.
    pub fn small() -> Searcher {
        let mut searcher = Searcher::new();
        searcher.resize(SMALL_MEBIBYTES).unwrap_or_else(|error| log::warn!("searching without a table: {error}"));
        searcher
    }

    /// One that adds to what the table's last search has found.
    pub fn continuing(SharedTable(table): SharedTable) -> Searcher {
        Searcher { table, continues: true, ..Searcher::new() }
    }

    pub fn table(&self) -> SharedTable {
        SharedTable(Arc::clone(&self.table))
    }

    /// Replaces the table by an empty one of this many MiB, or by a minimal one on failure.
    pub fn resize(&mut self, mebibytes: usize) -> Result<(), TryReserveError> {
        self.replace_table(mebibytes.saturating_mul(1 << 20))
    }

    fn replace_table(&mut self, bytes: usize) -> Result<(), TryReserveError> {
        self.table = TranspositionTable::minimal().into();
        self.table = TranspositionTable::new(bytes)?.into();
        Ok(())
    }

    /// Forgets all earlier searches. It must be called when the variant changes.
    pub fn clear(&mut self) {
        match Arc::get_mut(&mut self.table) {
            Some(table) => table.clear(),
            // Another searcher is still at work on it.
            None => self.replace_table(self.table.bytes()).unwrap_or_else(|error| log::warn!("no table: {error}")),
        }
        self.thread_data.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches until a limit is met, `signals` says stop or nothing is left to learn. `progress`
    /// sees each finished iteration, and a long one every second. On one thread, limits of depth and nodes repeat exactly.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        settings: &Settings,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        signals.start();
        if !game.position().has_legal_move() {
            return Report { time: signals.elapsed(), ..Report::default() };
        }
        if !self.continues {
            self.table.begin_search();
        }
        let threads = self.resize_pool(signals.host(), settings.threads);
        self.thread_data.resize_with(threads, ThreadData::new);
        let shared = &Shared {
            game,
            limits,
            settings,
            signals,
            table: &self.table,
            abdada: Abdada::of(threads),
            budget: TimeBudget::new(limits, settings.move_overhead, settings.evaluator.coefficients()),
            nodes: AtomicU64::new(0).into(),
            finished: AtomicBool::new(false),
        };
        let (leader, others) = self.thread_data.split_at_mut(1);
        let (others, mut report) = (Mutex::new(others.iter_mut()), Report::default());
        let help = || {
            let data = others.lock().ok().and_then(|mut others| others.next());
            data.into_iter().for_each(|data| Worker::new(shared, data).help());
        };
        self.pool.run(&help, &mut || {
            let _finish = FinishOnDrop(&shared.finished);
            report = Worker::new(shared, &mut leader[0]).lead(progress);
        });
        Report { nodes: shared.nodes.load(Relaxed), time: signals.elapsed(), ..report }
    }

    /// Starts or ends helpers, and returns the number of threads that there are then.
    fn resize_pool(&mut self, host: &dyn Host, threads: usize) -> usize {
        if self.pool.threads() != threads {
            self.pool = ThreadPool::new(host, threads);
        }
        self.pool.threads()
    }
}
