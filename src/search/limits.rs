//! What ends a search: its limits, and signals from outside.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::rules::Move;

/// When a search ends: at the first limit that it meets. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The depth of the last iteration, in plies.
    pub depth: Option<u32>,
    /// The number of positions to visit.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// The mover's clock, from which the search takes what it sees fit.
    pub clock: Option<Clock>,
    /// End on finding a win in at most this many moves.
    pub mate: Option<u32>,
    /// Consider only these moves. They are ignored if none of them is legal.
    pub search_moves: Option<Vec<Move>>,
}

impl Limits {
    /// A search to this depth.
    pub fn depth(plies: u32) -> Limits {
        Limits { depth: Some(plies), ..Limits::default() }
    }

    /// A search of this many positions.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// A search of this duration.
    pub fn movetime(time: Duration) -> Limits {
        Limits { movetime: Some(time), ..Limits::default() }
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves, this one included, until the clock is filled again.
    pub moves_to_go: Option<u32>,
}

/// What another thread can tell a running search.
#[derive(Debug)]
pub(crate) struct Signals {
    start: Instant,
    stopped: AtomicBool,
    /// Since when the mover's own time runs; unset while it ponders.
    on_the_clock: OnceLock<Instant>,
}

impl Signals {
    /// The search's time counts from now.
    pub fn new(pondering: bool) -> Signals {
        let start = Instant::now();
        Signals {
            start,
            stopped: AtomicBool::new(false),
            on_the_clock: if pondering { OnceLock::new() } else { start.into() },
        }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn ponderhit(&self) {
        self.on_the_clock.get_or_init(Instant::now);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The mover's own time that has been spent; `None` while it ponders.
    pub fn spent(&self) -> Option<Duration> {
        self.on_the_clock.get().map(Instant::elapsed)
    }
}
