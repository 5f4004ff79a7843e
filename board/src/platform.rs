//! What the board borrows from the system that it runs on.

use std::convert::Infallible;
use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context, Result};
use dualchess_core::host::Host;
use tokio::sync::oneshot;

use crate::review::Workers;

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

pub trait Platform: Host + Workers {
    fn spawn(&self, task: BoxFuture<'static, ()>);

    /// Runs long work where it keeps no task waiting.
    fn spawn_blocking(&self, work: Box<dyn FnOnce() + Send>);

    /// The time runs from this call on.
    fn sleep(&self, time: Duration) -> BoxFuture<'static, ()>;

    /// The time since 1970. Unlike [`Host::now`], it is the same for all boards that share a storage.
    fn time_of_day(&self) -> Duration;

    /// Fills in bytes that nobody can guess.
    fn random(&self, bytes: &mut [u8]) -> Result<()>;
}

/// A running task. Dropping this ends it.
pub(super) struct Task(oneshot::Sender<Infallible>);

impl Task {
    pub fn is_finished(&self) -> bool {
        self.0.is_closed()
    }
}

impl dyn Platform {
    pub(super) fn start(&self, task: impl Future<Output = ()> + Send + 'static) -> Task {
        let (handle, dropped) = oneshot::channel();
        self.spawn(Box::pin(async {
            tokio::select! {
                biased;
                _ = dropped => {}
                () = task => {}
            }
        }));
        Task(handle)
    }

    /// Starts long work at once, and gives its result when awaited.
    pub(super) fn unblock<T, F>(&self, work: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> Result<T> + Send + 'static,
    {
        let (sender, result) = oneshot::channel();
        self.spawn_blocking(Box::new(move || drop(sender.send(work()))));
        async { result.await.context("the engine's thread has failed")? }
    }
}
