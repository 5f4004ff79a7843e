//! Rates a puzzle by setting it to each of the engine's levels.

use anyhow::Result;
use dualchess_core::engine::{Engine, level_elo};
use dualchess_core::rules::{Game, Move};
use dualchess_core::search::{Limits, StopHandle};
use dualchess_core::solve::shortest_win;
use rustc_hash::FxHashMap;

use super::{Kind, Puzzle};
use crate::data::{Contestant, SearchLimit};

/// Those below full strength.
const LEVELS: u8 = 9;
/// From one level's rating to the next.
const STEP: u32 = (level_elo(2) - level_elo(1)) as u32;
/// Each level tries with so many seeds.
const TRIES: u32 = 10;
/// From this level on nothing is left to chance, so one try stands for all.
const STEADY_LEVEL: u8 = 7;
/// A level has a lower limit of its own.
const NODES: u64 = 1_000_000;

impl Puzzle {
    /// Its rating is that of a level which would solve it in half of its tries. The Spearman-Kärber estimate
    /// of that is half a step under level 1, and a step for each level's share of failures.
    pub(super) fn rated(self, proof_nodes: u64) -> Result<Puzzle> {
        let options = Contestant::new(&[], SearchLimit::nodes(0))?.options().clone();
        let engine = Engine::one_of_many(options);
        let mut trial = Trial { puzzle: &self, engine, proof_nodes, wins: FxHashMap::default() };
        let (mut failures, mut failures_below) = (0, TRIES);
        for level in 1..=LEVELS {
            let seeds = if level < STEADY_LEVEL { TRIES } else { 1 };
            let failed = (0..seeds).map(|seed| Ok(u32::from(!trial.solves(level, seed)?))).sum::<Result<u32>>()?;
            let failed = failed * TRIES / seeds;
            // The costly levels are spared once two in a row have never failed.
            if failed + failures_below == 0 {
                break;
            }
            (failures, failures_below) = (failures + failed, failed);
        }
        Ok(Puzzle { rating: level_elo(1) as u32 - STEP / 2 + STEP * failures / TRIES, ..self })
    }
}

struct Trial<'a> {
    puzzle: &'a Puzzle,
    engine: Engine,
    proof_nodes: u64,
    /// Whether a move other than the solution's wins in time, by the number of moves before it.
    wins: FxHashMap<(usize, Move), bool>,
}

impl Trial<'_> {
    /// Whether the level finds a right move at each of the solution's turns.
    fn solves(&mut self, level: u8, seed: u32) -> Result<bool> {
        let mut game = Game::new(self.puzzle.position);
        self.engine.setup.set_option("Level", &level.to_string())?;
        self.engine.setup.set_option("Seed", &(seed + 1).to_string())?;
        self.engine.setup.new_game();
        for (done, turn) in self.puzzle.line.chunks(2).take(self.puzzle.moves).enumerate() {
            self.engine.setup.set_game(game.clone());
            let chosen = self.engine.search(&Limits::nodes(NODES), &StopHandle::default())?.best_move();
            if !chosen.is_some_and(|mv| mv == turn[0] || self.also_wins(&game, done, mv)) {
                return Ok(false);
            }
            turn.iter().for_each(|&mv| game.push(mv));
        }
        Ok(true)
    }

    /// Of a win, only the first move is the only one.
    fn also_wins(&mut self, game: &Game, done: usize, mv: Move) -> bool {
        let (left, most) = ((self.puzzle.moves - done) as u32, self.proof_nodes);
        let prove = || shortest_win(game, left, Some(&[mv]), None, &|nodes| nodes > most).line.is_some();
        self.puzzle.kind == Kind::Win && done > 0 && *self.wins.entry((done, mv)).or_insert_with(prove)
    }
}
