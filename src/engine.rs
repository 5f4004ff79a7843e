//! The engine of the public library: the core's, on a thread of its own.

use std::time::Duration;

use dualchess_core::engine::{Adviser, Analysis, EngineError, Event, Job, Mode, Options, Scheduler, Setup};
use dualchess_core::explain::{Comparison, Explanation};
use dualchess_core::rules::{Game, Move, MoveError, Variant};
use dualchess_core::search::{Limits, Report, Signals, StopHandle};

use crate::machine::{Background, System};

/// Plays and analyses dual chess.
///
/// Searches run on the engine's own thread, one after another. Each keeps the game and the options
/// with which it was started. Dropping the engine stops them.
pub struct Engine {
    setup: Setup,
    background: Background,
}

impl Engine {
    /// An engine with the default options, at the start of a standard game.
    pub fn new() -> Engine {
        Engine { setup: Setup::new(Options::new(&System)), background: Background::new() }
    }

    /// Sets any option of the protocol, such as `Hash` or `MultiPV`, and returns any warnings.
    /// A refused value changes nothing. A change of rules starts a new game.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<String>, EngineError> {
        self.setup.set_option(name, value)
    }

    /// The rules that the options `UCI_Variant` and `Rules` have chosen.
    pub fn variant(&self) -> Variant {
        self.setup.variant()
    }

    /// The game whose last position is searched.
    pub fn game(&self) -> &Game {
        self.setup.game()
    }

    /// Sets the game, which may be of any variant.
    pub fn set_game(&mut self, game: Game) {
        self.setup.set_game(game);
    }

    /// Returns to the start position, and forgets what earlier searches have learnt.
    pub fn new_game(&mut self) {
        self.setup.new_game();
    }

    /// Searches until one of the limits is reached. With none it may take for ever.
    pub fn search(&mut self, limits: &Limits) -> Result<Report, EngineError> {
        let (sender, results) = crossbeam::channel::unbounded();
        self.start(limits.clone(), Mode::Play, move |event| {
            let result = match event {
                Event::Warning(warning) => return log::warn!("{warning}"),
                Event::Problem(error) => Err(error),
                Event::Finished(report) => Ok(report),
                _ => return,
            };
            // Only the first result is awaited.
            let _ = sender.send(result);
        });
        let result = results.recv().unwrap_or_else(|_| Err(EngineError::new("the search's thread has failed")));
        self.stop();
        self.wait();
        result
    }

    /// Searches like [`Engine::search`], and works out all else that can be said of the position.
    pub fn analyse(&mut self, limits: &Limits) -> Result<Analysis, EngineError> {
        self.search(limits)?;
        Ok(Adviser::new(&self.setup, &StopHandle::default()).analysis())
    }

    /// The reasons for and against a move. They follow the last search of this position, or else a short one.
    pub fn explain(&self, mv: Move) -> Result<Explanation, MoveError> {
        self.game().clone().play(mv)?;
        Ok(Adviser::new(&self.setup, &StopHandle::default()).explain(mv))
    }

    /// Says what tells two moves apart, in agreement with [`Engine::explain`].
    pub fn compare(&self, one: Move, other: Move) -> Result<Comparison, MoveError> {
        [one, other].into_iter().try_for_each(|mv| self.game().clone().play(mv))?;
        Ok(Adviser::new(&self.setup, &StopHandle::default()).compare([one, other]))
    }

    /// Starts a search and returns at once. An earlier search is stopped if it would not end by
    /// itself; otherwise this one takes its turn after it.
    pub fn start(&mut self, limits: Limits, mode: Mode, on_event: impl FnMut(Event) + Send + 'static) {
        self.background.submit(Job::search(self.setup.clone(), limits, mode, on_event));
    }

    /// Tells every search to finish now. Each still reports its result.
    pub fn stop(&self) {
        self.background.signal(Signals::stop);
    }

    /// The move that was pondered on has been played: the search now runs on the engine's own time.
    pub fn ponderhit(&self) {
        self.background.signal(Signals::ponderhit);
    }

    /// Blocks until every search has reported its result. One that would not end by itself is stopped.
    pub fn wait(&mut self) {
        self.background.stop_endless();
        self.background.wait(Duration::MAX);
    }

    /// Allocates and clears the table now, unless a search is running, so that the next one need
    /// not spend its time on that.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        self.background.prepare(&self.setup)
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}
