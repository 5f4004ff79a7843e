//! An engine that the server can await. Its client blocks, and so lives on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use dualchess_board::BoxFuture;
use dualchess_board::engines::{AttachedEngine, Go, Info, Permits};
use dualchess_core::rules::{Game, Move};
use tokio::sync::{mpsc as replies, oneshot};

use super::session::Session;
use crate::arena::client::Spec;

/// An engine that has this many lines unread is made to wait.
const BACKLOG: usize = 64;

type Job = Box<dyn FnOnce(&mut Session<'_>) + Send>;

/// The process starts when it is first needed, and again after it has failed. Dropping this ends it.
pub(super) struct Engine {
    spec: Spec,
    permits: Permits,
    abort: Arc<AtomicBool>,
    worker: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Engine {
    pub fn new(spec: Spec, permits: Permits) -> Engine {
        Engine { spec, permits, abort: Arc::default(), worker: None }
    }

    async fn run(
        &mut self,
        game: &Game,
        options: &[(&str, String)],
        go: Go,
        mut report: impl FnMut(Info),
    ) -> Result<Move> {
        let options: Vec<_> = options.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        let (game, (lines, mut heard)) = (game.clone(), replies::channel(BACKLOG));
        let (sender, result) = oneshot::channel();
        let job = move |session: &mut Session<'_>| {
            let is_dropped = || lines.is_closed();
            if !is_dropped() {
                sender
                    .send(session.search(&game, &options, go, is_dropped, |info| drop(lines.blocking_send(info))))
                    .ok();
            }
        };
        self.jobs()?.send(Box::new(job)).ok();
        while let Some(info) = heard.recv().await {
            report(info);
        }
        result.await.context("its thread has ended")?
    }

    /// The queue of the engine's thread, which is started if need be.
    fn jobs(&mut self) -> Result<&mpsc::Sender<Job>> {
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => {
                let permit = self.permits.take()?;
                let (spec, abort, (jobs, queue)) = (self.spec.clone(), self.abort.clone(), mpsc::channel::<Job>());
                let serve = move || {
                    let (_permit, mut session) = (permit, Session::new(&spec, &abort));
                    queue.into_iter().for_each(|job| job(&mut session));
                };
                (jobs, thread::Builder::new().spawn(serve)?)
            }
        };
        Ok(&self.worker.insert(worker).0)
    }
}

impl AttachedEngine for Engine {
    fn search<'a>(
        &'a mut self,
        game: &'a Game,
        options: &'a [(&'a str, String)],
        go: Go,
        report: &'a mut (dyn FnMut(Info) + Send),
    ) -> BoxFuture<'a, Result<Move>> {
        Box::pin(self.run(game, options, go, report))
    }
}

impl Drop for Engine {
    /// The wait is short, and no process is left when the server exits.
    fn drop(&mut self) {
        self.abort.store(true, Ordering::Relaxed);
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}
