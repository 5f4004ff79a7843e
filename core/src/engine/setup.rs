//! What the engine is asked about: a game, under some options.

use super::{EngineError, Memory, Options, Personality};
use crate::plan::Preferences;
use crate::rules::{Game, Position, Variant};

/// Cheap to clone, so that a search in the background can keep the one that it began with.
#[derive(Clone)]
pub struct Setup {
    options: Options,
    game: Game,
    /// Counts the new games, each of which clears the transposition table.
    pub(super) generation: u64,
    /// Where searches leave their opinions. Clones share it, so a question on any thread follows them.
    pub memory: Memory,
}

impl Setup {
    /// The start of a game.
    pub fn new(options: Options) -> Setup {
        Setup { game: Game::new(Position::start(options.variant())), options, generation: 0, memory: Memory::default() }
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

    /// All but the game that a search's result depends on.
    pub(super) fn options_key(&self) -> (u64, u64, Personality) {
        (self.generation, self.options.revision, self.options.personality)
    }

    /// The same style, for one line that is searched on one thread at full strength, and as a fresh process would.
    pub(super) fn at_full_strength(&self) -> Setup {
        let mut setup = Setup { memory: Memory::default(), ..self.clone() };
        let preferences = Preferences { planner_only: false, ..self.options.preferences() };
        setup.options.personality = Personality { preferences, ..Personality::default() };
        (setup.options.multipv, setup.options.threads, setup.options.own_book) = (1, 1, false);
        setup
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
