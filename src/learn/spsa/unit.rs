//! One step's games, as a piece of work that any machine can do.

use anyhow::{Result, ensure};
use dualchess_core::rules::Variant;
use serde::{Deserialize, Serialize};

use crate::data::{Contestant, SearchLimit, Seat, pair_score};

/// The version of both a [`Unit`] and a [`StepResult`] as JSON.
pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub(super) version: u32,
    /// A checksum of the run's settings, so that no other run takes its result.
    pub(super) run: u32,
    pub(super) step: u32,
    pub(super) seed: u64,
    pub(super) pairs: u32,
    pub(super) variant: Variant,
    pub(super) limit: SearchLimit,
    pub(super) options: Vec<(String, String)>,
    /// Every coefficient of each of the two contestants, as `name=value` pairs.
    pub(super) plus: String,
    pub(super) minus: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StepResult {
    pub(super) version: u32,
    pub(super) run: u32,
    pub(super) step: u32,
    /// The wins of `plus` less its losses.
    pub(super) lead: i32,
}

impl Unit {
    pub fn play(&self, seats: &mut [Seat; 2]) -> Result<StepResult> {
        ensure!(self.version == VERSION, "the unit has version {}, and this program reads {VERSION}", self.version);
        ensure!(self.limit != SearchLimit::default(), "the unit has no limit");
        let contestant = Contestant::new(&self.options, self.limit)?;
        let (plus, minus) = (contestant.with_pairs(&self.plus)?, contestant.with_pairs(&self.minus)?);
        let first = u64::from(self.step) * u64::from(self.pairs);
        let mut lead = 0;
        for pair in first..first + u64::from(self.pairs) {
            lead += pair_score([&plus, &minus], seats, self.variant, self.seed, pair)? as i32 - 2;
        }
        Ok(StepResult { version: VERSION, run: self.run, step: self.step, lead })
    }
}
