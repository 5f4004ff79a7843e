//! Positions and moves as the page sends and draws them. The page has no rules of its own.

mod choices;

use anyhow::{Result, ensure};
use dualchess_core::rules::notation::Waypoint;
use dualchess_core::rules::{Game, Move, Outcome, Position, Side, Spelling, Variant};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub(super) use choices::{choices, offers};

/// The longest game, and the most moves in a tree of variations.
pub(super) const MOST_PLIES: usize = 10_000;

#[derive(Deserialize)]
pub struct GameText {
    variant: Variant,
    /// `startpos` or a FEN, then perhaps `moves …`.
    position: String,
}

impl GameText {
    pub fn game(&self) -> Result<Game> {
        let game = Game::parse(&self.position, self.variant)?;
        ensure!(game.moves().len() <= MOST_PLIES, "The board takes games of at most {MOST_PLIES} plies.");
        Ok(game)
    }
}

/// A move with all that is needed to show it.
#[derive(Clone, Serialize)]
pub struct Ply {
    r#move: String,
    /// Of the traveller, of each part, or of the child.
    mass: u8,
    route: Vec<Waypoint>,
    /// The position afterwards.
    fen: String,
}

impl Ply {
    pub fn new(position: &Position, mv: Move) -> Ply {
        let draft = position.draft(mv);
        Ply {
            r#move: draft.spell(Spelling::Marked),
            mass: position.moving_mass(mv),
            route: draft.route(position),
            fen: position.after(mv).to_string(),
        }
    }

    pub fn line(position: &Position, moves: &[Move]) -> Vec<Ply> {
        position.along(moves).map(|(position, mv)| Ply::new(&position, mv)).collect()
    }
}

/// How a game has ended, by the rules or otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub text: String,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        Ending { winner: outcome.winner(), text: outcome.to_string() }
    }
}

pub(super) fn replay(game: &Game) -> Value {
    let (start, variant) = (game.start(), game.start().variant());
    let rules: Map<_, _> = variant.parameters().map(|(name, value)| (name.into(), value.into())).collect();
    json!({ "variant": variant, "rules": rules, "fen": start.to_string(), "plies": Ply::line(start, game.moves()) })
}
