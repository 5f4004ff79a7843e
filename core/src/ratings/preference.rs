//! How changed rating weights sway the choice among good moves.
//!
//! The built-in weights only predict the search's choice, so they add nothing to it. A move is preferred by what the
//! weights in use add to its rating.

use std::cmp::Reverse;

use super::{Features, Rater, common, keep_greediest, listable_moves};
use crate::coefficients::{Coefficients, Group};
use crate::eval::{Evaluator, UNIT};
use crate::rules::{Move, Position};

/// So many points of rating are worth one point of score.
const RATING_PER_SCORE: i32 = 4;
/// No move is preferred or shunned by more than this.
const GREATEST_PREFERENCE: i32 = 2 * UNIT;
/// The rules of thumb cost as much as a hundred nodes a move, so only the likeliest moves are put to them.
const SHORTLIST: usize = 12;
/// Of more moves than this, only those that win the most mass have a preference.
const MOST_MOVES: usize = 4096;

/// What each move may cost against a move without a preference, sorted by move. It is empty under the built-in weights.
pub fn preferences(position: &Position, evaluator: &Evaluator) -> Vec<(Move, i32)> {
    let coefficients = evaluator.coefficients();
    if coefficients.changed().all(|id| id.declaration().group != Group::Ratings) {
        return Vec::new();
    }
    let (rater, mut moves) = (Rater::new(position, evaluator), listable_moves(position));
    keep_greediest(position, &mut moves, MOST_MOVES);
    let mut logits = Vec::new();
    match rater.snapshot.policy() {
        Some(policy) => policy.logits(&moves, &mut logits),
        None => logits.extend(moves.iter().map(|&mv| rater.quick_features(mv).rating(Coefficients::built_in()))),
    }
    let change = |features: Features| features.rating(coefficients) - features.rating(Coefficients::built_in());
    let material_change = |mv| {
        let mut features = Features::default();
        common::material(position, mv, &mut features);
        change(features)
    };
    let mut rated: Vec<_> = moves.into_iter().zip(logits).map(|(mv, logit)| (mv, logit, material_change(mv))).collect();
    rated.sort_by_key(|&(_, logit, change)| Reverse(logit + change.max(0)));

    let further = rated.iter().take(SHORTLIST).map(|&(mv, _, material)| change(rater.features(mv)) - material);
    let further: Vec<i32> = further.collect();
    // A move gains nothing by being too unlikely for a close look.
    let least = further.iter().copied().min().unwrap_or(0);
    let changes = rated.iter().zip(further.into_iter().chain(std::iter::repeat(least)));
    let mut preferences: Vec<_> = changes.map(|(&(mv, _, material), further)| (mv, material + further)).collect();
    for (_, change) in &mut preferences {
        *change = (*change / RATING_PER_SCORE).clamp(-GREATEST_PREFERENCE, GREATEST_PREFERENCE);
    }
    preferences.sort_unstable();
    preferences
}
