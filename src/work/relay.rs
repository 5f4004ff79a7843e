//! Both ends of the relay, which is lines of JSON on standard streams. docs/cluster.md describes them.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use crossbeam::channel::{self, Sender};
use dualchess_core::rules::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Unit;
use super::attachment::Attachment;
use crate::run::this_build;

const GONE: &str = "no more results come on standard input; the same command resumes the run";

/// A unit on its way out.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    unit: u64,
    /// Only the build that asks may play it.
    build: String,
    /// The attachments that it names.
    needs: Vec<String>,
    pub kind: String,
    games: Value,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    answer: u64,
    build: String,
    played: Value,
}

/// The run's end, which prints units and reads their answers in any order.
pub(super) struct Relay {
    next_id: AtomicU64,
    outstanding: Arc<Mutex<Outstanding>>,
    /// For each path that has been sent, its attachment and the path by which units name it.
    sent: Mutex<BTreeMap<PathBuf, (String, PathBuf)>>,
}

#[derive(Default)]
struct Outstanding {
    waiting: BTreeMap<u64, Sender<Value>>,
    /// The units with lower ids are no longer wanted.
    first_wanted: u64,
}

impl Relay {
    pub fn listen() -> Relay {
        let relay = Relay { next_id: 0.into(), outstanding: Arc::default(), sent: Mutex::default() };
        let outstanding = Arc::clone(&relay.outstanding);
        std::thread::spawn(move || {
            for (number, line) in (1..).zip(io::stdin().lock().lines()) {
                match line.map_err(Into::into).and_then(|line| read_answer(&line)) {
                    Ok(Answer { answer, played, .. }) => {
                        _ = locked(&outstanding).waiting.remove(&answer).map(|waiter| waiter.send(played));
                    }
                    Err(error) => {
                        log::error!("standard input, line {number}: {error:#}");
                        break;
                    }
                }
            }
            *locked(&outstanding) = Outstanding { waiting: BTreeMap::new(), first_wanted: u64::MAX };
        });
        relay
    }

    /// Ids rise in the order in which the run needs the results.
    pub fn next_id(&self) -> u64 {
        self.next_id.fetch_add(1, Relaxed)
    }

    pub fn play<U: Unit>(&self, id: u64, unit: &U) -> Result<U::Played> {
        let (waiter, answer) = channel::bounded(1);
        {
            let mut outstanding = locked(&self.outstanding);
            ensure!(id >= outstanding.first_wanted, GONE);
            outstanding.waiting.insert(id, waiter);
        }
        let (mut unit, mut needs) = (unit.clone(), Vec::new());
        unit.move_files(&mut |path| self.attach(path, &mut needs))?;
        let games = serde_json::to_value(unit)?;
        print(&Request { unit: id, build: this_build().into(), needs, kind: U::KIND.into(), games })?;
        serde_json::from_value(answer.recv().ok().context(GONE)?)
            .with_context(|| format!("the answer to unit {id} is damaged"))
    }

    /// Gives up every unit that has an id.
    pub fn cancel_all(&self) {
        let first_wanted = self.next_id.load(Relaxed);
        {
            let mut outstanding = locked(&self.outstanding);
            *outstanding =
                Outstanding { waiting: BTreeMap::new(), first_wanted: first_wanted.max(outstanding.first_wanted) };
        }
        // If nobody reads this, nobody is playing them.
        _ = print(&json!({"cancel_below": first_wanted}));
    }

    /// Prints a file the first time that a unit names it, and returns the path that stands for it.
    fn attach(&self, path: &Path, needs: &mut Vec<String>) -> Result<Option<PathBuf>> {
        let mut sent = locked(&self.sent);
        if !sent.contains_key(path) {
            let Some((attachment, named)) = Attachment::read(path)? else { return Ok(None) };
            print(&attachment)?;
            sent.insert(path.to_owned(), (attachment.attachment, named));
        }
        let (attachment, named) = &sent[path];
        needs.extend(Some(attachment.clone()).filter(|attachment| !needs.contains(attachment)));
        Ok(Some(named.clone()))
    }
}

fn read_answer(line: &str) -> Result<Answer> {
    let answer: Answer = serde_json::from_str(line).context("it is not an answer of `dualchess work`")?;
    ensure!(answer.build == this_build(), "it was played by build {}, not {}", excerpt(&answer.build), this_build());
    Ok(answer)
}

fn print(line: &impl Serialize) -> Result<()> {
    let line = serde_json::to_string(line)? + "\n";
    io::stdout().lock().write_all(line.as_bytes()).context("nobody reads the units; the same command resumes the run")
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The other machine's end, which keeps the attachments in a temporary folder.
pub(crate) struct Worker {
    attachments: TempDir,
    first_wanted: u64,
}

impl Worker {
    pub fn new() -> Result<Worker> {
        let attachments = TempDir::with_prefix("dualchess-").context("cannot make a temporary folder")?;
        Ok(Worker { attachments, first_wanted: 0 })
    }

    /// Takes a line of a run's output, and returns it as a request if it is a unit to play. The run's own report goes
    /// to `other`.
    pub fn read(&mut self, line: &str, other: impl FnOnce(&str)) -> Result<Option<Request>> {
        match line.strip_prefix("{\"").and_then(|rest| rest.split_once('"')).map(|(first_key, _)| first_key) {
            Some("unit") => {
                let request: Request = serde_json::from_str(line)?;
                let (wanted, own) = (excerpt(&request.build), this_build());
                ensure!(wanted == own, "the unit is for build {wanted}, and this is {own}");
                return Ok((request.unit >= self.first_wanted).then_some(request));
            }
            Some("attachment") => serde_json::from_str::<Attachment>(line)?.unpack(self.attachments.path())?,
            Some("cancel_below") => {
                let below = serde_json::from_str::<Value>(line)?["cancel_below"].as_u64();
                self.first_wanted = self.first_wanted.max(below.unwrap_or_default());
            }
            _ => other(line),
        }
        Ok(None)
    }

    /// Plays no more units.
    pub fn cancel_all(&mut self) {
        self.first_wanted = u64::MAX;
    }

    /// Has a request played, and returns the line that answers it.
    pub fn answer<U: Unit>(&self, request: Request, play: impl FnOnce(&U) -> Result<U::Played>) -> Result<String> {
        let mut unit: U = serde_json::from_value(request.games)?;
        unit.move_files(&mut |path| Attachment::locate(path, self.attachments.path()))?;
        let played = serde_json::to_value(play(&unit)?)?;
        Ok(serde_json::to_string(&Answer { answer: request.unit, build: request.build, played })?)
    }
}
