//! Fitting coefficients to games.
//!
//! What is predicted is linear in most coefficients, but kernels and weights multiply each other.
//! So each round takes the gradients at the present values, descends on that linear approximation, and
//! keeps as much of the step as really lowers the loss.

mod choices;
mod corpus;
mod descent;
mod scores;
mod sparse;

use std::sync::Arc;

use anyhow::{Result, ensure};
use dualchess_core::coefficients::evaluation::TOWER;
use dualchess_core::coefficients::{Coefficients, Group, Id};
use dualchess_core::eval::{Evaluator, UNIT};
use ndarray::Array1;
use serde::Serialize;

use choices::Choices;
pub(crate) use corpus::Corpus;
use descent::{Constraints, Descent};
use scores::Scores;
use sparse::{Batch, Columns, Totals};

use super::{Selection, TooLittleData};
use crate::chart::Chart;
use crate::data::PlayedGame;
use crate::work::Workers;

const GAMES_IN_A_BATCH: usize = 32;
const MOST_HALVINGS: i32 = 3;
/// A round that lowers the loss by less than this share of it is the last.
const TOLERANCE: f64 = 2e-5;
/// The standard deviation of a coefficient's prior, as a share of its range.
const PRIOR_DEVIATION: f64 = 1.0 / 16.0;
/// The positions of a game are correlated: this many count as one independent sample.
const POSITIONS_PER_SAMPLE: f64 = 8.0;

/// What the coefficients are to predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Target {
    /// The result and the search's score, from the static score
    Eval,
    /// The search's move, from the operation ratings
    Ratings,
}

impl Target {
    /// Whether a coefficient has a part in the prediction.
    pub fn uses(self, id: Id) -> bool {
        match self {
            Target::Eval => matches!(id.declaration().group, Group::Evaluation | Group::Kernels),
            Target::Ratings => id.declaration().group == Group::Ratings,
        }
    }

    /// How many positions a fit takes unless it is told otherwise. Ratings need every legal move of each.
    pub fn most_positions(self) -> usize {
        match self {
            Target::Eval => 3_000_000,
            Target::Ratings => 30_000,
        }
    }
}

trait Objective: Sync {
    type Batch: Batch;

    fn linearise(&self, evaluator: &Evaluator, games: &[PlayedGame], columns: &Columns) -> Self::Batch;
}

pub(crate) struct Fit {
    pub target: Target,
    pub selection: Selection,
    pub rounds: u32,
    /// The weight of the game's result in what is learned; the rest is the search's score.
    pub result_weight: f64,
    /// The engine whose coefficients the fit begins from. Its network, if it has one, stays as it is.
    pub evaluator: Arc<Evaluator>,
    pub workers: Workers,
}

/// How well some coefficients predict.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Round {
    pub training_loss: f64,
    pub held_out_loss: f64,
    /// The share of held-out positions in which the chosen move is rated best.
    pub top_rate: f64,
}

pub(crate) struct Fitted {
    pub coefficients: Coefficients,
    pub before: Round,
    pub rounds: Vec<Round>,
    pub training_positions: usize,
    pub held_out_positions: usize,
    /// The scale of the logistic curve, for [`Target::Eval`].
    pub scale: Option<f32>,
    /// The quickest pass over the training positions for the loss and its gradient.
    pub pass_seconds: f64,
}

impl Fit {
    pub const ROUNDS: u32 = 8;
    pub const RESULT_WEIGHT: f64 = 0.3;

    pub fn new(target: Target, selection: Selection, evaluator: Arc<Evaluator>, workers: Workers) -> Fit {
        Fit { target, selection, rounds: Fit::ROUNDS, result_weight: Fit::RESULT_WEIGHT, evaluator, workers }
    }

    fn evaluator(&self, coefficients: &Coefficients) -> Evaluator {
        self.evaluator.with_coefficients(coefficients.clone())
    }

    pub fn run(&self, corpus: &Corpus, report: &mut dyn FnMut(&Round)) -> Result<Fitted> {
        let start = self.evaluator.coefficients();
        let free = self.selection.filter(|id| self.target.uses(id));
        ensure!(!free.ids().is_empty(), "none of the chosen coefficients acts on this target; `tune spsa` tunes any");
        match self.target {
            Target::Ratings => self.improve(&Choices, corpus, start, free.ids(), report),
            Target::Eval => {
                let scale = scale_for(&corpus.training, &self.evaluator, free.ids());
                let objective = Scores { scale, result_weight: self.result_weight as f32 };
                Ok(Fitted { scale: Some(scale), ..self.improve(&objective, corpus, start, free.ids(), report)? })
            }
        }
    }

