//! The thread on which searches run, and the queue before it.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use dualchess_core::engine::{Control, Engine, EngineError, Job, Options, Scheduler, Setup};
use dualchess_core::search::{Signals, StopHandle};

use super::System;

/// Past this many waiting jobs, asking for another blocks until one has finished.
const QUEUE_LIMIT: usize = 256;
pub(crate) const SEARCH_STACK_BYTES: usize = 16 << 20;

type Task = Box<dyn FnOnce() + Send>;

/// Runs jobs on a thread of its own. Dropping it stops them.
pub(crate) struct Background {
    engine: Arc<Mutex<Engine>>,
    /// The thread is started by the first job, and ends when this is dropped.
    queue: Option<Sender<Task>>,
    /// Oldest first.
    tickets: VecDeque<Ticket>,
}

/// A job that may not have finished yet.
struct Ticket {
    progress: Arc<Progress>,
    /// Disconnects when the job is over, even by a panic.
    over: Receiver<Infallible>,
}

struct Progress {
    control: Arc<Control>,
    phase: Mutex<Phase>,
    signalled: Condvar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Working,
    /// The result waits for `stop` or `ponderhit`.
    Holding,
    Delivering,
}

impl Progress {
    fn signal(&self, send: fn(&Signals)) {
        // Under the lock, or the signal could fall between the job's check and its wait.
        let _phase = lock(&self.phase);
        send(&self.control.signals);
        self.signalled.notify_all();
    }

    /// Blocks until the result may be given.
    fn hold(&self) {
        let mut phase = lock(&self.phase);
        *phase = Phase::Holding;
        let released = self.signalled.wait_while(phase, |_| self.control.holds_result());
        *released.unwrap_or_else(PoisonError::into_inner) = Phase::Delivering;
    }
}

impl Background {
    pub fn new() -> Background {
        let engine = Arc::new(Mutex::new(Engine::new(Options::new(&System))));
        Background { engine, queue: None, tickets: VecDeque::new() }
    }

    /// Sends a signal to every job.
    pub fn signal(&self, send: fn(&Signals)) {
        self.jobs().for_each(|job| job.signal(send));
    }

    fn jobs(&self) -> impl Iterator<Item = &Progress> {
        self.tickets.iter().map(|ticket| &*ticket.progress)
    }
}

impl Scheduler for Background {
    fn submit(&mut self, job: Job) {
        self.stop_endless();
        self.tickets.retain(|ticket| ticket.over.try_recv() == Err(TryRecvError::Empty));
        let (control, run) = job.split(&System, StopHandle::default());
        let progress = Arc::new(Progress { control, phase: Mutex::new(Phase::Working), signalled: Condvar::new() });
        let (engine, (running, over)) = (Arc::clone(&self.engine), channel::bounded(0));
        self.tickets.push_back(Ticket { progress: Arc::clone(&progress), over });
        let task = move || {
            let deliver = run(&mut lock(&engine));
            progress.hold();
            deliver();
            drop(running);
        };
        // If the thread has died, the task is dropped, and whoever waits for it sees that.
        let _ = self.queue.get_or_insert_with(spawn).send(Box::new(task));
    }

    fn stop(&mut self) {
        self.signal(Signals::stop);
    }

    fn ponderhit(&mut self) {
        self.signal(Signals::ponderhit);
    }

    fn stop_endless(&mut self) {
        self.jobs().filter(|job| !job.control.ends_by_itself()).for_each(|job| job.signal(Signals::stop));
    }

    /// Jobs run in order, so it is enough to wait for the last.
    fn wait(&mut self, patience: Duration) -> bool {
        self.tickets
            .back()
            .is_none_or(|ticket| ticket.over.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected))
    }

    fn prepare(&mut self, setup: &Setup) -> Result<(), EngineError> {
        if self.jobs().any(|job| *lock(&job.phase) != Phase::Delivering) {
            return Ok(());
        }
        self.wait(Duration::MAX);
        let mut engine = lock(&self.engine);
        engine.setup = setup.clone();
        engine.prepare()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop();
        self.wait(Duration::MAX);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn() -> Sender<Task> {
    let (queue, tasks) = channel::bounded::<Task>(QUEUE_LIMIT);
    let thread = thread::Builder::new().name("search".into()).stack_size(SEARCH_STACK_BYTES);
    thread
        .spawn(move || tasks.into_iter().for_each(|task| task()))
        .expect("the system refuses a thread for the search");
    queue
}

#[cfg(test)]
mod tests {
    use dualchess_core::engine::Mode;

    use super::*;

    #[test]
    fn a_finished_job_holds_its_result_until_the_signal_that_its_mode_waits_for() {
        let [stop, ponderhit]: [fn(&mut Background); 2] = [Background::stop, Background::ponderhit];
        for (mode, release) in [(Mode::Infinite, stop), (Mode::Ponder, stop), (Mode::Ponder, ponderhit)] {
            let (mut background, (sender, results)) = (Background::new(), channel::unbounded());
            background.submit(Job::new(mode, |_, _| Box::new(move || sender.send(()).unwrap())));
            // The phase is `Holding` outside the lock only while the job waits.
            let phase = || *lock(&background.tickets[0].progress.phase);
            while phase() == Phase::Working {
                thread::yield_now();
            }
            assert_eq!((phase(), results.len()), (Phase::Holding, 0), "{mode:?}");
            release(&mut background);
            results.recv().unwrap();
        }
    }
}
