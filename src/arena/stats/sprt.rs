//! The generalized sequential probability ratio test on pairs of games.

use serde::Serialize;

use super::{NORMALIZED_SCALE, Pentanomial, SCORES, expected_score, mean_and_variance};

/// Stands in for a count of zero, so that every hypothesis can be fitted.
const ZERO_COUNT: f64 = 0.001;
const TOLERANCE: f64 = 1e-12;
const MOST_STEPS: usize = 200;

/// What the two bounds of a test measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Model {
    /// The advantage in standard deviations, so that a test's length does not depend on the draw rate
    #[default]
    Normalized,
    /// Ordinary Elo
    Logistic,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

/// A test of "the advantage is `elo1`" against "it is `elo0`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    pub(crate) model: Model,
    /// The chance of accepting H1 when H0 holds.
    pub(crate) alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub(crate) beta: f64,
}

impl Sprt {
    pub(crate) const USUAL_ERROR_RATE: f64 = 0.05;

    pub(crate) fn new(elo0: f64, elo1: f64, model: Model) -> Sprt {
        Sprt { elo0, elo1, model, alpha: Sprt::USUAL_ERROR_RATE, beta: Sprt::USUAL_ERROR_RATE }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub(crate) fn llr(&self, results: &Pentanomial) -> f64 {
        if results.pairs() == 0 {
            return 0.0;
        }
        let counts = results.0.map(|count| (count as f64).max(ZERO_COUNT));
        let pairs: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / pairs);
        let [under_h0, under_h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => mle(&observed, SCORES.map(|score| score - expected_score(elo))),
            Model::Normalized => mle_normalized(&observed, elo),
        });
        (0..5).map(|i| counts[i] * (under_h1[i] / under_h0[i]).ln()).sum()
    }

    /// `None` while the test must go on.
    pub(crate) fn accepted(&self, results: &Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(results), self.bounds());
        if llr >= upper { Some(Hypothesis::H1) } else { (llr <= lower).then_some(Hypothesis::H0) }
    }
}

/// The maximum-likelihood distribution among those under which `phi` has a mean of zero.
fn mle(observed: &[f64; 5], phi: [f64; 5]) -> [f64; 5] {
    let (least, greatest) = (phi.into_iter().fold(0.0, f64::min), phi.into_iter().fold(0.0, f64::max));
    // The Lagrange multiplier, by Newton's method, held inside the range that keeps all five positive.
    let (mut low, mut high, mut theta) = (-1.0 / greatest, -1.0 / least, 0.0);
    for _ in 0..MOST_STEPS {
        let (mut value, mut slope) = (0.0, 0.0);
        for i in 0..5 {
            let ratio = phi[i] / (1.0 + theta * phi[i]);
            value += observed[i] * ratio;
            slope += observed[i] * ratio * ratio;
        }
        let next = theta + value / slope;
        if value.abs() < TOLERANCE || next == theta {
            break;
        }
        *(if value > 0.0 { &mut low } else { &mut high }) = theta;
        theta = if low < next && next < high { next } else { low.midpoint(high) };
    }
    std::array::from_fn(|i| observed[i] / (1.0 + theta * phi[i]))
}

