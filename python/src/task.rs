//! Long work on a thread of its own, so that Python's threads run on and Ctrl-C is heard.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use dualchess_core::search::StopHandle;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{EngineError, raise};
use crate::fork::{self, PerProcess};

/// How often a waiting thread lets Python handle signals.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Work under way, and what it has sent. Dropping it stops the work.
pub struct Task<T> {
    pub stop: StopHandle,
    messages: PerProcess<Mutex<Receiver<T>>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce(&StopHandle, &dyn Fn(T)) + Send + 'static) -> PyResult<Task<T>> {
        let ((sender, messages), stop) = (mpsc::channel(), StopHandle::default());
        let task = Task { stop: stop.clone(), messages: PerProcess::new(Mutex::new(messages)) };
        // A message that nobody waits for is dropped.
        let send = move |message| drop(sender.send(message));
        let thread = thread::Builder::new().name("dualchess".into()).stack_size(dualchess::shell::STACK_BYTES);
        thread.spawn(move || fork::working(|| work(&stop, &send)))?;
        Ok(task)
    }

    fn messages(&self) -> PyResult<&Mutex<Receiver<T>>> {
        let refusal = "this search runs in the process that started it; start another after the fork";
        self.messages.get().ok_or_else(|| raise::<EngineError>(refusal))
    }

    /// A message that has come, without waiting for one.
    pub fn poll(&self) -> PyResult<Result<T, TryRecvError>> {
        // A thread that holds the lock is waiting, so nothing has come.
        Ok(self.messages()?.try_lock().map_or(Err(TryRecvError::Empty), |messages| messages.try_recv()))
    }

    /// Waits for a message; `None` once the work is over. An exception from a signal's handler stops the work.
    pub fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        loop {
            let messages = self.messages()?;
            match py.detach(|| lock(messages).recv_timeout(POLL_INTERVAL)) {
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| self.stop.stop())?,
                received => return Ok(received.ok()),
            }
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop.stop();
    }
}

/// Does some work as a task, and waits for its result.
pub fn run<T: Send + 'static>(py: Python<'_>, work: impl FnOnce(&StopHandle) -> T + Send + 'static) -> PyResult<T> {
    let result = Task::start(|stop, send| send(work(stop)))?.next(py)?;
    result.ok_or_else(|| PyRuntimeError::new_err("the engine's thread has failed"))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
