//! Elo and its margin, from pairs of games.

use serde::{Deserialize, Serialize};

use super::{NORMALIZED_SCALE, SCORES, Z_95, mean_and_variance};

/// Scores are held this far from 0 and 1, so that a clean sweep has a finite Elo, of about 1200.
const EXTREME_SCORE: f64 = 0.001;
/// With fewer decisive pairs, one of two equal players wins them all more than one time in twenty.
const FEWEST_UNEVEN_PAIRS: u64 = 6;

/// How many pairs of games scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pentanomial(pub(crate) [u64; 5]);

/// An advantage with its 95% margin. The normalized figures are not finite if all pairs scored alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub(crate) elo: f64,
    pub(crate) elo_error: f64,
    pub(crate) nelo: f64,
    pub(crate) nelo_error: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub(crate) los: f64,
}

impl Pentanomial {
    /// Counts a pair that scored from 0 to 4 half points.
    pub(crate) fn add_pair(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub(crate) fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// These pairs as the opponent counts them.
    pub(crate) fn reversed(mut self) -> Pentanomial {
        self.0.reverse();
        self
    }

    /// `None` if there is no pair.
    pub(crate) fn estimate(&self) -> Option<Estimate> {
        let (mean, variance) = self.moments()?;
        let margin = Z_95 * (variance / self.pairs() as f64).sqrt();
        let deviation_of_a_game = (2.0 * variance).sqrt();
        Some(Estimate {
            elo: elo(mean),
            elo_error: (elo(mean + margin) - elo(mean - margin)) / 2.0,
            nelo: NORMALIZED_SCALE * (mean - 0.5) / deviation_of_a_game,
            nelo_error: NORMALIZED_SCALE * margin / deviation_of_a_game,
            los: normal_distribution(self.z_score()),
        })
    }

    /// Whether equal players would give so uneven a result less than one time in twenty.
    pub(crate) fn is_significant(&self) -> bool {
        self.pairs() - self.0[2] >= FEWEST_UNEVEN_PAIRS && self.z_score().abs() > Z_95
    }

    /// Whether the results are significant, and in the player's favour.
    pub(crate) fn is_ahead(&self) -> bool {
        self.is_significant() && self.z_score() > 0.0
    }

    /// The mean and the variance of a pair's score.
    pub(super) fn moments(&self) -> Option<(f64, f64)> {
        let pairs = self.pairs() as f64;
        (pairs > 0.0).then(|| mean_and_variance(&self.0.map(|count| count as f64 / pairs)))
    }

    /// The z-score, with the variance of the null hypothesis, since the sample's own is zero in a sweep.
    fn z_score(&self) -> f64 {
        let sum = |power| (0..5).map(|i| self.0[i] as f64 * (SCORES[i] - 0.5).powi(power)).sum::<f64>();
        sum(1) / sum(2).sqrt().max(f64::MIN_POSITIVE)
    }
}

impl std::ops::AddAssign for Pentanomial {
    fn add_assign(&mut self, other: Pentanomial) {
        self.0 = std::array::from_fn(|i| self.0[i] + other.0[i]);
    }
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(EXTREME_SCORE, 1.0 - EXTREME_SCORE);
    400.0 * (score / (1.0 - score)).log10()
}

/// The chance that a standard normal variable is below `z`.
fn normal_distribution(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normal_distribution_has_its_known_values() {
        for (z, expected) in [(0.0, 0.5), (1.0, 0.841_345), (-Z_95, 0.025), (30.0, 1.0)] {
            assert!((normal_distribution(z) - expected).abs() < 1e-6, "{z}");
        }
    }

    #[test]
    fn a_short_sweep_is_not_significant_and_a_long_one_is() {
        assert!(!Pentanomial([0, 0, 40, 0, 5]).is_significant());
        assert!(Pentanomial([0, 0, 0, 0, 6]).is_significant());
        assert_eq!(Pentanomial([0, 0, 0, 0, 6]).estimate().unwrap().elo.round(), 1200.0);
        assert_eq!(Pentanomial([0, 0, 9, 0, 0]).estimate().unwrap().los, 0.5);
    }
}
