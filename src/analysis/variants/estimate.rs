//! Figures with their margins. Games are independent and their moves are not, so every margin
//! comes from how much the games differ.

use serde::Serialize;

use crate::arena::stats::Z_95;

/// A figure and its 95% margin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    /// From each game's influence: how far it moves the value, to first order.
    pub fn from_influences(value: f64, influences: impl ExactSizeIterator<Item = f64>) -> Estimate {
        let games = influences.len() as f64;
        let variance = influences.map(|influence| influence * influence).sum::<f64>() * games / (games - 1.0).max(1.0);
        Estimate { value, error: Z_95 * variance.sqrt() }
    }

    /// The sum of the games' first numbers over the sum of their second.
    pub fn ratio(games: impl ExactSizeIterator<Item = (f64, f64)> + Clone) -> Estimate {
        let total = games.clone().map(|(_, count)| count).sum::<f64>().max(f64::MIN_POSITIVE);
        let value = games.clone().map(|(sum, _)| sum).sum::<f64>() / total;
        Estimate::from_influences(value, games.map(|(sum, count)| (sum - value * count) / total))
    }

    pub fn mean(games: impl ExactSizeIterator<Item = f64> + Clone) -> Estimate {
        Estimate::ratio(games.map(|value| (value, 1.0)))
    }

    /// The mean of numbers from 0 to 1. What never happened in n games may still happen in 3 of n.
    pub fn share(games: impl ExactSizeIterator<Item = f64> + Clone) -> Estimate {
        let least_error = (3.0 / games.len() as f64).min(1.0);
        let mean = Estimate::mean(games);
        Estimate { error: mean.error.max(least_error), ..mean }
    }

    /// The difference of two independent figures.
    pub fn minus(self, other: Estimate) -> Estimate {
        Estimate { value: self.value - other.value, error: self.error.hypot(other.error) }
    }

    /// Whether zero lies outside the margin.
    pub fn is_significant(self) -> bool {
        self.value.abs() > self.error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_holds_the_truth_19_times_in_20_though_a_games_moves_are_alike() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut trial = || {
            let game = |_| (f64::from(rng.u8(..4) == 0), f64::from(rng.u8(10..50)));
            let games: Vec<_> = (0..200).map(game).collect();
            let estimate = Estimate::ratio(games.iter().map(|&(all_or_none, moves)| (all_or_none * moves, moves)));
            (estimate.value - 0.25).abs() <= estimate.error
        };
        let held = (0..1000).filter(|_| trial()).count();
        assert!((925..=970).contains(&held), "{held}");
    }
}
