//! Fits the model of winning chances to how games really ended.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use dualchess_core::explain::Model;
use dualchess_core::rules::Variant;
use dualchess_core::search::Score;
use serde::Serialize;

use crate::data::{PlayedGame, read};

/// With fewer strong games, a run leaves the chances and the ratings as they are.
pub(super) const FEWEST_GAMES: u64 = 40;

/// Scores this close share a bin, so memory and time do not grow with the data.
const SCORE_STEP: i32 = 10;

/// The search for the best parameters goes from the first step size down to the second.
const FIRST_STEP: f64 = 0.5;
const LAST_STEP: f64 = 1e-4;

/// Keeps the curves flat where the data says little, in one game's loss per squared parameter. The positions
/// of a game share its result, so it is games that count as evidence.
const L2_PENALTY: f64 = 1.0;

/// A margin and a spread stay within these logarithms, even for data with no draw or no upset.
const LOWEST_LEVEL: f64 = 0.0;
const HIGHEST_LEVEL: f64 = 9.0;

const BANDS: usize = 10;

/// The wins, draws and losses that followed each score and total mass.
#[derive(Default)]
pub(crate) struct Results {
    bins: BTreeMap<(i32, u32), [u64; 3]>,
    pub games: u64,
    pub positions: u64,
}

/// The positions for which a model expects about the same result.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Band {
    pub positions: u64,
    /// The mean result that the model expects, and the one that came.
    pub expected: f64,
    pub actual: f64,
}

impl Results {
    pub(super) fn read(files: &[PathBuf], variant: Variant) -> Result<Results> {
        let mut results = Results::default();
        read::for_each_game(files, Some(variant), |game| {
            results.add(&game);
            Ok(())
        })?;
        Ok(results)
    }

    /// Counts the positions that have an estimate for a score.
    pub fn add(&mut self, game: &PlayedGame) {
        let before = self.positions;
        for sample in game.samples() {
            if let Some(Score::Cp(score)) = sample.score {
                self.count(score, Model::mass_of(&sample.position), (2.0 - 2.0 * sample.result) as usize, 1);
            }
        }
        self.games += u64::from(self.positions > before);
    }

    fn count(&mut self, score: i32, mass: u32, ending: usize, times: u64) {
        let step = f64::from(SCORE_STEP);
        self.bins.entry((((f64::from(score) / step).round() * step) as i32, mass)).or_default()[ending] += times;
        self.positions += times;
    }

    /// The mean of minus the logarithm of the chance that a model gave to what happened.
    pub fn loss(&self, model: &Model) -> f64 {
        let of_bin = |(&(score, mass), counts): (&(i32, u32), &[u64; 3])| {
            let pairs = counts.iter().zip(model.probabilities(score, mass)).filter(|(count, _)| **count > 0);
            pairs.map(|(&count, chance)| -(count as f64) * chance.max(f64::EPSILON).ln()).sum::<f64>()
        };
        self.bins.iter().map(of_bin).sum::<f64>() / self.positions.max(1) as f64
    }

    /// The likeliest model, by a compass search: there are only six parameters.
    pub fn fit(&self, start: Model) -> Model {
        let cost = |model: &Model| {
            let slopes = model.margin[1..].iter().chain(&model.spread[1..]);
            self.loss(model) + L2_PENALTY / self.games.max(1) as f64 * slopes.map(|slope| slope * slope).sum::<f64>()
        };
        let (mut best, mut step) = ((start, cost(&start)), FIRST_STEP);
        while step > LAST_STEP {
            let tried = neighbours(best.0, step).map(|model| (model, cost(&model)));
            match tried.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some(better) if better.1 < best.1 => best = better,
                _ => step /= 2.0,
            }
        }
        best.0
    }

    /// How well a model's expectations come true, in the bands that have any position.
    pub fn bands(&self, model: &Model) -> Vec<Band> {
        let mut sums = [Band::default(); BANDS];
        for (&(score, mass), &[wins, draws, losses]) in &self.bins {
            let (expected, positions) = (model.chances(score, mass).expected(), wins + draws + losses);
            let sum = &mut sums[((expected * BANDS as f64) as usize).min(BANDS - 1)];
            sum.positions += positions;
            sum.expected += expected * positions as f64;
            sum.actual += wins as f64 + draws as f64 / 2.0;
        }
        let mean = |Band { positions, expected, actual }| Band {
            positions,
            expected: expected / positions as f64,
            actual: actual / positions as f64,
        };
        sums.into_iter().filter(|sum| sum.positions > 0).map(mean).collect()
    }
}

fn neighbours(model: Model, step: f64) -> impl Iterator<Item = Model> {
    let nudged = move |index: usize, change: f64| {
        let mut model = model;
        let curve = if index < 3 { &mut model.margin } else { &mut model.spread };
        curve[index % 3] += change;
        curve[0] = curve[0].clamp(LOWEST_LEVEL, HIGHEST_LEVEL);
        model
    };
    (0..6).flat_map(move |index| [nudged(index, step), nudged(index, -step)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_model_that_made_the_results() {
        let truth = Model { version: 1, margin: [4.5, -0.4, 0.0], spread: [5.2, 0.5, 0.1] };
        let mut results = Results { games: 100_000, ..Results::default() };
        for (score, mass) in (-600..=600).step_by(100).flat_map(|score| [10, 24, 50].map(|mass| (score, mass))) {
            for (ending, chance) in truth.probabilities(score, mass).into_iter().enumerate() {
                results.count(score, mass, ending, (chance * 1e5) as u64);
            }
        }
        let fitted = results.fit(Model { version: 1, margin: [3.0, 0.0, 0.0], spread: [6.0, 0.0, 0.0] });
        let pairs = fitted.margin.iter().chain(&fitted.spread).zip(truth.margin.iter().chain(&truth.spread));
        assert!(pairs.into_iter().all(|(found, real)| (found - real).abs() < 0.03), "{fitted:?}");
        assert!(results.bands(&fitted).iter().all(|band| (band.expected - band.actual).abs() < 0.005));
    }
}
