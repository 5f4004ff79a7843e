//! What a running search hears from outside: the time, `stop` and `ponderhit`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::host::Host;

/// Ends a search, from any thread or from one of its own callbacks. The search still gives its result.
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<AtomicBool>);

impl StopHandle {
    pub fn stop(&self) {
        self.0.store(true, Relaxed);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Makes the handle fit for another search.
    pub fn reset(&self) {
        self.0.store(false, Relaxed);
    }
}

/// The signals of one search. They work even before it begins.
pub struct Signals {
    host: &'static dyn Host,
    stop: StopHandle,
    start: OnceLock<Duration>,
    /// When the mover's own time began to run; unset while it ponders.
    ponderhit: OnceLock<Duration>,
}

impl Signals {
    pub fn new(host: &'static dyn Host, stop: StopHandle) -> Signals {
        Signals { ponderhit: Duration::ZERO.into(), ..Signals::pondering(host, stop) }
    }

    /// For a search on the opponent's time.
    pub fn pondering(host: &'static dyn Host, stop: StopHandle) -> Signals {
        Signals { host, stop, start: OnceLock::new(), ponderhit: OnceLock::new() }
    }

    pub fn host(&self) -> &'static dyn Host {
        self.host
    }

    /// When the search began. The first call decides that.
    pub fn start(&self) -> Duration {
        *self.start.get_or_init(|| self.host.now())
    }

    pub fn stop(&self) {
        self.stop.stop();
    }

    pub fn ponderhit(&self) {
        self.ponderhit.get_or_init(|| self.host.now());
    }

    /// First gives whoever would stop the search a turn.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.host.yield_now();
        self.stop.is_stopped()
    }

    pub fn is_pondering(&self) -> bool {
        self.ponderhit.get().is_none()
    }

    pub fn elapsed(&self) -> Duration {
        self.since(self.start())
    }

    /// The mover's own time that has been spent; `None` while it ponders.
    pub fn spent(&self) -> Option<Duration> {
        self.ponderhit.get().map(|&hit| self.since(hit.max(self.start())))
    }

    fn since(&self, moment: Duration) -> Duration {
        self.host.now().saturating_sub(moment)
    }
}

#[cfg(test)]
impl Default for Signals {
    fn default() -> Signals {
        Signals::new(&crate::host::mock::Mock, StopHandle::default())
    }
}
