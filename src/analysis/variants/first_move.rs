//! What the first move is worth: White's score from the start and after the swap, at several strengths.
//!
//! These games have no random moves, which would hide it. They differ because each move gets a random number of nodes.

use anyhow::{Context, Result, bail};
use dualchess_core::engine::Engine;
use dualchess_core::record::pgn::Note;
use dualchess_core::rules::{Game, Move, Position, Side, Variant};
use dualchess_core::search::{Limits, Line, Signals, StopHandle};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::estimate::Estimate;
use crate::arena::adjudication::Resign;
use crate::arena::openings::rng_for;
use crate::arena::played::{Ending, FaultKind, Played};
use crate::arena::referee::{Conditions, Referee};
use crate::data::{Contestant, Selfplay};
use crate::machine::System;
use crate::work::Workers;
use dualchess_core::clock::Clocks;

/// The offer is searched once for all games, with this many times the nodes of the strongest.
const OFFER_EFFORT: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Opening {
    Plain,
    Swap,
}

/// Some games of one opening at one strength.
pub(crate) struct Trial {
    pub opening: Opening,
    pub contestant: Contestant,
    /// A move's nodes, on average.
    pub nodes: u64,
    pub games: u64,
}

#[derive(Serialize)]
pub(crate) struct TrialResult {
    pub opening: Opening,
    pub nodes: u64,
    pub games: u64,
    pub different_games: usize,
    /// White's wins, draws and losses.
    pub results: [u64; 3],
    pub white_score: Estimate,
}

#[derive(Default)]
pub(crate) struct FirstMove {
    /// The engine's offer, if a swap was tried: the most level move at each ply.
    pub offer: Vec<Move>,
    pub results: Vec<TrialResult>,
}

impl FirstMove {
    /// `on_game` follows each game.
    pub fn measure(
        trials: &[Trial],
        variant: Variant,
        offer_plies: usize,
        seed: u64,
        workers: Workers,
        on_game: impl Fn(),
    ) -> Result<FirstMove> {
        let start = Game::new(Position::start(variant));
        let strongest = trials.iter().filter(|trial| trial.opening == Opening::Swap).max_by_key(|trial| trial.nodes);
        let mut offered = start.clone();
        if let Some(trial) = strongest {
            let limits = Limits::nodes(trial.nodes.saturating_mul(OFFER_EFFORT)).balanced();
            let mut engine = Engine::new(trial.contestant.options().clone());
            while offered.moves().len() < offer_plies && offered.outcome().is_none() {
                offered.push(think(&mut engine, &offered, &limits)?.pv[0]);
            }
        }
        let run = |trial: &Trial| {
            trial.run(if trial.opening == Opening::Swap { &offered } else { &start }, seed, workers, &on_game)
        };
        Ok(FirstMove { offer: offered.moves().to_vec(), results: trials.iter().map(run).collect::<Result<_>>()? })
    }
}

impl Trial {
    fn run(&self, opening: &Game, seed: u64, workers: Workers, on_game: impl Fn()) -> Result<TrialResult> {
        let (mut scores, mut results, mut seen) = (Vec::new(), [0; 3], FxHashSet::default());
        let play = |(): &mut (), number| self.play(opening, rng_for(seed ^ self.nodes, number));
        workers.in_order(0..self.games, play, |played| {
            let Played { game, ending, .. } = played?;
            if let Ending::Forfeit(_, fault) = ending {
                bail!(fault.detail);
            }
            let half_points = ending.result().half_points(Side::White);
            scores.push(half_points as f64 / 2.0);
            results[2 - half_points] += 1;
            seen.insert(game.moves().to_vec());
            on_game();
            Ok(true)
        })?;
        let (&Trial { opening, nodes, games, .. }, white_score) = (self, Estimate::share(scores.into_iter()));
        Ok(TrialResult { opening, nodes, games, different_games: seen.len(), results, white_score })
    }

    fn play(&self, opening: &Game, mut rng: Rng) -> Result<Played> {
        let mut engine = Engine::new(self.contestant.options().clone());
        engine.setup.set_option("Seed", &rng.i32(0..).to_string())?;
        let resign = Some(Resign { two_sided: true, ..Resign::default() });
        let conditions = Conditions { resign, max_moves: Selfplay::MAX_MOVES, ..Conditions::default() };
        Ok(Referee::new(opening.clone(), &conditions, Clocks::default(), 0).play(|game, _| {
            let limits = Limits::nodes(self.nodes.div_ceil(2).saturating_add(rng.u64(..self.nodes)));
            let line = think(&mut engine, game, &limits).map_err(|error| FaultKind::Crash.because(error))?;
            Ok((line.pv[0], Some(Note::new(Some(line.score), None, None))))
        }))
    }
}

/// Warnings are left to the report's other games.
fn think(engine: &mut Engine, game: &Game, limits: &Limits) -> Result<Line> {
    engine.setup.set_game(game.clone());
    let report = engine.think(limits, &Signals::new(&System, StopHandle::default()), &mut drop);
    report.lines.into_iter().next().with_context(|| format!("the search found no move in {}", game.position()))
}
