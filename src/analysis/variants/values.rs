//! What a tower of each mass is worth, by logistic regression of results on material.
//!
//! One fit gives each mass a weight, and another gives one weight to mass as such. A tower's value
//! is the first over the second, so a tower that is worth just its mass has that value.

use dualchess_core::rules::{MASS_LIMIT, Position, Side};
use ndarray::{Array1, Array2, Axis};

use super::estimate::Estimate;
use crate::matrix::invert;

const MASSES: usize = MASS_LIMIT as usize + 1;
/// A mass gets a value if one side had more such towers than the other in this many games.
const FEWEST_GAMES: usize = 20;
/// Keeps finite the weight of a tower whose owner always won. A game weighs 1.
const RIDGE: f64 = 0.02;
const NEWTON_STEPS: usize = 10;

/// White's towers less Black's, for each mass; at index 0, 1 if White is to move and -1 if Black is.
pub(super) type Imbalance = [i8; MASSES];

/// A game's positions, and White's score in it.
pub(super) type Observation<'a> = (&'a [Imbalance], f64);

pub(super) fn imbalance(position: &Position) -> Imbalance {
    let mut imbalance = [0; MASSES];
    imbalance[0] = position.side_to_move().sign() as i8;
    for (_, tower) in position.board().towers() {
        imbalance[usize::from(tower.mass())] += if tower.side() == Side::White { 1 } else { -1 };
    }
    imbalance
}

/// The masses that the games say enough about, with their values. There are none unless more mass
/// clearly wins more games.
pub(super) fn tower_values(games: &[Observation]) -> Vec<(u8, Estimate)> {
    let total = |counts: &Imbalance| (1..MASSES).map(|mass| mass as f64 * f64::from(counts[mass])).sum();
    let plain = Fit::new(games, 2, |counts| vec![counts[0].into(), total(counts)]);
    let (scale, scale_influences) = (plain.weights[1], plain.influences.column(1));
    if scale <= Estimate::from_influences(scale, scale_influences.iter().copied()).error {
        return Vec::new();
    }
    let full = Fit::new(games, MASSES, |counts| counts.map(f64::from).to_vec());
    let games_with = |mass: usize| games.iter().filter(|game| game.0.iter().any(|counts| counts[mass] != 0)).count();
    let value = |mass: usize| {
        let value = full.weights[mass] / scale;
        let influences = (&full.influences.column(mass) - &(&scale_influences * value)) / scale;
        (mass as u8, Estimate::from_influences(value, influences.iter().copied()))
    };
    (1..MASSES).filter(|&mass| games_with(mass) >= FEWEST_GAMES).map(value).collect()
}

struct Fit {
    weights: Array1<f64>,
    /// How far each game moves each weight.
    influences: Array2<f64>,
}

impl Fit {
    /// Newton's method. Every game weighs the same, however long it is.
    fn new(games: &[Observation], width: usize, features: impl Fn(&Imbalance) -> Vec<f64>) -> Fit {
        let rows = |positions: &[Imbalance]| {
            let rows: Vec<_> = positions.iter().map(&features).collect();
            Array2::from_shape_fn((rows.len(), width), |(row, column)| rows[row][column])
        };
        let mut fit = Fit { weights: Array1::zeros(width), influences: Array2::zeros((games.len(), width)) };
        for _ in 0..NEWTON_STEPS {
            let mut curvature = Array2::eye(width) * RIDGE;
            let mut slopes = Array2::zeros((games.len(), width));
            for (&(positions, score), mut slope) in games.iter().zip(slopes.rows_mut()) {
                let (rows, weight) = (rows(positions), 1.0 / positions.len().max(1) as f64);
                let expected = rows.dot(&fit.weights).mapv(|odds| 1.0 / (1.0 + (-odds).exp()));
                slope.assign(&(rows.t().dot(&(score - &expected)) * weight));
                let spread = expected.mapv(|chance| chance * (1.0 - chance) * weight).insert_axis(Axis(1));
                curvature += &rows.t().dot(&(&rows * &spread));
            }
            let inverse = invert(curvature);
            fit.weights += &inverse.dot(&(slopes.sum_axis(Axis(0)) - &fit.weights * RIDGE));
            fit.influences = slopes.dot(&inverse);
        }
        fit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planted_values_are_found_and_unseen_masses_get_none() {
        const PLANTED: [f64; 4] = [0.0, 0.1, 0.5, 0.4];
        let mut rng = fastrand::Rng::with_seed(1);
        let game = |_| {
            let counts: Imbalance = std::array::from_fn(|mass| if mass < PLANTED.len() { rng.i8(-2..=2) } else { 0 });
            let odds: f64 = PLANTED.iter().zip(counts).map(|(weight, count)| weight * f64::from(count)).sum();
            ([counts; 2], f64::from(rng.f64() < 1.0 / (1.0 + (-odds).exp())))
        };
        let games: Vec<_> = (0..4000).map(game).collect();
        let values = tower_values(&Vec::from_iter(games.iter().map(|(positions, score)| (&positions[..], *score))));
        assert_eq!(Vec::from_iter(values.iter().map(|&(mass, _)| mass)), [1, 2, 3]);
        // With independent counts, the weight of mass as such is the least-squares slope through zero.
        let scale = (0.1 + 2.0 * 0.5 + 3.0 * 0.4) / 14.0;
        for (mass, estimate) in values {
            assert!((estimate.value - PLANTED[usize::from(mass)] / scale).abs() < 1.5 * estimate.error);
            assert!(estimate.error < 0.4, "{estimate:?}");
        }
    }
}
