//! One game of a contestant against itself, which is a function of its seed and its number.
//!
//! Unlike a refereed game, one table serves both sides, and a random move still gets its search.

use anyhow::Result;
use dualchess_core::rules::{Game, Move, Operation, Position, Variant};
use fastrand::Rng;

use super::{Contestant, PlayedGame, Ply, Seat};
use crate::arena::adjudication::{Resign, Scores};
use crate::arena::openings::{pick, rng_for};

#[derive(Clone)]
pub(crate) struct Selfplay {
    pub contestant: Contestant,
    pub variant: Variant,
    pub seed: u64,
    /// Every game opens with so many random plies.
    pub random_plies: u32,
    /// Whether half of the games open with one more, so that either side may search first.
    pub extra_ply: bool,
    /// The share of later moves that are searched, but then played at random.
    pub random_share: f64,
    /// A game is drawn after so many moves of each side.
    pub max_moves: u32,
    pub resign: Option<Resign>,
}

impl Selfplay {
    pub const RANDOM_PLIES: u32 = 8;
    pub const MAX_MOVES: u32 = 300;

    pub fn new(contestant: Contestant, variant: Variant, seed: u64) -> Selfplay {
        let (random_plies, max_moves) = (Selfplay::RANDOM_PLIES, Selfplay::MAX_MOVES);
        Selfplay {
            contestant,
            variant,
            seed,
            random_plies,
            extra_ply: true,
            random_share: 0.0,
            max_moves,
            resign: None,
        }
    }

    pub fn play(&self, seat: &mut Seat, number: u64) -> Result<PlayedGame> {
        let mut rng = rng_for(self.seed, number);
        let opening = self.random_plies as usize + usize::from(self.extra_ply && self.random_plies > 0 && rng.bool());
        let mut player = seat.take(&self.contestant)?;
        let (mut game, mut plies, mut scores) =
            (Game::new(Position::start(self.variant)), Vec::new(), Scores::default());
        let winner = loop {
            let side = game.position().side_to_move();
            if let Some(outcome) = game.outcome() {
                break outcome.winner();
            } else if self.resign.is_some_and(|rule| scores.resigns(!side, rule)) {
                break Some(side);
            } else if plies.len() / 2 >= self.max_moves as usize {
                break None;
            }
            let in_opening = plies.len() < opening;
            let by_chance = in_opening || rng.f64() < self.random_share;
            let ply = match by_chance.then(|| random_move(game.position(), &mut rng)).flatten() {
                Some(played) if in_opening => Ply { played, best: None, score: None, depth: 0 },
                Some(played) => Ply { played, ..player.think(&game)? },
                None => player.think(&game)?,
            };
            scores.push(side, ply.note().score);
            game.push(ply.played);
            plies.push(ply);
        };
        Ok(PlayedGame { seed: self.seed, number, start: *game.start(), plies, winner })
    }
}

/// Any move but one that only eats own towers, which would settle most games before they begin.
fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| mv.operation() != Operation::Eat || position.taken_by(mv).any());
    pick(moves, rng)
}
