//! What lasts from one search to the next, and the threads of one search.

use std::collections::TryReserveError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::share::Team;
use super::table::Table;
use super::time::Budget;
use super::worker::{Scratch, Shared, Worker};
use super::{Limits, Report, Signals, Style};
use crate::eval::Evaluator;
use crate::rules::Game;
use crate::solve::Tablebase;

/// How to search, as opposed to how long.
#[derive(Clone)]
pub(crate) struct Settings {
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

/// The transposition table, the threads and their history.
pub(crate) struct Searcher {
    table: Table,
    scratches: Vec<Scratch>,
    /// All threads but the caller's. Starting them anew for each move would cost a twentieth of a fast one.
    helpers: Option<ThreadPool>,
}

/// Ends the helpers' search however the leader's ends.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

impl Searcher {
    /// It has next to no table until it is resized.
    pub fn new() -> Searcher {
        Searcher { table: Table::minimal(), scratches: Vec::new(), helpers: None }
    }

    /// Replaces the table by an empty one of this many MiB, or by a minimal one on failure.
    pub fn resize(&mut self, mebibytes: usize) -> Result<(), TryReserveError> {
        self.table = Table::minimal();
        self.table = Table::new(mebibytes.saturating_mul(1 << 20))?;
        Ok(())
    }

    /// Forgets all earlier searches. It must be called when the variant changes.
    pub fn clear(&mut self) {
        self.table.clear();
        self.scratches.clear();
    }

    /// Searches until a limit is met, `signals` says stop or nothing is left to learn. `progress`
    /// sees each finished iteration. On one thread, limits of depth and nodes repeat exactly.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        settings: &Settings,
        signals: &Signals,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        if !game.position().has_legal_move() {
            return Report { time: signals.elapsed(), ..Report::default() };
        }
        self.table.begin_search();
        let threads = self.muster(settings.threads);
        self.scratches.resize_with(threads, Scratch::new);
        let shared = &Shared {
            game,
            limits,
            settings,
            signals,
            table: &self.table,
            team: Team::of(threads),
            budget: Budget::new(limits, settings.move_overhead, settings.evaluator.coefficients()),
            nodes: AtomicU64::new(0).into(),
            finished: AtomicBool::new(false),
        };
        let (leader, others) = self.scratches.split_at_mut(1);
        let mut lead = || {
            let _dismissal = Dismissal(&shared.finished);
            Worker::new(shared, &mut leader[0]).lead(progress)
        };
        let report = match &self.helpers {
            None => lead(),
            Some(helpers) => helpers.in_place_scope(|scope| {
                for scratch in others {
                    scope.spawn(move |_| Worker::new(shared, scratch).help());
                }
                lead()
            }),
        };
        Report { nodes: shared.nodes.load(Relaxed), time: signals.elapsed(), ..report }
    }

    /// Starts or ends helpers, and returns the number of threads that there are then.
    fn muster(&mut self, threads: usize) -> usize {
        let present = |helpers: &Option<ThreadPool>| 1 + helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
        if present(&self.helpers) != threads {
            let started = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
            self.helpers = started
                .and_then(|pool| pool.inspect_err(|error| log::warn!("searching with one thread: {error}")).ok());
        }
        present(&self.helpers)
    }
}
