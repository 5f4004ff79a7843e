//! Work that a client has asked for, and who runs it.

use std::sync::Arc;
use std::time::Duration;

use super::{Engine, EngineError, Event, Setup};
use crate::host::Host;
use crate::search::{Limits, Signals, StopHandle};

/// When a search may give its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// As soon as it has one.
    #[default]
    Play,
    /// Only after `stop`.
    Infinite,
    /// Only after `stop`, or after `ponderhit` has turned it into [`Mode::Play`].
    Ponder,
}

/// Gives a job's result to the client.
pub type Delivery = Box<dyn FnOnce() + Send>;

type Work = Box<dyn FnOnce(&mut Engine, &Signals) -> Delivery + Send>;

/// Work for an engine, in two parts, since a result may have to wait for `stop` or `ponderhit`.
pub struct Job {
    mode: Mode,
    /// Whether the work ends without being stopped.
    limited: bool,
    work: Work,
}

/// Steers one job, from the moment that it is submitted.
pub struct Control {
    pub signals: Signals,
    is_infinite: bool,
    limited: bool,
}

impl Job {
    /// Work that ends by itself.
    pub fn new(mode: Mode, work: impl FnOnce(&mut Engine, &Signals) -> Delivery + Send + 'static) -> Job {
        Job { mode, limited: true, work: Box::new(work) }
    }

    pub fn search(setup: Setup, limits: Limits, mode: Mode, mut on_event: impl FnMut(Event) + Send + 'static) -> Job {
        let personality = setup.options().personality;
        let is_brief = !personality.is_full_strength() || personality.preferences.planner_only;
        let limited = limits.is_limited() || (is_brief && !limits.balance);
        let job = Job::new(mode, move |engine, signals| {
            engine.setup = setup;
            let report = engine.think(&limits, signals, &mut on_event);
            Box::new(move || on_event(Event::Finished(report)))
        });
        Job { limited, ..job }
    }

    /// The job's controls, and what runs it.
    pub fn split(
        self,
        host: &'static dyn Host,
        stop: StopHandle,
    ) -> (Arc<Control>, impl FnOnce(&mut Engine) -> Delivery + Send) {
        let signals = if self.mode == Mode::Ponder { Signals::pondering(host, stop) } else { Signals::new(host, stop) };
        let control = Arc::new(Control { signals, is_infinite: self.mode == Mode::Infinite, limited: self.limited });
        (Arc::clone(&control), move |engine: &mut Engine| (self.work)(engine, &control.signals))
    }
}

impl Control {
    /// Whether a result must still be kept back.
    pub fn holds_result(&self) -> bool {
        self.awaits_signal() && !self.signals.is_stopped()
    }

    pub fn ends_by_itself(&self) -> bool {
        self.limited && !self.awaits_signal()
    }

    fn awaits_signal(&self) -> bool {
        self.is_infinite || self.signals.is_pondering()
    }
}

/// Runs jobs on one engine, in order.
pub trait Scheduler {
    /// An earlier job that would not end by itself is stopped first.
    fn submit(&mut self, job: Job);

    /// Tells every job to finish now. Each still gives its result.
    fn stop(&mut self);

    fn ponderhit(&mut self);

    /// Stops the jobs that would not end by themselves.
    fn stop_endless(&mut self);

    /// Waits at most so long, and says whether every job has given its result.
    fn wait(&mut self, patience: Duration) -> bool;

    /// Readies the table for a search of `setup`, unless a job is under way.
    fn prepare(&mut self, setup: &Setup) -> Result<(), EngineError>;
}
