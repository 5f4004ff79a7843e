//! What is kept of one game.

use dualchess_core::rules::movegen::birth;
use dualchess_core::rules::{Operation, Side};

use super::values::{Imbalance, imbalance};
use crate::data::PlayedGame;

pub(super) struct GameStats {
    /// White's: 1, 0.5 or 0.
    pub score: f64,
    /// Whether it was adjudicated a draw at the move limit.
    pub is_cut_short: bool,
    /// For each ply, the number of legal moves.
    pub choices: Vec<f64>,
    /// For each ply, its operation if the engine chose it.
    pub operations: Vec<Option<Operation>>,
    /// The ply that made the first centre.
    pub first_centre: Option<usize>,
    /// The material of its quiet positions.
    pub imbalances: Vec<Imbalance>,
}

impl GameStats {
    pub fn new(game: &PlayedGame) -> GameStats {
        let has_centre = |position: dualchess_core::rules::Position| {
            Side::BOTH.into_iter().any(|side| birth::centres(position.board(), side).any())
        };
        GameStats {
            score: game.winner.map_or(0.5, |winner| f64::from(winner == Side::White)),
            is_cut_short: game.game().outcome().is_none(),
            choices: game.replay().map(|(position, _)| position.perft(1) as f64).collect(),
            operations: game.plies.iter().map(|ply| ply.best.map(|_| ply.played.operation())).collect(),
            first_centre: game.replay().position(|(position, ply)| has_centre(position.after(ply.played))),
            imbalances: game
                .samples()
                .filter(|sample| sample.is_quiet())
                .map(|sample| imbalance(&sample.position))
                .collect(),
        }
    }

    pub fn plies(&self) -> usize {
        self.choices.len()
    }
}
