//! An engine in this process: its settings, and the memory that it searches with.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

use super::Ply;
use crate::coefficients::{Coefficients, Id};
use crate::engine::{Engine, Options};
use crate::rules::Game;
use crate::search::{Limits, Searcher, Settings, Signals};

/// The options that choose the rules or the evaluation. Any other needs the whole engine.
const PLAIN_OPTIONS: [&str; 6] = ["Coefficients", "Set", "Evaluation", "EvalFile", "UCI_Variant", "Rules"];
/// The table is cleared for every game, so it is no larger than a few searches fill.
const NODES_PER_MIB: u64 = 16_000;
const LARGEST_TABLE_MIB: u64 = 16;

/// How long each move is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Effort {
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub movetime: Option<u64>,
}

impl Effort {
    pub fn nodes(nodes: u64) -> Effort {
        Effort { nodes: Some(nodes), ..Effort::default() }
    }

    fn limits(self) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis);
        Limits { nodes: self.nodes, depth: self.depth, movetime, ..Limits::default() }
    }

    fn table_mib(self) -> usize {
        self.nodes.map_or(LARGEST_TABLE_MIB, |nodes| nodes.div_ceil(NODES_PER_MIB).clamp(1, LARGEST_TABLE_MIB)) as usize
    }
}

/// One way to play. It is the bare search, unless an option such as `Level` calls for the whole engine.
#[derive(Clone)]
pub(crate) struct Contestant {
    options: Options,
    /// The options as they were given, less those that set coefficients.
    given: Vec<(String, String)>,
    effort: Effort,
}

impl Contestant {
    pub fn new(given: &[(String, String)], effort: Effort) -> Result<Contestant> {
        let mut options = Options::default();
        for (name, value) in given {
            for warning in options.set(name, value)? {
                log::warn!("{warning}");
            }
        }
        let given = given.iter().filter(|(name, _)| !is_among(name, &["Coefficients", "Set"])).cloned().collect();
        Ok(Contestant { options, given, effort })
    }

    /// The same contestant with other coefficients.
    pub fn with(&self, coefficients: &Coefficients) -> Result<Contestant> {
        let mut changed = self.clone();
        changed.options.set("Set", &Contestant::pairs(coefficients))?;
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

    pub fn effort(&self) -> Effort {
        self.effort
    }

    pub fn coefficients(&self) -> &Coefficients {
        self.options.evaluator().coefficients()
    }

    /// All that decides its play, for a run's manifest. Files count by their contents, not their paths.
    pub fn identity(&self) -> Result<serde_json::Value> {
        let mut options = std::collections::BTreeMap::new();
        for (name, value) in &self.given {
            let is_file = is_among(name, &["EvalFile"]) && std::path::Path::new(value).is_file();
            let contents = is_file.then(|| std::fs::read(value).with_context(|| format!("cannot read {value}")));
            let checksum = contents.transpose()?.map(|bytes| format!("CRC-32 {:08x}", crc32fast::hash(&bytes)));
            options.insert(name.to_lowercase(), checksum.unwrap_or_else(|| value.clone()));
        }
        let coefficients: serde_json::Map<_, _> =
            Id::all().map(|id| (id.declaration().name.clone(), self.coefficients()[id].into())).collect();
        Ok(serde_json::json!({"limit": self.effort, "options": options, "coefficients": coefficients}))
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Where a contestant sits. A thread keeps its seats from game to game, to save setting up a table.
#[derive(Default)]
pub(crate) struct Seat {
    /// With the size of its table in MiB.
    searcher: Option<(Searcher, usize)>,
    /// The nodes that have been searched from this seat.
    pub(super) nodes: u64,
}

impl Seat {
    /// Seats a contestant for one game, with nothing left of earlier ones.
    pub(super) fn take(&mut self, contestant: &Contestant) -> Result<Player<'_>> {
        let (limits, nodes) = (contestant.effort.limits(), &mut self.nodes);
        if !contestant.given.iter().all(|(name, _)| is_among(name, &PLAIN_OPTIONS)) {
            return Ok(Player {
                mind: Mind::Engine(Box::new(Engine::with_options(contestant.options.clone()))),
                limits,
                nodes,
            });
        }
        let (searcher, mib) = self.searcher.get_or_insert_with(|| (Searcher::new(), 0));
        if *mib != contestant.effort.table_mib() {
            searcher.resize(contestant.effort.table_mib())?;
            *mib = contestant.effort.table_mib();
        }
        searcher.clear();
        let settings = Settings::new(Arc::clone(contestant.options.evaluator()));
        Ok(Player { mind: Mind::Search(searcher, settings), limits, nodes })
    }
}

pub(super) struct Player<'a> {
    mind: Mind<'a>,
    limits: Limits,
    nodes: &'a mut u64,
}

enum Mind<'a> {
    Search(&'a mut Searcher, Settings),
    Engine(Box<Engine>),
}

impl Player<'_> {
    /// Its move in a game that is not over.
    pub fn think(&mut self, game: &Game) -> Result<Ply> {
        let report = match &mut self.mind {
            Mind::Search(searcher, settings) => {
                searcher.search(game, &self.limits, settings, &Signals::new(false), &mut |_| ())
            }
            Mind::Engine(engine) => {
                engine.set_game(game.clone());
                engine.search(&self.limits)?
            }
        };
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
