//! The levers of one search, which work from the moment it is asked for, even before it begins.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::Mode;
use crate::search::Signals;

pub(super) struct Control {
    state: Mutex<State>,
    changed: Condvar,
    /// Written under the lock, and read without it by those who poll.
    stopped: AtomicBool,
    limited: bool,
}

struct State {
    mode: Mode,
    signals: Option<Arc<Signals>>,
    concluded: bool,
}

impl Control {
    pub fn new(mode: Mode, limited: bool) -> Control {
        let state = Mutex::new(State { mode, signals: None, concluded: false });
        Control { state, changed: Condvar::new(), stopped: AtomicBool::new(false), limited }
    }

    /// Starts the search's clock.
    pub fn begin(&self) -> Arc<Signals> {
        let mut state = self.state();
        let signals = Arc::new(Signals::new(state.mode == Mode::Ponder));
        if self.is_stopped() {
            signals.stop();
        }
        Arc::clone(state.signals.insert(signals))
    }

    /// Blocks until the result may be given.
    pub fn conclude(&self) {
        let held = |state: &mut State| state.mode != Mode::Play && !self.is_stopped();
        self.changed.wait_while(self.state(), held).unwrap_or_else(PoisonError::into_inner).concluded = true;
    }

    pub fn stop(&self) {
        let state = self.state();
        self.stopped.store(true, Ordering::Relaxed);
        if let Some(signals) = &state.signals {
            signals.stop();
        }
        self.changed.notify_all();
    }

    pub fn ponderhit(&self) {
        let mut state = self.state();
        if state.mode == Mode::Ponder {
            state.mode = Mode::Play;
            if let Some(signals) = &state.signals {
                signals.ponderhit();
            }
            self.changed.notify_all();
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    /// Whether all that is left is to give the result.
    pub fn is_concluded(&self) -> bool {
        self.state().concluded
    }

    pub fn ends_by_itself(&self) -> bool {
        self.limited && self.state().mode == Mode::Play
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
