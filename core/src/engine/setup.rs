//! What the engine is asked about: a game, under some options.

use super::{EngineError, Options};
use crate::rules::{Game, Position, Variant};

/// Cheap to clone, so that a search in the background can keep the one that it began with.
#[derive(Clone)]
pub struct Setup {
    options: Options,
    game: Game,
    /// Counts the new games, each of which clears the transposition table.
    pub(super) generation: u64,
}

impl Setup {
    /// The start of a game.
    pub fn new(options: Options) -> Setup {
        Setup { game: Game::new(Position::start(options.variant())), options, generation: 0 }
    }

    /// Starts a new game under other options.
    pub fn restart(&mut self, options: Options) {
        self.options = options;
        self.new_game();
    }

    /// Returns any warnings. A refused value changes nothing. A change of rules starts a new game.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<String>, EngineError> {
        let variant = self.variant();
        let warnings = self.options.set(name, value)?;
        if self.variant() != variant {
            self.new_game();
        }
        Ok(warnings)
    }

    /// Whether a search of the one says anything of the other.
    pub(crate) fn is_same_question(&self, other: &Setup) -> bool {
        let key = |setup: &Setup| (setup.generation, setup.options.revision, setup.options.personality);
        self.game == other.game && key(self) == key(other)
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The rules that the options have chosen. The game may be of others.
    pub fn variant(&self) -> Variant {
        self.options.variant()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Returns to the start position. The next search will know nothing of earlier ones.
    pub fn new_game(&mut self) {
        self.set_new_game(Game::new(Position::start(self.variant())));
    }

    /// Sets a game whose search will know nothing of earlier ones.
    pub fn set_new_game(&mut self, game: Game) {
        self.game = game;
        self.generation += 1;
    }
}
