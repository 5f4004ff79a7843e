//! Our engine, in this process. It works on a thread of the blocking pool, and stops when its request is dropped.

use std::sync::Arc;

use anyhow::{Context, Result};
use dualchess_core::engine::{Engine, Options};
use dualchess_core::rules::Game;
use dualchess_core::search::{Limits, StopHandle};
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

/// Each engine has a transposition table of its own, so this bounds the memory.
pub(super) const MOST_ENGINES: usize = 32;

pub(super) struct OwnEngine {
    options: Options,
    /// For a move without a clock, and for a hint.
    pub move_limits: Limits,
    permits: Arc<Semaphore>,
    /// Made when it is first needed.
    running: Arc<Mutex<Option<(Engine, OwnedSemaphorePermit)>>>,
}

impl OwnEngine {
    pub fn new(options: Options, move_limits: Limits, permits: Arc<Semaphore>) -> OwnEngine {
        OwnEngine { options, move_limits, permits, running: Arc::default() }
    }

    /// Runs a job on the engine, set to this game, after any earlier job has ended.
    pub async fn run<T: Send + 'static>(
        &self,
        game: &Game,
        job: impl FnOnce(&mut Engine, &StopHandle) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut running = self.running.clone().lock_owned().await;
        if running.is_none() {
            let permit = self.permits.clone().try_acquire_owned().ok();
            let permit = permit.with_context(|| format!("{MOST_ENGINES} engines are running, which is the most"))?;
            *running = Some((Engine::new(self.options.clone()), permit));
        }
        let (stop, game) = (StopOnDrop::default(), game.clone());
        let handle = stop.0.clone();
        let work = move || {
            let (engine, _) = running.as_mut().expect("it was just made");
            engine.setup.set_game(game);
            job(engine, &handle)
        };
        tokio::task::spawn_blocking(work).await?
    }
}

#[derive(Default)]
pub(super) struct StopOnDrop(pub StopHandle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}
