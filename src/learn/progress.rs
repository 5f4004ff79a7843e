//! What a run has spent and decided so far, kept in a journal.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::arena::stats::Pentanomial;
use crate::run::journal::Journal;

/// The time spent is saved this often, in seconds, so a kill loses count of no more than that.
const CLOCK_INTERVAL: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Match {
    /// A generation's candidate against the best so far.
    Trial(u32),
    /// The best after a generation against what the run began with.
    Final(u32),
    /// The best after a generation, with refitted ratings against without.
    Ratings(u32),
}

/// What a generation tries to improve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Coefficients,
    Network,
    Margins,
}

/// One round of playing, learning and confirming.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Generation {
    pub generation: u32,
    pub games: u64,
    /// Its candidate's results against the best so far.
    pub pentanomial: Pentanomial,
    pub kept: bool,
    pub subject: Subject,
    /// When in the run it ended.
    pub seconds: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Seconds(f64),
    Pair(Match, usize),
    Generation(Generation),
    /// The lead in the next SPSA step of the generation that is under way.
    Lead(i32),
}

#[derive(Default)]
struct State {
    /// The time spent, as last written down.
    seconds: f64,
    matches: BTreeMap<Match, Pentanomial>,
    generations: Vec<Generation>,
    leads: Vec<i32>,
}

impl State {
    fn apply(&mut self, entry: Entry) {
        match entry {
            Entry::Seconds(seconds) => self.seconds = seconds,
            Entry::Pair(of, half_points) => self.matches.entry(of).or_default().add_pair(half_points.min(4)),
            Entry::Generation(generation) => {
                self.generations.push(generation);
                self.leads.clear();
            }
            Entry::Lead(lead) => self.leads.push(lead),
        }
    }
}

pub(super) struct ProgressLog {
    journal: Journal,
    state: State,
    /// When this process took over.
    opened: Instant,
    seconds_on_opening: f64,
}

impl ProgressLog {
    pub fn open(path: &Path) -> Result<ProgressLog> {
        let mut state = State::default();
        let journal = Journal::open(path, |record| {
            state.apply(serde_json::from_slice(record)?);
            Ok(())
        })?;
        Ok(ProgressLog { journal, opened: Instant::now(), seconds_on_opening: state.seconds, state })
    }

    /// The time spent on this run, by all the processes that have worked on it.
    pub fn seconds(&mut self) -> Result<f64> {
        let seconds = self.seconds_on_opening + self.opened.elapsed().as_secs_f64();
        if seconds > self.state.seconds + CLOCK_INTERVAL {
            self.write(Entry::Seconds(seconds))?;
        }
        Ok(seconds)
    }

    pub fn results(&self, of: Match) -> Pentanomial {
        self.state.matches.get(&of).copied().unwrap_or_default()
    }

    pub fn add_pair(&mut self, of: Match, half_points: usize) -> Result<()> {
        self.write(Entry::Pair(of, half_points))
    }

    pub fn generations(&self) -> &[Generation] {
        &self.state.generations
    }

    pub fn add_generation(&mut self, generation: Generation) -> Result<()> {
        self.write(Entry::Generation(generation))
    }

    pub fn leads(&self) -> &[i32] {
        &self.state.leads
    }

    pub fn add_lead(&mut self, lead: i32) -> Result<()> {
        self.write(Entry::Lead(lead))
    }

    /// Writes the clock down now.
    pub fn stop_clock(&mut self) -> Result<()> {
        let seconds = self.seconds()?;
        self.write(Entry::Seconds(seconds))
    }

    fn write(&mut self, entry: Entry) -> Result<()> {
        self.journal.append(&serde_json::to_vec(&entry)?)?;
        self.state.apply(entry);
        Ok(())
    }
}
