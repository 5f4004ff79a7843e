//! An engine in this process: its settings, and the memory that it searches with.

use std::time::Duration;

use anyhow::{Result, anyhow};
use dualchess_core::coefficients::{Coefficients, Id};
use dualchess_core::engine::{Declaration, Engine, Event, Options};
use dualchess_core::rules::{Game, Variant};
use dualchess_core::search::{Limits, Signals, StopHandle};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Ply;
use crate::machine::System;

/// The table is cleared for every game, so it is no larger than a few searches fill.
const NODES_PER_MIB: u64 = 16_000;
const LARGEST_TABLE_MIB: u64 = 16;

/// How long each move is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SearchLimit {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub movetime: Option<u64>,
}

impl SearchLimit {
    pub fn nodes(nodes: u64) -> SearchLimit {
        SearchLimit { nodes: Some(nodes), ..SearchLimit::default() }
    }

    /// About so many times the work.
    pub fn times(self, factor: u32) -> SearchLimit {
        let scaled = |amount: u64| amount.saturating_mul(factor.into());
        let depth = self.depth.map(|depth| depth.saturating_add(factor.ilog2()));
        SearchLimit { nodes: self.nodes.map(scaled), depth, movetime: self.movetime.map(scaled) }
    }

    fn limits(self) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis);
        Limits::first_of(self.depth, self.nodes, movetime)
    }

    fn table_mib(self) -> usize {
        self.nodes.map_or(LARGEST_TABLE_MIB, |nodes| nodes.div_ceil(NODES_PER_MIB).clamp(1, LARGEST_TABLE_MIB)) as usize
    }
}

/// An engine's options and its limit for each move.
#[derive(Clone)]
pub(crate) struct Contestant {
    options: Options,
    /// The options as they were given, less those that set coefficients.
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
        let given = given.iter().filter(|(name, _)| !is_among(name, &["Coefficients", "Set"])).cloned().collect();
        Ok(Contestant { options, given, limit })
    }

    /// The same contestant with other coefficients, which evaluate unless `Evaluation` asks for a network.
    pub fn with(&self, coefficients: &Coefficients) -> Result<Contestant> {
        self.with_pairs(&Contestant::pairs(coefficients))
    }

    /// The same for coefficients as `name=value` pairs.
    pub fn with_pairs(&self, pairs: &str) -> Result<Contestant> {
        let mut changed = self.clone();
        changed.options.set("Set", pairs)?;
        // Saying so spares the user a warning, at every game, that the network is off.
        if changed.options.evaluator().network().is_none() {
            changed.options.set("Evaluation", "coefficients")?;
        }
        Ok(changed)
    }

    /// The value of the option `Set` that sets every coefficient.
    pub fn pairs(coefficients: &Coefficients) -> String {
        Id::all().map(|id| format!("{}={}", id.declaration().name, coefficients[id])).collect::<Vec<_>>().join(",")
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The options that were given, less those that set coefficients.
    pub fn given(&self) -> &[(String, String)] {
        &self.given
    }

    /// The same, less these as well.
    pub fn given_but(&self, names: &[&str]) -> Vec<(String, String)> {
        self.given.iter().filter(|(name, _)| !is_among(name, names)).cloned().collect()
    }

    pub fn limit(&self) -> SearchLimit {
        self.limit
    }

    pub fn has_network(&self, variant: &Variant) -> bool {
        self.options.evaluator().network_for(variant).is_some()
    }

    pub fn coefficients(&self) -> &Coefficients {
        self.options.evaluator().coefficients()
    }
}

pub(super) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| Declaration::find(name).is_ok_and(|option| option.name == *known))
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
    pub(super) fn take(&mut self, contestant: &Contestant) -> Player<'_> {
        let engine = self.engine.get_or_insert_with(|| Engine::new(contestant.options.clone()));
        engine.setup.restart(contestant.options.clone());
        Player { engine, limits: contestant.limit.limits(), nodes: &mut self.nodes, warnings: &mut self.warnings }
    }
}

pub(super) struct Player<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    nodes: &'a mut u64,
    warnings: &'a mut FxHashSet<String>,
}

impl Player<'_> {
    /// Its move in a game that is not over.
    pub fn think(&mut self, game: &Game) -> Result<Ply> {
        self.engine.setup.set_game(game.clone());
        let signals = Signals::new(&System, StopHandle::default());
        let report = self.engine.think_silently(&self.limits, &signals, &mut |event| {
            // The engine works around a problem, such as a network that does not fit the variant.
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
