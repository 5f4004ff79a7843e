//! The engines that the page can choose from: ours, and any that are attached.

mod info;
mod opening;
mod own;
mod player;

use std::sync::Arc;

use anyhow::{Context, Result};
use dualchess_core::engine::Options;
use dualchess_core::rules::{Game, Move};
use dualchess_core::search::Limits;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub use info::{Info, LONGEST_LINE};
pub(super) use own::{OwnEngine, StopOnDrop};
pub(super) use player::Player;

use super::{BoxFuture, Platform};
use dualchess_core::clock::Clocks;

/// How often in a row an engine may fail before it is left alone.
pub(super) const ATTEMPTS: u32 = 3;
/// Each engine has a transposition table of its own, so this bounds the memory.
const MOST_ENGINES: usize = 32;
pub(super) const OWN_NAME: &str = "dualchess";

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "one is made for each search")]
pub enum Go {
    /// Within the limits for a move without a clock.
    Untimed,
    Timed(Clocks),
    Infinite,
}

/// Another program. It starts when it is first needed, and ends when this is dropped.
pub trait AttachedEngine: Send {
    /// Options that the engine does not declare are left out. Dropping the search stops it.
    fn search<'a>(
        &'a mut self,
        game: &'a Game,
        options: &'a [(&'a str, String)],
        go: Go,
        report: &'a mut (dyn FnMut(Info) + Send),
    ) -> BoxFuture<'a, Result<Move>>;
}

/// Each running engine, attached or ours, holds one.
#[derive(Clone)]
pub struct Permits(Arc<Semaphore>);

impl Permits {
    pub fn take(&self) -> Result<OwnedSemaphorePermit> {
        let permit = self.0.clone().try_acquire_owned().ok();
        permit.with_context(|| format!("{MOST_ENGINES} engines are running, which is the most"))
    }
}

type Launcher = Box<dyn Fn(Permits) -> Box<dyn AttachedEngine> + Send + Sync>;

/// The attached engines, then ours.
pub struct EngineList {
    pub(super) platform: &'static dyn Platform,
    attached: Vec<(String, Launcher)>,
    pub(super) options: Options,
    move_limits: Limits,
    permits: Permits,
}

impl EngineList {
    /// Ours alone. `move_limits` are for a move without a clock, and for a hint.
    pub fn new(platform: &'static dyn Platform, options: Options, move_limits: Limits) -> EngineList {
        let permits = Permits(Arc::new(Semaphore::new(MOST_ENGINES)));
        EngineList { platform, attached: Vec::new(), options, move_limits, permits }
    }

    /// Adds an engine. If its name is taken, a prime mark is appended to tell the two apart.
    pub fn attach(
        &mut self,
        mut name: String,
        launch: impl Fn(Permits) -> Box<dyn AttachedEngine> + Send + Sync + 'static,
    ) {
        while self.names().any(|taken| taken == name) {
            name.push('′');
        }
        self.attached.push((name, Box::new(launch)));
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.attached.iter().map(|(name, _)| name.as_str()).chain([OWN_NAME])
    }

    pub(super) fn own(&self) -> OwnEngine {
        OwnEngine::new(self.platform, self.options.clone(), self.move_limits.clone(), self.permits.clone())
    }

    fn attached(&self, name: &str) -> Option<Box<dyn AttachedEngine>> {
        self.attached.iter().find(|(known, _)| known == name).map(|(_, launch)| launch(self.permits.clone()))
    }
}
