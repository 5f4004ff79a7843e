//! Our engine, in this process. It works on a thread of the platform's, and stops when its request is dropped.

use std::sync::Arc;

use anyhow::Result;
use dualchess_core::engine::{Engine, Options};
use dualchess_core::rules::Game;
use dualchess_core::search::{Limits, StopHandle};
use tokio::sync::{Mutex, OwnedSemaphorePermit};

use super::Permits;
use crate::Platform;

pub struct OwnEngine {
    platform: &'static dyn Platform,
    options: Options,
    /// For a move without a clock, and for a hint.
    pub move_limits: Limits,
    permits: Permits,
    /// Made when it is first needed.
    running: Arc<Mutex<Option<(Engine, OwnedSemaphorePermit)>>>,
}

impl OwnEngine {
    pub fn new(platform: &'static dyn Platform, options: Options, move_limits: Limits, permits: Permits) -> OwnEngine {
        OwnEngine { platform, options, move_limits, permits, running: Arc::default() }
    }

    /// Runs a job on the engine, set to this game, after any earlier job has ended.
    pub async fn run<T: Send + 'static>(
        &self,
        game: &Game,
        job: impl FnOnce(&mut Engine, &StopHandle) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut running = self.running.clone().lock_owned().await;
        if running.is_none() {
            *running = Some((Engine::new(self.options.clone()), self.permits.take()?));
        }
        let (stop, game) = (StopOnDrop::default(), game.clone());
        let handle = stop.0.clone();
        let work = move || {
            let (engine, _) = running.as_mut().expect("it was just made");
            engine.setup.set_game(game);
            job(engine, &handle)
        };
        self.platform.unblock(work).await
    }
}

#[derive(Default)]
pub struct StopOnDrop(pub StopHandle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}
