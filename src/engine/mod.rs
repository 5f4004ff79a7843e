//! The engine as one object: options, a game, and searches that report typed events.

mod choice;
mod control;
mod declarations;
mod event;
mod exact;

mod options;
mod perft;
mod thinker;
mod worker;

use std::time::Duration;

use choice::{Character, TOP_LEVEL};
pub(crate) use declarations::{DECLARATIONS, Declaration, Kind};
pub use event::{Event, Intention};
pub(crate) use options::Options;
pub(crate) use perft::{PERFT_DEPTH_LIMIT, divide};
use thinker::Setup;
use worker::Worker;

use crate::rules::{Game, Move, Position, Variant};
use crate::search::{Limits, Report};

/// Why the engine refused something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(String);

/// When a search may give its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// As soon as it has one.
    #[default]
    Play,
    /// Only after [`Engine::stop`].
    Infinite,
    /// Only after [`Engine::stop`], or after [`Engine::ponderhit`] has turned it into [`Mode::Play`].
    Ponder,
}

/// Plays and analyses dual chess.
///
/// Searches run on the engine's own thread, one after another. Each keeps the game and the options
/// with which it was started. Dropping the engine stops them.
pub struct Engine {
    options: Options,
    game: Game,
    /// Counts the times that all earlier searches were to be forgotten.
    era: u64,
    worker: Worker,
}

impl Engine {
    /// An engine with the default options, at the start of a standard game.
    pub fn new() -> Engine {
        Engine::with_options(Options::default())
    }

    pub(crate) fn with_options(options: Options) -> Engine {
        Engine { game: Game::new(Position::start(options.variant())), options, era: 0, worker: Worker::new() }
    }

    /// Sets any option of the protocol, such as `Hash` or `MultiPV`, and returns any warnings.
    /// A refused value changes nothing. A change of rules starts a new game.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Vec<String>, EngineError> {
        let variant = self.variant();
        let warnings = self.options.set(name, value)?;
        if self.variant() != variant {
            self.new_game();
        }
        Ok(warnings)
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The rules that the options `UCI_Variant` and `Rules` have chosen.
    pub fn variant(&self) -> Variant {
        self.options.variant()
    }

    /// The game whose last position is searched.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Sets the game, which may be of any variant.
    pub fn set_game(&mut self, game: Game) {
        self.game = game;
    }

    /// Returns to the start position, and forgets what earlier searches have learnt.
    pub fn new_game(&mut self) {
        self.game = Game::new(Position::start(self.variant()));
        self.era += 1;
    }

    /// Searches until one of the limits is reached. With none it may take for ever.
    pub fn search(&mut self, limits: &Limits) -> Result<Report, EngineError> {
        let (sender, results) = crossbeam::channel::unbounded();
        self.start(limits.clone(), Mode::Play, move |event| {
            let result = match event {
                Event::Planned(_) | Event::Progress(_) => return,
                Event::Warning(warning) => return log::warn!("{warning}"),
                Event::Problem(error) => Err(error),
                Event::Finished(report) => Ok(report),
            };
            // Only the first result is awaited.
            let _ = sender.send(result);
        });
        let result = results.recv().unwrap_or_else(|_| Err(EngineError("the search's thread has failed".into())));
        self.stop();
        self.wait();
        result
    }

    /// Starts a search and returns at once. An earlier search is stopped if it would not end by
    /// itself; otherwise this one takes its turn after it.
    pub fn start(&mut self, limits: Limits, mode: Mode, mut on_event: impl FnMut(Event) + Send + 'static) {
        let (setup, game, character) = (self.setup(), self.game.clone(), self.options.character);
        let limited = is_limited(&limits) || character.level < TOP_LEVEL || character.preferences.planner_only;
        self.worker.submit(mode, limited, move |thinker, control| {
            let report = thinker.think(&setup, &game, &limits, &control.begin(), &mut on_event);
            control.conclude();
            on_event(Event::Finished(report));
        });
    }

    /// Ends a search that cannot be made as any other ends: in its turn, and when its mode allows.
    pub(crate) fn decline(&mut self, mode: Mode, on_end: impl FnOnce() + Send + 'static) {
        self.worker.submit(mode, true, move |_, control| {
            control.conclude();
            on_end();
        });
    }

    /// Counts the paths that begin with each move, taking its turn like a search. The total is
    /// `None` if it was stopped.
    pub(crate) fn start_perft(
        &mut self,
        depth: u32,
        mut on_move: impl FnMut(Move, u64) + Send + 'static,
        on_total: impl FnOnce(Option<u64>) + Send + 'static,
    ) {
        let position = *self.game.position();
        self.worker.submit(Mode::Play, true, move |_, control| {
            let total = divide(&position, depth, &|| control.is_stopped(), &mut on_move);
            control.conclude();
            on_total(total);
        });
    }

    /// Tells every search to finish now. Each still reports its result.
    pub fn stop(&self) {
        self.worker.controls().for_each(|control| control.stop());
    }

    /// The move that was pondered on has been played: the search now runs on the engine's own time.
    pub fn ponderhit(&self) {
        self.worker.controls().for_each(|control| control.ponderhit());
    }

    /// Blocks until every search has reported its result. One that would not end by itself is stopped.
    pub fn wait(&mut self) {
        self.worker.stop_endless();
        self.worker.wait(None);
    }

    /// Blocks until every search has reported its result, or for so long.
    pub(crate) fn wait_at_most(&mut self, patience: Duration) {
        self.worker.wait(Some(patience));
    }

    /// Allocates and clears the table now, unless a search is running, so that the next one need
    /// not spend its time on that.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        let setup = self.setup();
        self.worker.if_idle(|thinker| thinker.prepare(&setup)).unwrap_or(Ok(()))
    }

    fn setup(&self) -> Setup {
        Setup::new(&self.options, *self.game.position().variant(), self.era)
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

/// Whether a search with these limits ends by itself.
pub(crate) fn is_limited(limits: &Limits) -> bool {
    let Limits { depth, nodes, movetime, clock, mate, .. } = limits;
    depth.is_some() || nodes.is_some() || movetime.is_some() || clock.is_some() || mate.is_some()
}
