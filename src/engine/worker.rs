//! The thread on which searches run, and the queue before it.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam::channel::{self, Receiver, Sender, TryRecvError};

use super::Mode;
use super::control::Control;
use super::thinker::Thinker;

/// Past this many waiting searches, asking for another blocks until one has finished.
const QUEUE_LIMIT: usize = 256;
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// A job that may not have finished yet.
struct Ticket {
    control: Arc<Control>,
    /// Disconnects when the job is over, even by a panic.
    over: Receiver<Infallible>,
}

pub(super) struct Worker {
    thinker: Arc<Mutex<Thinker>>,
    /// The thread is started by the first job, and ends when this is dropped.
    jobs: Option<Sender<Job>>,
    /// Oldest first.
    tickets: VecDeque<Ticket>,
}

impl Worker {
    pub fn new() -> Worker {
        Worker { thinker: Arc::new(Mutex::new(Thinker::new())), jobs: None, tickets: VecDeque::new() }
    }

    pub fn submit(&mut self, mode: Mode, limited: bool, work: impl FnOnce(&mut Thinker, &Control) + Send + 'static) {
        self.stop_endless();
        self.tickets.retain(|ticket| ticket.over.try_recv() == Err(TryRecvError::Empty));
        let (control, thinker) = (Arc::new(Control::new(mode, limited)), Arc::clone(&self.thinker));
        let (running, over) = channel::bounded(0);
        self.tickets.push_back(Ticket { control: Arc::clone(&control), over });
        let job = move || {
            work(&mut thinker.lock().unwrap_or_else(PoisonError::into_inner), &control);
            drop(running);
        };
        // If the thread has died, the job is dropped, and whoever waits for it sees that.
        let _ = self.jobs.get_or_insert_with(spawn).send(Box::new(job));
    }

    pub fn controls(&self) -> impl Iterator<Item = &Control> {
        self.tickets.iter().map(|ticket| &*ticket.control)
    }

    pub fn stop_endless(&self) {
        self.controls().filter(|control| !control.ends_by_itself()).for_each(Control::stop);
    }

    /// Jobs run in order, so it is enough to wait for the last.
    pub fn wait(&self, patience: Option<Duration>) {
        if let Some(Ticket { over, .. }) = self.tickets.back() {
            let _ = over.recv_timeout(patience.unwrap_or(Duration::MAX));
        }
    }

    /// Works on the calling thread, unless a job is under way.
    pub fn if_idle<T>(&self, work: impl FnOnce(&mut Thinker) -> T) -> Option<T> {
        self.controls().all(Control::is_concluded).then(|| {
            self.wait(None);
            work(&mut self.thinker.lock().unwrap_or_else(PoisonError::into_inner))
        })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.controls().for_each(Control::stop);
        self.wait(None);
    }
}

fn spawn() -> Sender<Job> {
    let (jobs, queue) = channel::bounded::<Job>(QUEUE_LIMIT);
    let thread = thread::Builder::new().name("search".into()).stack_size(STACK_BYTES);
    thread.spawn(move || queue.into_iter().for_each(|job| job())).expect("the system refuses a thread for the search");
    jobs
}