    fn improve(
        &self,
        objective: &impl Objective,
        corpus: &Corpus,
        start: &Coefficients,
        free: &[Id],
        report: &mut dyn FnMut(&Round),
    ) -> Result<Fitted> {
        let measure = |coefficients: &Coefficients, games| self.measure(objective, coefficients, games);
        let mut training = measure(start, &corpus.training);
        let held_out = measure(start, &corpus.held_out);
        ensure!(
            training.count > 0 && held_out.count > 0,
            TooLittleData("the data has too few positions that a fit can use".into())
        );
        let mut fitted = Fitted::unchanged(start, training, held_out);
        for _ in 0..self.rounds {
            let present = &fitted.coefficients;
            let constraints = constraints(free, start, present, training.count);
            let batches = self.linearise(objective, present, &corpus.training, free);
            let mut descent = Descent::new(&batches, &constraints, self.workers);
            let change = descent.minimise();
            fitted.pass_seconds = descent.pass_time.as_secs_f64();
            let old_loss = training.mean_loss() + constraints.penalty(&Array1::zeros(free.len()));
            let better = (0..=MOST_HALVINGS).find_map(|halvings| {
                let change = (&change * 0.5_f64.powi(halvings)).round();
                let candidate = changed(present, free, &change);
                let totals = measure(&candidate, &corpus.training);
                let gain = old_loss - totals.mean_loss() - constraints.penalty(&change);
                (gain > 0.0).then_some((candidate, totals, gain))
            });
            let Some((candidate, totals, gain)) = better else { break };
            let round = Round::new(totals, measure(&candidate, &corpus.held_out));
            report(&round);
            fitted.rounds.push(round);
            (fitted.coefficients, training) = (candidate, totals);
            if gain < TOLERANCE * old_loss {
                break;
            }
        }
        Ok(fitted)
    }

    fn linearise<O: Objective>(
        &self,
        objective: &O,
        at: &Coefficients,
        games: &[PlayedGame],
        free: &[Id],
    ) -> Vec<O::Batch> {
        let (evaluator, columns, mut batches) = (self.evaluator(at), Columns::new(free), Vec::new());
        let linearise = |games| objective.linearise(&evaluator, games, &columns);
        self.workers.for_each(games.chunks(GAMES_IN_A_BATCH), linearise, |batch| batches.push(batch));
        batches
    }

    fn measure(&self, objective: &impl Objective, at: &Coefficients, games: &[PlayedGame]) -> Totals {
        let (evaluator, columns, mut totals) = (self.evaluator(at), Columns::new(&[]), Totals::default());
        let measure = |games| objective.linearise(&evaluator, games, &columns).descend(&[], &mut []);
        self.workers.for_each(games.chunks(GAMES_IN_A_BATCH), measure, |part| totals += part);
        totals
    }
}

/// The scale comes from mass alone, which keeps a unit at about 100 through any number of fits. A network fixes the
/// scale itself, and so do towers whose values are held.
fn scale_for(games: &[PlayedGame], evaluator: &Evaluator, free: &[Id]) -> f32 {
    let has_network = games.iter().any(|game| evaluator.network_for(game.start.variant()).is_some());
    if !has_network && free.contains(&TOWER) && free.contains(&TOWER.nth(1)) {
        return scores::best_scale(games, |position| UNIT * position.lead());
    }
    scores::best_scale(games, |position| evaluator.score(position))
}

fn constraints(free: &[Id], start: &Coefficients, present: &Coefficients, positions: usize) -> Constraints {
    let distance_to = |goal: &dyn Fn(Id) -> i32| free.iter().map(|&id| f64::from(goal(id) - present[id])).collect();
    let low: Array1<f64> = distance_to(&|id| *id.declaration().range.start());
    let high: Array1<f64> = distance_to(&|id| *id.declaration().range.end());
    let deviation = (&high - &low).mapv(|width| width.max(1.0) * PRIOR_DEVIATION);
    let l2_penalty = (deviation.pow2() * (positions as f64 / POSITIONS_PER_SAMPLE)).recip();
    Constraints { low, high, anchor: distance_to(&|id| start[id]), l2_penalty }
}

fn changed(coefficients: &Coefficients, free: &[Id], change: &Array1<f64>) -> Coefficients {
    let mut changed = coefficients.clone();
    for (&id, &by) in free.iter().zip(change) {
        changed.set(id, coefficients[id] + by as i32);
    }
    changed.shape_kernels(free);
    changed
}

impl Round {
    fn new(training: Totals, held_out: Totals) -> Round {
        let top_rate = held_out.hits / held_out.count as f64;
        Round { training_loss: training.mean_loss(), held_out_loss: held_out.mean_loss(), top_rate }
    }
}

impl Fitted {
    fn unchanged(start: &Coefficients, training: Totals, held_out: Totals) -> Fitted {
        Fitted {
            coefficients: start.clone(),
            before: Round::new(training, held_out),
            rounds: Vec::new(),
            training_positions: training.count,
            held_out_positions: held_out.count,
            scale: None,
            pass_seconds: 0.0,
        }
    }

    pub fn after(&self) -> Round {
        self.rounds.last().copied().unwrap_or(self.before)
    }

    pub fn plot(&self) -> Chart {
        let line = |loss: fn(&Round) -> f64| {
            (0..).map(f64::from).zip([&self.before].into_iter().chain(&self.rounds).map(loss))
        };
        Chart::new("Loss during the fit", "round", "cross-entropy")
            .line("training games", line(|round| round.training_loss))
            .line("held-out games", line(|round| round.held_out_loss))
    }
}

#[cfg(test)]
mod tests;
