//! Positions and moves as the page sends and draws them. The page has no rules and no notation of its own.

mod choices;
mod ending;
mod examples;
mod words;

use anyhow::{Result, ensure};
use dualchess_core::rules::notation::Waypoint;
use dualchess_core::rules::{Game, Move, Position, Side, Spelling, Variant};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

pub(super) use choices::{choices, offers, refusal};
pub(super) use ending::{Ending, quiet_warning};
pub(super) use examples::examples;
pub(super) use words::{Voice, sentence};

/// The longest game, and the most moves in a tree of variations.
pub(super) const MOST_PLIES: usize = 10_000;

/// A game as a request names it, and how its moves are to be told.
#[derive(Deserialize)]
pub struct GameText {
    pub variant: Variant,
    /// `startpos` or a FEN, then perhaps `moves …`.
    position: String,
    /// The side that the user plays.
    you: Option<Side>,
    /// Whether the move is a suggestion.
    #[serde(default)]
    advice: bool,
}

impl GameText {
    pub fn game(&self) -> Result<Game> {
        let game = Game::parse(&self.position, self.variant)?;
        ensure!(game.moves().len() <= MOST_PLIES, "The board takes games of at most {MOST_PLIES} plies.");
        Ok(game)
    }

    pub fn voice(&self) -> Voice {
        if self.advice { Voice::Advice } else { Voice::Report(self.you) }
    }
}

/// A move with all that is needed to show it.
#[derive(Clone, Serialize)]
pub struct Ply {
    r#move: String,
    letter: char,
    side: Side,
    number: u32,
    words: String,
    /// Of the traveller, of each part, or of the child.
    mass: u8,
    route: Vec<Waypoint>,
    /// The position afterwards.
    fen: String,
}

impl Ply {
    pub fn new(position: &Position, mv: Move, voice: Voice) -> Ply {
        let draft = position.draft(mv);
        Ply {
            r#move: draft.spell(Spelling::Marked),
            letter: mv.operation().letter(),
            side: position.side_to_move(),
            number: position.move_number(),
            words: sentence(position, mv, voice),
            mass: position.moving_mass(mv),
            route: draft.route(position),
            fen: position.after(mv).to_string(),
        }
    }

    pub fn line(position: &Position, moves: &[Move], voice: Voice) -> Vec<Ply> {
        position.along(moves).map(|(position, mv)| Ply::new(&position, mv, voice)).collect()
    }
}

pub(super) fn replay(game: &Game) -> Value {
    let (start, variant) = (game.start(), game.start().variant());
    let rules: Map<_, _> = variant.parameters().map(|(name, value)| (name.into(), value.into())).collect();
    let plies = Ply::line(start, game.moves(), Voice::Report(None));
    json!({ "variant": variant, "rules": rules, "fen": start.to_string(), "plies": plies })
}
