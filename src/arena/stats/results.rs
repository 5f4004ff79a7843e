//! One player's results against another, or against the field.

use std::ops::AddAssign;

use super::{Estimate, Pentanomial};

/// Pairs are the unit of the statistics while at most one game in this many lacks its partner.
const GAMES_PER_UNPAIRED: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Results {
    /// Losses, draws and wins.
    pub(crate) games: [u64; 3],
    pub(crate) pairs: Pentanomial,
}

impl Results {
    pub(crate) fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub(crate) fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    pub(crate) fn is_paired(&self) -> bool {
        let unpaired = self.count().saturating_sub(2 * self.pairs.pairs());
        self.pairs.pairs() > 0 && unpaired <= (self.count() / GAMES_PER_UNPAIRED).max(1)
    }

    /// The independent samples: pairs, or else single games, each scored as a pair of two equal results.
    pub(super) fn samples(&self) -> Pentanomial {
        let [losses, draws, wins] = self.games;
        if self.is_paired() { self.pairs } else { Pentanomial([losses, 0, draws, 0, wins]) }
    }

    pub(crate) fn estimate(&self) -> Option<Estimate> {
        let estimate = self.samples().estimate()?;
        let scale = if self.is_paired() { 1.0 } else { std::f64::consts::SQRT_2 };
        Some(Estimate { nelo: scale * estimate.nelo, nelo_error: scale * estimate.nelo_error, ..estimate })
    }

    fn reversed(mut self) -> Results {
        self.games.reverse();
        Results { pairs: self.pairs.reversed(), ..self }
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.games = std::array::from_fn(|i| self.games[i] + other.games[i]);
        self.pairs += other.pairs;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HeadToHead {
    pub(crate) all: Results,
    /// Without the games that repeat an earlier one, and so are no new evidence.
    pub(crate) distinct: Results,
}

impl HeadToHead {
    pub(crate) fn from_pairs(pairs: Pentanomial) -> HeadToHead {
        let results = Results { games: [0; 3], pairs };
        HeadToHead { all: results, distinct: results }
    }

    pub(crate) fn repeated_games(&self) -> u64 {
        self.all.count() - self.distinct.count()
    }

    pub(crate) fn is_significant(&self) -> bool {
        self.all.samples().is_significant() && self.distinct.samples().is_significant()
    }

    /// These results as the opponent counts them.
    pub(super) fn reversed(self) -> HeadToHead {
        HeadToHead { all: self.all.reversed(), distinct: self.distinct.reversed() }
    }
}

impl AddAssign for HeadToHead {
    fn add_assign(&mut self, other: HeadToHead) {
        self.all += other.all;
        self.distinct += other.distinct;
    }
}
