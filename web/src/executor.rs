//! Tasks and timers on the one thread, and the messages that arrive between them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use async_task::{Runnable, Task};
use tokio::sync::{mpsc, oneshot};

use crate::imports;

/// The host's messages. It closes when the host says that no more will come.
pub type Inbox = mpsc::UnboundedReceiver<String>;

thread_local! {
    static READY: RefCell<VecDeque<Runnable>> = const { RefCell::new(VecDeque::new()) };
    /// When each is due. Dropping its sender wakes the sleeper.
    static TIMERS: RefCell<Vec<(Duration, oneshot::Sender<()>)>> = const { RefCell::new(Vec::new()) };
}

pub fn now() -> Duration {
    Duration::from_micros((imports::now() * 1000.0) as u64)
}

/// Tasks begin in the order in which they were spawned.
pub fn spawn(task: impl Future<Output = ()> + Send + 'static) -> Task<()> {
    let (runnable, task) = async_task::spawn(task, |woken| READY.with_borrow_mut(|ready| ready.push_back(woken)));
    runnable.schedule();
    task
}

/// The time runs from this call on. Even with none, the messages that have come are read first.
pub fn sleep(time: Duration) -> impl Future<Output = ()> {
    let (timer, rung) = oneshot::channel();
    TIMERS.with_borrow_mut(|timers| timers.push((now().saturating_add(time), timer)));
    async { rung.await.unwrap_or_default() }
}

/// Runs all tasks until the main one has ended.
pub fn run<F: Future<Output = ()> + Send + 'static>(main: impl FnOnce(Inbox) -> F) {
    let (sender, inbox) = mpsc::unbounded_channel();
    let (mut sender, main) = (Some(sender), spawn(main(inbox)));
    run_ready_tasks();
    while !main.is_finished() {
        let due = TIMERS.with_borrow(|timers| timers.iter().map(|&(due, _)| due).min());
        let patience = due.map(|due| due.saturating_sub(now()).as_micros().div_ceil(1000) as f64);
        for message in imports::call::<Vec<Option<String>>>(("receive", patience)).expect("the host has an inbox") {
            sender = sender.filter(|sender| message.is_some_and(|message| sender.send(message).is_ok()));
        }
        // A message is answered before any fiber gets its next turn.
        run_ready_tasks();
        let now = now();
        TIMERS.with_borrow_mut(|timers| timers.retain(|(due, timer)| *due > now && !timer.is_closed()));
        run_ready_tasks();
    }
}

fn run_ready_tasks() {
    while let Some(task) = READY.with_borrow_mut(VecDeque::pop_front) {
        task.run();
    }
}
