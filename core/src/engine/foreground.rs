//! Runs each job on the caller's thread, for systems that have no other.

use std::sync::Arc;
use std::time::Duration;

use super::{Control, Delivery, Engine, EngineError, Job, Options, Scheduler, Setup};
use crate::host::Host;
use crate::search::StopHandle;

/// No command is read during a job, so only the [`StopHandle`] can end one early.
pub struct Foreground {
    engine: Engine,
    stop: StopHandle,
    /// A result that waits for `stop` or `ponderhit`.
    held: Option<(Arc<Control>, Delivery)>,
}

impl Foreground {
    pub fn new(host: &'static dyn Host, stop: StopHandle) -> Foreground {
        Foreground { engine: Engine::new(Options::new(host)), stop, held: None }
    }

    fn deliver_if_due(&mut self) {
        if let Some((_, deliver)) = self.held.take_if(|(control, _)| !control.holds_result()) {
            deliver();
        }
    }
}

impl Scheduler for Foreground {
    fn submit(&mut self, job: Job) {
        self.stop();
        self.stop.reset();
        let (control, run) = job.split(self.engine.setup.options().host(), self.stop.clone());
        self.held = Some((control, run(&mut self.engine)));
        self.deliver_if_due();
    }

    fn stop(&mut self) {
        self.stop.stop();
        self.deliver_if_due();
    }

    fn ponderhit(&mut self) {
        self.held.iter().for_each(|(control, _)| control.signals.ponderhit());
        self.deliver_if_due();
    }

    fn stop_endless(&mut self) {
        self.stop();
    }

    fn wait(&mut self, _: Duration) -> bool {
        self.held.is_none()
    }

    fn prepare(&mut self, setup: &Setup) -> Result<(), EngineError> {
        self.engine.setup = setup.clone();
        self.engine.prepare()
    }
}
