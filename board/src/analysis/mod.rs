//! What the analysis board, the coach and the puzzles ask for. Scores and chances are White's.

mod book;
mod coach;
mod encodings;
mod insight;
mod judged;
mod library;
mod lines;
mod pgn;
mod puzzles;
mod review;
mod tree;

use std::sync::Arc;

use anyhow::Result;
use dualchess_core::engine::{Adviser, Engine, Memory};
use dualchess_core::explain::Chances;
use dualchess_core::rules::{Game, Side};
use dualchess_core::search::{Score, StopHandle};
use serde::Serialize;
use tokio::sync::{Mutex, Semaphore};

pub(super) use coach::takes;
pub(super) use library::Library;
pub(super) use pgn::{export, import};
pub(super) use puzzles::puzzles;
pub(super) use review::ReviewTerms;
pub(super) use tree::{Edit, GameTree, VERSION};

use super::engines::{EngineList, OwnEngine, Player};

/// One page's engines.
pub(super) struct AnalysisSession {
    engines: Arc<EngineList>,
    /// Searches for the best lines. It is whichever engine the page chose last.
    analyst: Mutex<Option<Player>>,
    /// Ours, for hints, insight and proofs.
    advisor: OwnEngine,
    /// The opinions that both of them form, and that every panel shows.
    memory: Memory,
    /// A page has one review running at a time.
    worker: Arc<Semaphore>,
}

impl AnalysisSession {
    pub fn new(engines: &Arc<EngineList>) -> AnalysisSession {
        let (analyst, advisor) = (Mutex::new(None), engines.own());
        let (memory, worker) = (Memory::default(), Arc::new(Semaphore::new(1)));
        AnalysisSession { engines: engines.clone(), analyst, advisor, memory, worker }
    }

    /// Runs a job on one of our engines, which shares the page's opinions.
    async fn run_on<T: Send + 'static>(
        &self,
        engine: &OwnEngine,
        game: &Game,
        job: impl FnOnce(&mut Engine, &StopHandle) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let memory = self.memory.clone();
        let shared = move |engine: &mut Engine, stop: &StopHandle| {
            engine.setup.memory = memory;
            job(engine, stop)
        };
        engine.run(game, shared).await
    }

    async fn advise<T: Send + 'static>(
        &self,
        game: &Game,
        ask: impl FnOnce(&mut Adviser) -> T + Send + 'static,
    ) -> Result<T> {
        self.run_on(&self.advisor, game, |engine, stop| Ok(ask(&mut Adviser::thorough(&engine.setup, stop)))).await
    }
}

#[derive(Serialize)]
struct Evaluation {
    score: Score,
    /// The expected result, from 0 to 1.
    chances: f64,
}

impl Evaluation {
    /// White's, from one side's.
    fn new(side: Side, score: Score, chances: Chances) -> Evaluation {
        let score = for_white(side, score);
        Evaluation { score, chances: if side == Side::White { chances } else { chances.opposite() }.expected() }
    }
}

/// Turns one side's score into White's, or White's into that side's.
fn for_white(side: Side, score: Score) -> Score {
    match score {
        Score::Cp(score) => Score::Cp(side.sign() * score),
        Score::Mate(moves) => Score::Mate(side.sign() * moves),
    }
}
