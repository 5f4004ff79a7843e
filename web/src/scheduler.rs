//! Runs the protocol's jobs on fibers. The session is on a fiber too, so that it can wait for them.

use std::sync::Arc;
use std::time::Duration;

use dualchess_core::engine::{Control, Engine, EngineError, Job, Options, Scheduler, Setup};
use dualchess_core::search::{Signals, StopHandle};
use tokio::sync::{Mutex, watch};

use crate::platform::Web;
use crate::{executor, fiber};

pub struct Fibers {
    /// The lock is fair, so jobs run in order.
    engine: Arc<Mutex<Engine>>,
    /// Oldest first. A job's channel tells it of each signal, and closes once it has given its result.
    jobs: Vec<(Arc<Control>, watch::Sender<()>)>,
}

impl Fibers {
    pub fn new() -> Fibers {
        Fibers { engine: Arc::new(Mutex::new(Engine::new(Options::new(&Web)))), jobs: Vec::new() }
    }

    fn signal(&self, is_meant: fn(&Control) -> bool, send: fn(&Signals)) {
        for (control, signalled) in self.jobs.iter().filter(|(control, _)| is_meant(control)) {
            send(&control.signals);
            signalled.send_replace(());
        }
    }
}

impl Scheduler for Fibers {
    fn submit(&mut self, job: Job) {
        self.stop_endless();
        self.jobs.retain(|(_, signalled)| !signalled.is_closed());
        let ((control, run), (signalled, mut signals)) = (job.split(&Web, StopHandle::default()), watch::channel(()));
        self.jobs.push((control.clone(), signalled));
        let engine = self.engine.clone();
        let task = async move {
            let mut engine = engine.lock_owned().await;
            let work = move || {
                let deliver = run(&mut engine);
                while control.holds_result() && fiber::block_on(signals.changed()).is_ok() {}
                deliver();
            };
            fiber::run(Box::new(work)).await;
        };
        executor::spawn(task).detach();
    }

    fn stop(&mut self) {
        self.signal(|_| true, Signals::stop);
    }

    fn ponderhit(&mut self) {
        self.signal(|_| true, Signals::ponderhit);
    }

    fn stop_endless(&mut self) {
        self.signal(|control| !control.ends_by_itself(), Signals::stop);
    }

    fn wait(&mut self, patience: Duration) -> bool {
        let Some((_, last)) = self.jobs.last() else { return true };
        if !last.is_closed() && !patience.is_zero() {
            fiber::block_on(async {
                tokio::select! {
                    () = last.closed() => {}
                    () = executor::sleep(patience) => {}
                }
            });
        }
        last.is_closed()
    }

    fn prepare(&mut self, setup: &Setup) -> Result<(), EngineError> {
        let is_idle = self.wait(Duration::ZERO);
        let Some(mut engine) = self.engine.try_lock().ok().filter(|_| is_idle) else { return Ok(()) };
        engine.setup = setup.clone();
        engine.prepare()
    }
}
