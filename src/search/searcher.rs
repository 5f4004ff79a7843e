//! What lasts from one search to the next, and the threads of one search.

use std::collections::TryReserveError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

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

/// The transposition table and each thread's history.
pub(crate) struct Searcher {
    table: Table,
    scratches: Vec<Scratch>,
}

impl Searcher {
    /// It has next to no table until it is resized.
    pub fn new() -> Searcher {
        Searcher { table: Table::minimal(), scratches: Vec::new() }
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
        self.scratches.resize_with(settings.threads.max(1), Scratch::new);
        let shared = &Shared {
            game,
            limits,
            settings,
            signals,
            table: &self.table,
            team: Team::of(settings.threads),
            budget: Budget::new(limits, settings.move_overhead, settings.evaluator.coefficients()),
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let (main, helpers) = self.scratches.split_at_mut(1);
        let report = std::thread::scope(|scope| {
            for scratch in helpers {
                let help = move || Worker::new(shared, scratch).help();
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("searching with fewer threads: {error}");
                    break;
                }
            }
            let report = Worker::new(shared, &mut main[0]).lead(progress);
            shared.finished.store(true, Relaxed);
            report
        });
        Report { nodes: shared.nodes.load(Relaxed), time: signals.elapsed(), ..report }
    }
}
