//! Where a run's units are played: on this machine's cores, or by a driver on its standard streams.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use anyhow::{Context, Result};
use serde::Deserialize;

use super::unit::{Played, Table, Unit};
use crate::work::Workers;

/// Starting a process elsewhere costs about as much as a pair of games.
const RELAYED_PAIRS: u32 = 4;

pub(crate) struct Venue {
    /// One for each unit that is played at once.
    workers: Workers,
    relay: Option<Relay>,
}

impl Venue {
    pub fn local(workers: Workers) -> Venue {
        Venue { workers, relay: None }
    }

    /// Has so many units out at once.
    pub fn relayed(units: usize) -> Venue {
        Venue { workers: Workers::new(Some(units)), relay: Some(Relay::listen()) }
    }

    pub(super) fn pairs_in_a_unit(&self) -> u32 {
        if self.relay.is_some() { RELAYED_PAIRS } else { 1 }
    }

    /// Hands each result to `take`, in the order of the units, until it has had enough.
    pub(super) fn play(
        &self,
        units: impl IntoIterator<Item = Unit>,
        mut take: impl FnMut(Played) -> Result<bool>,
    ) -> Result<()> {
        let play = |table: &mut Table, unit: Unit| match &self.relay {
            Some(relay) => relay.play(&unit),
            None => unit.play(table),
        };
        self.workers.in_order(units, play, |played| take(played?))
    }
}

/// Who waits for each answer. It is `None` once no more can come.
type Waiting = Arc<Mutex<Option<BTreeMap<u64, mpsc::Sender<Played>>>>>;

/// Prints `{"id", "unit"}` lines, and reads `{"id", "played"}` lines in any order.
struct Relay {
    next_id: AtomicU64,
    waiting: Waiting,
}

#[derive(Deserialize)]
struct Answer {
    id: u64,
    played: Played,
}

impl Relay {
    fn listen() -> Relay {
        let waiting: Waiting = Arc::new(Mutex::new(Some(BTreeMap::new())));
        let relay = Relay { next_id: 0.into(), waiting: Arc::clone(&waiting) };
        std::thread::spawn(move || {
            let waiting = || waiting.lock().unwrap_or_else(PoisonError::into_inner);
            for (number, line) in (1..).zip(std::io::stdin().lock().lines().map_while(Result::ok)) {
                let answer = serde_json::from_str(&line);
                let answer = answer.inspect_err(|error| log::error!("standard input, line {number}: {error}"));
                let Ok(Answer { id, played }) = answer else { break };
                if let Some(sender) = waiting().as_mut().and_then(|waiting| waiting.remove(&id)) {
                    _ = sender.send(played);
                }
            }
            *waiting() = None;
        });
        relay
    }

    fn play(&self, unit: &Unit) -> Result<Played> {
        const GONE: &str = "the driver no longer answers; the same command resumes the run";
        let (id, (sender, answer)) = (self.next_id.fetch_add(1, Relaxed), mpsc::channel());
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).as_mut().context(GONE)?.insert(id, sender);
        writeln!(std::io::stdout().lock(), "{}", serde_json::json!({"id": id, "unit": unit})).context(GONE)?;
        answer.recv().context(GONE)
    }
}
