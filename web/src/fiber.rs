//! Blocking code, such as a search, as a task. A fiber has a stack of its own, so it can pause at any depth.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::{executor, imports};

/// How long a fiber keeps messages and other fibers waiting.
const TURN: Duration = Duration::from_millis(16);

pub type Work = Box<dyn FnOnce() + Send>;

thread_local! {
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
    /// The work of the fiber that is about to begin.
    static BEGINNING: Cell<Option<Work>> = const { Cell::new(None) };
    /// The fiber that is running: what wakes it, and when its turn ends.
    static RUNNING: RefCell<Option<(Waker, Duration)>> = const { RefCell::new(None) };
    /// What the core has read from the clock since it last offered to yield. A second reading would slow the search.
    static LATEST: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Must be awaited to its end, since a paused stack cannot be dropped.
pub async fn run(work: Work) {
    let id = LAST_ID.get().wrapping_add(1);
    LAST_ID.set(id);
    BEGINNING.set(Some(work));
    let take_turn = |context: &mut Context| {
        RUNNING.set(Some((context.waker().clone(), executor::now() + TURN)));
        let has_ended = imports::resume(id);
        RUNNING.set(None);
        if has_ended { Poll::Ready(()) } else { Poll::Pending }
    };
    poll_fn(take_turn).await;
}

/// The bottom of each fiber's stack.
pub fn begin() {
    BEGINNING.take().expect("a fiber is given its work")();
}

/// Pauses the fiber until the future is ready.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let (waker, _) = RUNNING.with_borrow(Option::clone).expect("only a fiber can block");
    let mut future = pin!(future);
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(value) => return value,
            Poll::Pending => imports::pause(),
        }
    }
}

/// The time, for the core.
pub fn now() -> Duration {
    let now = executor::now();
    LATEST.set(Some(now));
    now
}

/// Lets the others run, if this is a fiber whose turn is over.
pub fn yield_if_due() {
    let now = || LATEST.take().unwrap_or_else(executor::now);
    if RUNNING.with_borrow(|running| running.as_ref().is_some_and(|&(_, ends)| now() >= ends)) {
        block_on(executor::sleep(Duration::ZERO));
    }
}
