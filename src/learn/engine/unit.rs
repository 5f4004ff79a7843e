//! The games of a run, in pieces that any machine can play.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dualchess_core::rules::Variant;
use serde::{Deserialize, Serialize};

use crate::data::{Contestant, Family, SearchLimit, Seat, encode, pair_score};

/// The version of a [`Unit`] as JSON.
pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub(super) version: u32,
    pub(super) variant: Variant,
    pub(super) options: Vec<(String, String)>,
    pub(super) sides: [Entrant; 2],
    pub(super) seed: u64,
    pub(super) task: Task,
}

/// One side of a unit's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entrant {
    pub profile: PathBuf,
    /// Coefficients that are laid over the profile's, as `name=value` pairs.
    pub set: String,
    pub limit: SearchLimit,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    /// The first side plays the strong game, and the second the cheap ones.
    Family(u64),
    Pairs {
        first: u64,
        count: u32,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Played {
    /// A family as training records, the strong game last.
    pub(super) games: Vec<Vec<u8>>,
    /// The first side's in each pair.
    pub(super) half_points: Vec<usize>,
}

/// What a thread keeps from one unit to the next.
#[derive(Default)]
pub(crate) struct Table {
    seats: [Seat; 2],
    /// Reading a profile takes as long as a few moves.
    seated: Option<(Unit, [Contestant; 2])>,
}

impl Unit {
    pub fn play(&self, Table { seats, seated }: &mut Table) -> Result<Played> {
        ensure!(self.version == VERSION, "the unit has version {}, and this program reads {VERSION}", self.version);
        let is_same =
            |unit: &Unit| (unit.variant, &unit.options, &unit.sides) == (self.variant, &self.options, &self.sides);
        let contestants = match seated.take().filter(|(unit, _)| is_same(unit)) {
            Some((_, contestants)) => contestants,
            None => [self.contestant(&self.sides[0])?, self.contestant(&self.sides[1])?],
        };
        let contestants = seated.insert((self.clone(), contestants)).1.each_ref();
        match self.task {
            Task::Family(index) => {
                let Family { strong, cheap } = Family::play(contestants, seats, self.variant, self.seed, index)?;
                Ok(Played { games: cheap.iter().chain([&strong]).map(encode).collect(), ..Played::default() })
            }
            Task::Pairs { first, count } => {
                let pairs = first..first.saturating_add(count.into());
                let half_points = pairs.map(|pair| pair_score(contestants, seats, self.variant, self.seed, pair));
                Ok(Played { half_points: half_points.collect::<Result<_>>()?, ..Played::default() })
            }
        }
    }

    fn contestant(&self, Entrant { profile, set, limit }: &Entrant) -> Result<Contestant> {
        ensure!(*limit != SearchLimit::default(), "the unit has no limit");
        let mut options = [&self.options[..], &[("Profile".into(), profile.to_string_lossy().into())]].concat();
        let contestant = Contestant::new(&options, *limit)?;
        if set.is_empty() {
            return Ok(contestant);
        }
        let evaluation = if contestant.has_network(&self.variant) { "network" } else { "coefficients" };
        options.extend([("Evaluation".into(), evaluation.into()), ("Set".into(), set.clone())]);
        Contestant::new(&options, *limit)
    }
}
