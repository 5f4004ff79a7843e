//! The trainer's arithmetic, against plain references.

use std::sync::Arc;

use crate::eval::Evaluator;
use crate::eval::network::layout::{CHANNELS, ROWS};
use crate::eval::network::{Network, ONE, OUTPUT_SCALE};
use crate::rules::{Position, Variant, samples};

use super::dataset::Dataset;
use super::model::{Model, lanes_mut};
use super::pass::{self, Pass};

fn standard_positions() -> impl Iterator<Item = Position> {
    samples::scattered(13, 200).filter(|position| *position.variant() == Variant::default())
}

fn as_floats(network: &Network) -> Vec<pass::Lanes> {
    (0..ROWS).map(|row| network.row(row).map(|weight| f32::from(weight) / ONE as f32)).collect()
}

#[test]
fn the_integer_network_scores_as_the_floating_one_does() {
    let network = Arc::new(Model::new(1).quantise(Variant::default()));
    let (weights, evaluator) = (as_floats(&network), Evaluator::default().with_network(Some(network)));
    let mut data = Dataset::default();
    for position in standard_positions() {
        let example = data.example(&position, 0.5).unwrap();
        let floating = Pass::new().forward(&data, &example, &weights) * OUTPUT_SCALE as f32;
        let integer = evaluator.score(&position) as f32;
        assert!((floating - integer).abs() < 5.0, "{floating} and {integer} for {position:?}");
    }
}

#[test]
fn the_gradient_matches_finite_differences_in_every_part() {
    let mut data = Dataset::default();
    let even = |position: &Position| position.lead().abs() < 6;
    let examples: Vec<_> =
        standard_positions().filter(even).take(3).map(|position| data.example(&position, 0.9).unwrap()).collect();
    let mut weights = Model::new(2).weights().to_vec();
    let mut gradient = Model::blank();
    pass::loss(&data, &examples, &weights, lanes_mut(&mut gradient));
    let (mut size, mut error) = (0.0, 0.0);
    for (row, channel) in (0..ROWS).map(|row| (row, row % CHANNELS / 2)).filter(|&index| gradient[index] != 0.0) {
        const NUDGE: f32 = 0.002;
        let mut loss_after = |change| {
            weights[row][channel] += change;
            pass::loss(&data, &examples, &weights, &mut [])
        };
        let measured = (loss_after(NUDGE) - loss_after(-2.0 * NUDGE)) / f64::from(2.0 * NUDGE);
        loss_after(NUDGE);
        (size, error) = (size + measured.abs(), error + (measured - f64::from(gradient[(row, channel)])).abs());
    }
    assert!(size > 0.0 && error < 0.03 * size, "off by {error} in {size}");
}
