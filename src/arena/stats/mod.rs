//! What a set of results says about strength.

mod elo;
mod ratings;
mod results;
mod scoreboard;
mod sprt;

pub(crate) use elo::{Estimate, Pentanomial};
pub(crate) use ratings::{Rating, ratings};
pub(crate) use results::{HeadToHead, Results};
pub(crate) use scoreboard::{Player, Scoreboard};
pub(crate) use sprt::{Hypothesis, Model, Sprt};

/// Normalized Elo for an advantage of one standard deviation a game.
const NORMALIZED_SCALE: f64 = 800.0 / std::f64::consts::LN_10;
/// A normal variable lies within this many deviations of its mean 95 times in 100.
pub(crate) const Z_95: f64 = 1.959_964;
/// A pair's score, as a share of its two points, for each of the five counts.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

fn mean_and_variance(frequencies: &[f64; 5]) -> (f64, f64) {
    let mean: f64 = (0..5).map(|i| frequencies[i] * SCORES[i]).sum();
    (mean, (0..5).map(|i| frequencies[i] * (SCORES[i] - mean).powi(2)).sum())
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}
