use dualchess_core::coefficients::evaluation::{TEMPO, UNIT_LINK};
use dualchess_core::coefficients::ratings::{RATE_CAPTURED, RATE_MERGE, RATE_RISK};
use dualchess_core::rules::{Game, Move, Position, samples};
use dualchess_core::search::Score;

use super::*;
use crate::data::Ply;

/// Random games, in which `teacher` says what the search would have found.
fn corpus(teacher: impl Fn(&Position, Move) -> Ply) -> Corpus {
    let teach = |game: Game| {
        let plies = game.replay().map(|(position, played)| teacher(&position, played)).collect();
        PlayedGame { seed: 0, number: 0, start: *game.start(), plies, winner: None }
    };
    let mut training: Vec<_> = samples::games(1, 600).map(teach).collect();
    Corpus { held_out: training.split_off(560), training, surplus: 0 }
}

fn fit(target: Target, threads: usize) -> Fit {
    let selection = Selection::new(&[], &[]).unwrap();
    Fit {
        target,
        selection,
        rounds: 4,
        result_weight: 0.0,
        evaluator: Arc::default(),
        workers: Workers::new(Some(threads)),
    }
}

#[test]
fn the_coefficients_that_made_the_scores_are_found_again_on_any_number_of_threads() {
    let truth = Coefficients::default();
    let evaluator = Evaluator::new(truth.clone());
    let corpus = corpus(|position, played| Ply {
        played,
        best: Some(played),
        score: Some(Score::Cp(evaluator.score(position))),
        depth: 1,
    });
    // These have wide ranges, so the pull towards the start keeps under a tenth of the error, even with so few games.
    let (free, mut start) = ([0, 1, 2, 3].map(|offset| TOWER.nth(offset)), truth.clone());
    free.iter().for_each(|&id| start.set(id, truth[id] + 60));
    let objective = Scores { scale: 200.0, result_weight: 0.0 };
    let run = |threads| fit(Target::Eval, threads).improve(&objective, &corpus, &start, &free, &mut |_| ()).unwrap();
    let fitted = run(1);
    for id in Id::all() {
        let tolerance = if free.contains(&id) { 6 } else { 0 };
        assert!(
            (fitted.coefficients[id] - truth[id]).abs() <= tolerance,
            "{:?}: {}",
            id.declaration(),
            fitted.coefficients[id]
        );
    }
    assert!(fitted.after().held_out_loss < fitted.before.held_out_loss);
    assert_eq!(run(3).coefficients, fitted.coefficients);
}

/// Checks a batch's gradient and Hessian against differences of its loss and its gradient.
fn check_derivatives(objective: &impl Objective, games: &[PlayedGame], free: &[Id]) {
    let batch = objective.linearise(&Evaluator::default(), games, &Columns::new(free));
    let at = |column: usize, by: f32| {
        let (mut change, mut gradient) = (vec![0.0; free.len()], vec![0.0; free.len()]);
        change[column] = by;
        (batch.descend(&change, &mut gradient).loss as f32, gradient)
    };
    let mut upper = ndarray::Array2::zeros((free.len(), free.len()));
    batch.add_hessian(&mut upper);
    let close = |a: f32, b: f32, size: f32| assert!((a - b).abs() <= 0.02 * size.abs(), "{a} is not {b}");
    for column in 0..free.len() {
        let ((above, slope_above), (below, slope_below)) = (at(column, 1.0), at(column, -1.0));
        assert!(upper[[column, column]] > 0.0);
        close((above - below) / 2.0, at(column, 0.0).1[column], above - below);
        for row in 0..=column {
            let size = (upper[[row, row]] * upper[[column, column]]).sqrt();
            close((slope_above[row] - slope_below[row]) / 2.0, upper[[row, column]], size);
        }
    }
}

#[test]
fn gradient_and_hessian_agree_with_differences() {
    let corpus = corpus(|_, played| Ply { played, best: Some(played), score: None, depth: 0 });
    check_derivatives(&Scores { scale: 300.0, result_weight: 1.0 }, &corpus.held_out, &[TOWER, TEMPO, UNIT_LINK]);
    check_derivatives(&Choices, &corpus.held_out[..4], &[RATE_MERGE, RATE_CAPTURED, RATE_RISK]);
}
