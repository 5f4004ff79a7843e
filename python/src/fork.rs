//! Surviving `fork`, which copies all memory but only the calling thread.
//!
//! The child must never wait for a thread that it does not have. So what threads share belongs to one process, and
//! every working thread first stops where it holds no lock and is building no table.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{io, process, thread};

use dualchess::shell;
use dualchess_core::host::{Files, Helpers, Host};
use dualchess_core::search::StopHandle;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

/// A thread that has not stopped by then is waiting for a file or for another thread, which is as good.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL_INTERVAL: Duration = Duration::from_micros(200);

// These are polled, since a lock round them could itself be copied while it is held.
static FORKS_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
static WORKING_THREADS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_WORKING: Cell<bool> = const { Cell::new(false) };
}

/// A value that is of use only in the process that made it.
pub struct PerProcess<T> {
    process: u32,
    value: Option<T>,
}

impl<T> PerProcess<T> {
    pub fn new(value: T) -> PerProcess<T> {
        PerProcess { process: process::id(), value: Some(value) }
    }

    /// `None` in a forked child.
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref().filter(|_| self.process == process::id())
    }
}

impl<T> Drop for PerProcess<T> {
    fn drop(&mut self) {
        if self.get().is_none() {
            // Even dropping it may wait for the parent's threads.
            std::mem::forget(self.value.take());
        }
    }
}

/// Says whether a fork must wait for this thread, and returns what held before. No work begins during a fork.
fn set_working(is_working: bool) -> bool {
    let was_working = IS_WORKING.replace(is_working);
    if was_working {
        WORKING_THREADS.fetch_sub(1, SeqCst);
    }
    if is_working {
        WORKING_THREADS.fetch_add(1, SeqCst);
        while FORKS_UNDER_WAY.load(SeqCst) > 0 {
            WORKING_THREADS.fetch_sub(1, SeqCst);
            thread::sleep(POLL_INTERVAL);
            WORKING_THREADS.fetch_add(1, SeqCst);
        }
    }
    was_working
}

/// Puts a thread's earlier state back when it is dropped, even by a panic.
struct Restore(bool);

impl Drop for Restore {
    fn drop(&mut self) {
        set_working(self.0);
    }
}

/// Does work that a fork waits for, until it ends or asks whether it is stopped.
pub fn working<T>(work: impl FnOnce() -> T) -> T {
    let _earlier = Restore(set_working(true));
    work()
}

/// Waits for other threads, without keeping a fork waiting.
pub fn idle<T>(wait: impl FnOnce() -> T) -> T {
    let _earlier = Restore(set_working(false));
    wait()
}

/// First lets any fork happen.
pub fn is_stopped(stop: &StopHandle) -> bool {
    HOST.yield_now();
    stop.is_stopped()
}

/// The machine, with threads that stop for a fork.
pub static HOST: &dyn Host = &Pausing;

struct Pausing;

impl Host for Pausing {
    fn now(&self) -> Duration {
        shell::HOST.now()
    }

    fn yield_now(&self) {
        if FORKS_UNDER_WAY.load(SeqCst) > 0 {
            idle(|| ());
        }
    }

    fn start_helpers(&self, count: usize) -> io::Result<Box<dyn Helpers>> {
        Ok(Box::new(PausingHelpers(shell::HOST.start_helpers(count)?)))
    }

    fn memory_ceiling(&self) -> Option<u64> {
        shell::HOST.memory_ceiling()
    }

    fn files(&self) -> io::Result<&dyn Files> {
        shell::HOST.files()
    }
}

struct PausingHelpers(Box<dyn Helpers>);

impl Helpers for PausingHelpers {
    fn run(&self, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) {
        idle(|| self.0.run(&|| working(help), &mut || working(&mut *lead)));
    }
}

#[pyfunction]
fn pause(py: Python<'_>) {
    FORKS_UNDER_WAY.fetch_add(1, SeqCst);
    let start = Instant::now();
    while WORKING_THREADS.load(SeqCst) > 0 && start.elapsed() < PATIENCE {
        // A thread may need the GIL, to log a warning, before it can stop.
        py.detach(|| thread::sleep(POLL_INTERVAL));
    }
}

#[pyfunction]
fn resume() {
    FORKS_UNDER_WAY.fetch_sub(1, SeqCst);
}

#[pyfunction]
fn forget_threads() {
    WORKING_THREADS.store(0, SeqCst);
    FORKS_UNDER_WAY.store(0, SeqCst);
}

/// Asks Python to tell of each fork, on a system that has them.
pub fn watch(py: Python<'_>) -> PyResult<()> {
    let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? else { return Ok(()) };
    let hooks = [
        ("before", wrap_pyfunction!(pause, py)?),
        ("after_in_parent", wrap_pyfunction!(resume, py)?),
        ("after_in_child", wrap_pyfunction!(forget_threads, py)?),
    ];
    register.call((), Some(&hooks.into_py_dict(py)?)).map(drop)
}
