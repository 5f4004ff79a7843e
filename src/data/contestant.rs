//! An engine in this process: its settings, and the memory that it searches with.

use std::time::Duration;

use anyhow::{Result, anyhow};
use dualchess_core::engine::{Engine, Event, Options};
use dualchess_core::rules::Game;
use dualchess_core::search::{Limits, Signals, StopHandle};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Ply;
use crate::machine::System;
use crate::run::options_in_effect;

/// The table is cleared for every game, so it is no larger than a few searches fill.
const NODES_PER_MIB: u64 = 16_000;
const LARGEST_TABLE_MIB: u64 = 16;

/// How long each move is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SearchLimit {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub movetime: Option<u64>,
    /// See [`Limits::rough_nodes`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rough_nodes: Option<u64>,
}

impl SearchLimit {
    pub fn nodes(nodes: u64) -> SearchLimit {
        SearchLimit { nodes: Some(nodes), ..SearchLimit::default() }
    }

    /// A limit that takes about `factor` times as long.
    pub fn times(self, factor: u32) -> SearchLimit {
        let scaled = |amount: u64| amount.saturating_mul(factor.into());
        let depth = self.depth.map(|depth| depth.saturating_add(factor.ilog2()));
        SearchLimit { nodes: self.nodes.map(scaled), depth, movetime: self.movetime.map(scaled), ..self }
    }

    /// A rough search that takes about `factor` times less. It may finish the iteration that it is in.
    pub fn rough(self, factor: u32) -> SearchLimit {
        let scaled = |amount: u64| amount.div_ceil(factor.into());
        let depth = self.depth.map(|depth| depth.saturating_sub(factor.ilog2()).max(1));
        let rough_nodes = Some(self.nodes.map_or(u64::MAX, scaled));
        SearchLimit { depth, movetime: self.movetime.map(scaled), rough_nodes, ..self }
    }

    fn limits(self) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis);
        let mut limits = Limits::first_of(self.depth, self.nodes, movetime);
        limits.rough_nodes = self.rough_nodes;
        limits
    }

    fn table_mib(self) -> usize {
        self.nodes.map_or(LARGEST_TABLE_MIB, |nodes| nodes.div_ceil(NODES_PER_MIB).clamp(1, LARGEST_TABLE_MIB)) as usize
    }
}

/// An engine's options and its limit for each move.
#[derive(Clone)]
pub(crate) struct Contestant {
    options: Options,
    given: Vec<(String, String)>,
    limit: SearchLimit,
}

impl Contestant {
    pub fn new(given: &[(String, String)], limit: SearchLimit) -> Result<Contestant> {
        let mut options = Options::new(&System);
        options.set("Hash", &limit.table_mib().to_string())?;
        for (name, value) in given {
            for warning in options.set(name, value)? {
                log::warn!("{warning}");
            }
        }
        Ok(Contestant { options, given: given.to_vec(), limit })
    }

    /// For a run's manifest, beside its coefficients.
    pub fn settings(&self) -> serde_json::Value {
        serde_json::json!({"limit": self.limit, "options": options_in_effect(&self.given)})
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The same limit under other options, which [`Contestant::given`] then no longer describes.
    pub fn with_options(self, change: impl FnOnce(&Options) -> Options) -> Contestant {
        Contestant { options: change(&self.options), ..self }
    }

    /// The options as the user gave them.
    pub fn given(&self) -> &[(String, String)] {
        &self.given
    }

    pub fn limit(&self) -> SearchLimit {
        self.limit
    }
}

/// An engine that a thread reuses from game to game, to save allocating a transposition table.
#[derive(Default)]
pub(crate) struct Seat {
    engine: Option<Engine>,
    /// The nodes that have been searched from this seat.
    pub(super) nodes: u64,
    /// Those that have been logged, so that they are not repeated at every move.
    warnings: FxHashSet<String>,
}

impl Seat {
    /// Starts a new game with a contestant's options and an empty table.
    pub(super) fn take(&mut self, contestant: &Contestant) -> Searcher<'_> {
        let engine = self.engine.get_or_insert_with(|| Engine::new(contestant.options.clone()));
        engine.setup.restart(contestant.options.clone());
        Searcher { engine, limits: contestant.limit.limits(), nodes: &mut self.nodes, warnings: &mut self.warnings }
    }
}

pub(super) struct Searcher<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    nodes: &'a mut u64,
    warnings: &'a mut FxHashSet<String>,
}

impl Searcher<'_> {
    /// Its move in a game that is not over.
    pub fn think(&mut self, game: &Game) -> Result<Ply> {
        self.engine.setup.set_game(game.clone());
        let signals = Signals::new(&System, StopHandle::default());
        let report = self.engine.think_silently(&self.limits, &signals, &mut |event| {
            // The engine works around a problem, such as tables for another variant.
            let warning = match event {
                Event::Problem(problem) => problem.to_string(),
                Event::Warning(warning) => warning,
                _ => return,
            };
            if self.warnings.insert(warning.clone()) {
                log::warn!("{warning}");
            }
        });
        *self.nodes += report.nodes;
        let best = report.best_move().ok_or_else(|| anyhow!("the search found no move in {}", game.position()))?;
        Ok(Ply {
            played: best,
            best: Some(best),
            score: report.lines.first().map(|line| line.score),
            depth: report.depth,
        })
    }
}
