//! The operating system and Tokio, as the board sees them.

use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Result, anyhow};
use dualchess_board::review::{self, Search, Sink};
use dualchess_board::{BoxFuture, Platform};
use dualchess_core::engine::EngineError;

use crate::machine::System;
use crate::work::Workers;

impl Platform for System {
    fn spawn(&self, task: BoxFuture<'static, ()>) {
        tokio::spawn(task);
    }

    fn spawn_blocking(&self, work: Box<dyn FnOnce() + Send>) {
        tokio::task::spawn_blocking(work);
    }

    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()> {
        Box::pin(tokio::time::sleep(time))
    }

    fn time_of_day(&self) -> Duration {
        UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn random(&self, bytes: &mut [u8]) -> Result<()> {
        getrandom::fill(bytes).map_err(|error| anyhow!("the system gives no random numbers: {error}"))
    }
}

impl review::Workers for System {
    fn search_each(&self, positions: usize, search: Search<'_>, sink: Sink<'_>) -> Result<(), EngineError> {
        Workers::new(None).search_each(positions, search, sink)
    }
}
