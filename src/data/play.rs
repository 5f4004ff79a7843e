//! One game of a contestant against itself, which is a function of its seed and its number.
//!
//! Unlike in a match, one engine plays both sides, and a random move is still searched for its label.

use anyhow::{Result, bail};
use dualchess_core::eval::{Evaluator, Snapshot};
use dualchess_core::record::pgn::GameResult;
use dualchess_core::rules::movegen::generate_about;
use dualchess_core::rules::{Game, Move, Operation, Position, Variant};
use fastrand::Rng;

use super::{Contestant, PlayedGame, Ply, Seat};
use crate::arena::adjudication::{Draw, Resign};
use crate::arena::openings::{pick, rng_for};
use crate::arena::played::{Ending, FaultKind};
use crate::arena::referee::{Conditions, Referee};
use dualchess_core::clock::Clocks;

/// A plausible move is drawn from about so many, by the policy's logits over this temperature.
const LISTED: usize = 300;
const TEMPERATURE: f64 = 140.0;

#[derive(Clone)]
pub(crate) struct Selfplay {
    pub contestant: Contestant,
    pub variant: Variant,
    pub seed: u64,
    /// Every game opens with this many random plies.
    pub random_plies: u32,
    /// Whether half of the games open with one more, so that either side may search first.
    pub extra_ply: bool,
    /// The share of later moves that are searched, but then played at random.
    pub random_share: f64,
    /// The further share that is searched, but then drawn by the policy.
    pub varied_share: f64,
    /// A game is drawn after this many moves of each side.
    pub max_moves: u32,
    pub resign: Option<Resign>,
    pub draw: Option<Draw>,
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
            varied_share: 0.0,
            max_moves,
            resign: None,
            draw: None,
        }
    }

    pub fn play(&self, seat: &mut Seat, number: u64) -> Result<PlayedGame> {
        self.play_from(Position::start(self.variant), seat, number)
    }

    pub(super) fn play_from(&self, start: Position, seat: &mut Seat, number: u64) -> Result<PlayedGame> {
        let mut rng = rng_for(self.seed, number);
        let opening = self.random_plies as usize + usize::from(self.extra_ply && self.random_plies > 0 && rng.bool());
        let mut player = seat.take(&self.contestant);
        let Selfplay { resign, draw, max_moves, .. } = *self;
        let conditions = Conditions { resign, draw, max_moves, ..Conditions::default() };
        let (result, plies) = refereed(Game::new(start), &conditions, |game| {
            let in_opening = game.moves().len() < opening;
            let lot = if in_opening { f64::MIN } else { rng.f64() - self.random_share };
            let by_chance = match lot {
                ..0.0 => random_move(game.position(), &mut rng),
                _ if lot < self.varied_share => {
                    plausible_move(game.position(), self.contestant.options().evaluator(), &mut rng)
                }
                _ => None,
            };
            match by_chance {
                Some(played) if in_opening => Ok(Ply { played, best: None, score: None, depth: 0 }),
                Some(played) => Ok(Ply { played, ..player.think(game)? }),
                None => player.think(game),
            }
        })?;
        Ok(PlayedGame { seed: self.seed, number, start, plies, winner: result.winner() })
    }
}

/// A game without clocks, and its plies after the opening. An engine that fails in this process
/// is an error, not a loss.
pub(super) fn refereed(
    opening: Game,
    conditions: &Conditions,
    mut choose: impl FnMut(&Game) -> Result<Ply>,
) -> Result<(GameResult, Vec<Ply>)> {
    let mut plies = Vec::new();
    let played = Referee::new(opening, conditions, Clocks::default(), 0).play(|game, _| {
        let ply = choose(game).map_err(|error| FaultKind::Crash.because(error))?;
        plies.push(ply);
        Ok((ply.played, ply.best.map(|_| ply.note())))
    });
    match played.ending {
        Ending::Forfeit(_, fault) => bail!(fault.detail),
        ending => Ok((ending.result(), plies)),
    }
}

/// Any move but one that only eats own towers, which would settle most games before they begin.
fn random_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.retain(|&mv| mv.operation() != Operation::Eat || position.taken_by(mv).any());
    pick(moves, rng)
}

/// A move that a search might try: the likelier the policy finds it, the more often. Without a policy, a random one.
pub(super) fn plausible_move(position: &Position, evaluator: &Evaluator, rng: &mut Rng) -> Option<Move> {
    let (snapshot, mut moves, mut logits) = (Snapshot::new(position, evaluator), Vec::new(), Vec::new());
    let Some(policy) = snapshot.policy() else { return random_move(position, rng) };
    generate_about(position, LISTED, &mut moves);
    policy.logits(&moves, &mut logits);
    let best = logits.iter().copied().max()?;
    let weights: Vec<f64> = logits.iter().map(|&logit| libm::exp(f64::from(logit - best) / TEMPERATURE)).collect();
    let mut left = rng.f64() * weights.iter().sum::<f64>();
    let is_drawn = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(is_drawn).map(|place| moves[place])
}