/// The maximum-likelihood distribution with this normalized Elo. The condition depends on the distribution's
/// own mean and deviation, so it is iterated.
fn mle_normalized(observed: &[f64; 5], elo: f64) -> [f64; 5] {
    let t = std::f64::consts::SQRT_2 * elo / NORMALIZED_SCALE;
    let condition = |fitted: &[f64; 5]| {
        let (mean, variance) = mean_and_variance(fitted);
        SCORES.map(|score| score - 0.5 - 0.5 * t * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance))
    };
    let mut fitted = [0.2; 5];
    let from_uniform = condition(&fitted);
    if !(from_uniform.iter().any(|&phi| phi > 0.0) && from_uniform.iter().any(|&phi| phi < 0.0)) {
        // From a uniform start, bounds of hundreds of Elo have no solution. This start has exactly that Elo.
        let wins = 0.5 + 0.5 * t / t.hypot(1.0);
        fitted = [1.0 - wins, 0.0, 0.0, 0.0, wins];
    }
    for _ in 0..MOST_STEPS {
        let next = mle(observed, condition(&fitted));
        let previous = std::mem::replace(&mut fitted, next);
        if (0..5).all(|i| (next[i] - previous[i]).abs() < TOLERANCE) {
            break;
        }
    }
    fitted
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The share of seeded tests that give the wrong verdict when `truth` holds exactly.
    fn error_rate(sprt: &Sprt, truth: Hypothesis, tests: u32) -> f64 {
        let elo = if truth == Hypothesis::H0 { sprt.elo0 } else { sprt.elo1 };
        let chances = chances_with(sprt.model, elo);
        let mut rng = Rng::with_seed(7);
        let mut run = || {
            let mut results = Pentanomial::default();
            loop {
                let mut left = rng.f64();
                results.add_pair(
                    (0..4)
                        .take_while(|&i| {
                            left -= chances[i];
                            left >= 0.0
                        })
                        .count(),
                );
                if let Some(verdict) = sprt.accepted(&results) {
                    return verdict;
                }
            }
        };
        (0..tests).filter(|_| run() != truth).count() as f64 / f64::from(tests)
    }

    /// A bell of pair scores, tilted until it has this Elo, with no help from the code under test.
    fn chances_with(model: Model, elo: f64) -> [f64; 5] {
        let tilted = |step: i32| {
            let weights: [f64; 5] =
                std::array::from_fn(|i| [1.0, 3.0, 5.0, 3.0, 1.0][i] * 1.0001_f64.powi(step * i as i32));
            weights.map(|weight| weight / weights.iter().sum::<f64>())
        };
        let measured = |chances: &[f64; 5]| {
            let estimate = Pentanomial(chances.map(|chance| (chance * 1e9) as u64)).estimate().unwrap();
            if model == Model::Normalized { estimate.nelo } else { estimate.elo }
        };
        (0..).map(tilted).find(|chances| measured(chances) >= elo - 1e-4).unwrap()
    }

    fn check_error_rates(elo1: f64, tests: u32) {
        for (model, elo1) in [(Model::Normalized, elo1), (Model::Logistic, 0.75 * elo1)] {
            for truth in [Hypothesis::H0, Hypothesis::H1] {
                let rate = error_rate(&Sprt::new(0.0, elo1, model), truth, tests);
                let deviation = (0.05 * 0.95 / f64::from(tests)).sqrt();
                println!("{model:?} [0, {elo1}], {truth:?} true: wrong in {rate:.4} ± {:.4}", 1.96 * deviation);
                // A test overshoots its bound a little, which makes it slightly safer than it claims.
                assert!((0.045 - 3.0 * deviation..0.05 + 3.0 * deviation).contains(&rate));
            }
        }
    }

    #[test]
    fn error_rates_are_as_stated() {
        check_error_rates(40.0, 800);
    }

    #[test]
    #[ignore = "takes a minute or more"]
    fn error_rates_are_as_stated_in_a_long_simulation() {
        check_error_rates(20.0, 10_000);
    }

    #[test]
    fn lopsided_results_and_wide_bounds_give_a_ratio_of_the_right_sign() {
        for model in [Model::Normalized, Model::Logistic] {
            for bound in [1.0, 50.0, 250.0, 1000.0] {
                for pairs in [1, 30, 1_000_000] {
                    let (sprt, sweep) = (Sprt::new(-bound, bound, model), Pentanomial([0, 0, 0, 0, pairs]));
                    let (won, lost) = (sprt.llr(&sweep), sprt.llr(&sweep.reversed()));
                    assert!(won > 0.0 && (won + lost).abs() < 1e-3 * won, "{sprt:?} {pairs}: {won} {lost}");
                }
            }
            assert_eq!(Sprt::new(0.0, 5.0, model).accepted(&Pentanomial([0, 0, 0, 0, 3])), None);
        }
    }
}
