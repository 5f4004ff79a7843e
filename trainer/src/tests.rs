//! The trainer's arithmetic, against plain references.

use std::sync::Arc;

use dualchess_core::eval::network::layout::{CHANNELS, ROWS};
use dualchess_core::eval::network::{Network, ONE, OUTPUT_SCALE};
use dualchess_core::eval::{Evaluator, Snapshot};
use dualchess_core::rules::{Move, Position, Variant, samples};

use crate::dataset::Dataset;
use crate::model::{Model, lanes_mut};
use crate::pass::{self, Pass};
use crate::policy::{HeadGradient, PolicyModel};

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
    let mut data = Dataset::new(250.0);
    for position in standard_positions() {
        let example = data.example(&position, 0.5).unwrap();
        let floating = Pass::new().forward(&data, &example, &weights) * OUTPUT_SCALE as f32;
        let integer = evaluator.score(&position) as f32;
        assert!((floating - integer).abs() < 5.0, "{floating} and {integer} for {position:?}");
    }
}

/// Nudges one channel of each row that has a gradient. `loss` adds its gradient to the second argument, unless that is empty.
fn assert_gradient(mut weights: Vec<pass::Lanes>, mut loss: impl FnMut(&[pass::Lanes], &mut [pass::Lanes]) -> f64) {
    const NUDGE: f32 = 0.002;
    let mut gradient = Model::blank();
    loss(&weights, lanes_mut(&mut gradient));
    let (mut size, mut error) = (0.0, 0.0);
    for (row, channel) in (0..ROWS).map(|row| (row, row % CHANNELS / 2)).filter(|&index| gradient[index] != 0.0) {
        let mut loss_after = |change| {
            weights[row][channel] += change;
            loss(&weights, &mut [])
        };
        let measured = (loss_after(NUDGE) - loss_after(-2.0 * NUDGE)) / f64::from(2.0 * NUDGE);
        loss_after(NUDGE);
        (size, error) = (size + measured.abs(), error + (measured - f64::from(gradient[(row, channel)])).abs());
    }
    assert!(size > 0.0 && error < 0.03 * size, "off by {error} in {size}");
}

#[test]
fn the_gradient_matches_finite_differences_in_every_part() {
    let mut data = Dataset::new(250.0);
    let even = |position: &Position| position.lead().abs() < 6;
    let examples: Vec<_> =
        standard_positions().filter(even).take(3).map(|position| data.example(&position, 0.9).unwrap()).collect();
    assert_gradient(Model::new(2).weights().to_vec(), |weights, gradient| {
        pass::loss(&data, &examples, weights, gradient)
    });
}

#[test]
fn an_anchor_of_a_half_leaves_a_quarter_of_the_squared_error() {
    let ((_, mut data), weights) = (choices(20), as_floats(&Network::shipped()));
    let before = pass::loss(&data, &data.training, &weights, &mut []);
    pass::anchor(&mut data, &weights, 0.5);
    assert!((pass::loss(&data, &data.training, &weights, &mut []) / before - 0.25).abs() < 0.001);
}

/// Positions with a random move for the search's choice, and the same as examples.
fn choices(count: usize) -> (Vec<(Position, Move)>, Dataset) {
    let (mut random, mut data) = (fastrand::Rng::with_seed(23), Dataset::new(250.0));
    let choose = |position: Position| {
        let moves = Some(position.legal_moves()).filter(|moves| moves.len() < 400)?;
        Some((position, random.choice(moves)?))
    };
    let choices: Vec<(Position, Move)> = standard_positions().filter_map(choose).take(count).collect();
    for &(position, mv) in &choices {
        let mut example = data.example(&position, 0.5).unwrap();
        example.choice = Some(mv);
        data.training.push(example);
    }
    (choices, data)
}

#[test]
fn the_policy_in_training_guesses_as_the_engines_does_and_learns() {
    let ((choices, data), network, evaluator) = (choices(20), Network::shipped(), Evaluator::shipped());
    let cross_entropy = |(position, chosen): &(Position, Move)| {
        let (moves, mut logits) = (position.legal_moves(), Vec::new());
        Snapshot::new(position, &evaluator).policy().unwrap().logits(&moves, &mut logits);
        let own = logits[moves.iter().position(|mv| mv == chosen).unwrap()];
        logits.iter().map(|logit| (f64::from(logit - own) / 100.0).exp()).sum::<f64>().ln()
    };
    let (weights, mut head, mut losses) = (as_floats(&network), PolicyModel::starting_from(&network), Vec::new());
    for step in 1..=3 {
        let mut gradient = [HeadGradient::default()];
        losses.push(head.accumulate(&weights, &data, &data.training, (&mut [], &mut gradient[0]), 0.0).loss);
        head.descend(&mut gradient, step, 0.02);
    }
    let expected: f64 = choices.iter().map(cross_entropy).sum();
    assert!((losses[0] / expected - 1.0).abs() < 0.02, "{losses:?} and {expected}");
    assert!(losses[2] < losses[1] && losses[1] < losses[0], "{losses:?}");
}

#[test]
fn the_policys_gradient_reaches_the_kernels_and_matches_finite_differences() {
    let ((_, data), head) = (choices(3), PolicyModel::starting_from(&Network::shipped()));
    assert_gradient(Model::new(2).weights().to_vec(), |weights, gradient| {
        head.accumulate(weights, &data, &data.training, (gradient, &mut HeadGradient::default()), 1.0).loss
    });
}
