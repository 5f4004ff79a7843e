//! Operation ratings: how likely each move is to be the best, without a search.
//!
//! A rating is a sum of named terms: the network's policy, the change in the static score before and
//! after the opponent's likeliest takes, and rules of
//! thumb that compare the exact hits and the force field before and after the move.

mod breadth;
mod common;
mod eating;
mod features;
mod placing;
mod preference;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

pub use breadth::{breadth, is_crowded, keep_greediest, listable_moves};
use features::Features;
pub use placing::WALL;
pub use preference::preferences;
use serde::{Serialize, Serializer};

use crate::coefficients::Id;
use crate::coefficients::ratings::{RATE_OUTLOOK, RATE_POLICY, RATE_REPLY};
use crate::eval::threats::Tension;
use crate::eval::{Evaluator, SPACE_CAP, Snapshot, Spelled, UNIT};
use crate::field::Field;
use crate::rules::movegen::generate_about;
use crate::rules::{Move, Operation, Position, Side};

/// Of a crowded position's moves, so many are rated.
const CROWDED_MOVES: usize = 4096;
/// Of more moves than this, only each operation's most promising are rated when just its best is wanted.
const FEW_MOVES: usize = 1000;
const SHORTLIST: usize = 64;
/// How many of the opponent's takes are tried against a move, out of about so many of its moves.
const REPLIES: usize = 3;
const REPLIES_LISTED: usize = 512;
/// The greatest change in the static score that counts.
const OUTLOOK_LIMIT: i32 = 20 * UNIT;

/// A move's rating, with the share of each term that applies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// R, G, B, D or N.
    pub operation: char,
    /// A move rated 100 higher than another is e times as likely to be the best.
    pub rating: i32,
    /// The chance that it is the search's choice, from 0 to 1.
    pub probability: f64,
    /// They add up to the rating.
    #[serde(serialize_with = "as_object")]
    pub terms: Vec<(&'static str, i32)>,
}

fn as_object<S: Serializer>(terms: &[(&'static str, i32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(terms.iter().copied())
}

/// Rates the moves of one position.
pub struct Rater<'a> {
    position: Position,
    evaluator: &'a Evaluator,
    snapshot: Snapshot<'a>,
    /// `None` in a crowded position, where exact hits cost too much.
    baseline: Option<Baseline>,
}

/// What the rules of thumb compare each move's result with.
struct Baseline {
    tension: Tension,
    field: Field,
    /// The field that the opponent's towers would have alone.
    enemy_field: Field,
    /// The ratings of the gravest threats to the mover and to the opponent.
    gravest: [i32; 2],
}

/// One move with what it leads to: all that a rule of thumb looks at.
struct RatedMove<'a> {
    evaluator: &'a Evaluator,
    before: &'a Baseline,
    position: &'a Position,
    side: Side,
    mv: Move,
    /// The mass of the tower that acts.
    mass: u8,
    after: &'a Tension,
    /// By how much the force field has turned to the mover.
    force_gained: i32,
}

impl<'a> Rater<'a> {
    pub fn new(position: &Position, evaluator: &'a Evaluator) -> Rater<'a> {
        let baseline = (!is_crowded(position)).then(|| {
            let (tension, side) = (Tension::new(position), position.side_to_move());
            let enemies_alone = position.ours().into_iter().fold(*position, |rest, cell| rest.with_tower(cell, None));
            Baseline {
                field: Field::new(position, evaluator.kernels()),
                enemy_field: Field::new(&enemies_alone, evaluator.kernels()),
                gravest: [side, !side].map(|side| tension.gravest(side, evaluator.coefficients())),
                tension,
            }
        });
        Rater { position: *position, evaluator, snapshot: Snapshot::new(position, evaluator), baseline }
    }

    /// The rating of a legal move.
    pub fn rating(&self, mv: Move) -> i32 {
        self.features(mv).rating(self.evaluator.coefficients())
    }

    /// How often each coefficient counts in a legal move's rating.
    pub fn amounts(&self, mv: Move) -> Vec<(Id, f32)> {
        self.features(mv).amounts()
    }

    /// The best-rated moves, best first.
    pub fn best(&self, count: usize) -> Vec<Rating> {
        self.ranked(self.moves()).take(count).collect()
    }

    /// The best-rated move of each of the five operations, best first.
    pub fn best_of_each_operation(&self) -> Vec<Rating> {
        let mut moves = self.moves();
        if moves.len() > FEW_MOVES {
            let rating = |mv| self.quick_features(mv).rating(self.evaluator.coefficients());
            moves.sort_by_cached_key(|&mv| (mv.operation(), Reverse(rating(mv))));
            let operations = moves.chunk_by(|one, other| one.operation() == other.operation());
            moves = operations.flat_map(|moves| moves.iter().copied().take(SHORTLIST)).collect();
        }
        let mut seen = Vec::new();
        self.ranked(moves)
            .filter(|rated| {
                !seen.contains(&rated.operation) && {
                    seen.push(rated.operation);
                    true
                }
            })
            .collect()
    }

    /// The legal moves; in a crowded position, those that win the most mass.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = listable_moves(&self.position);
        keep_greediest(&self.position, &mut moves, if self.baseline.is_some() { usize::MAX } else { CROWDED_MOVES });
        moves
    }

    fn ranked(&self, moves: Vec<Move>) -> impl Iterator<Item = Rating> {
        let coefficients = self.evaluator.coefficients();
        let rate = |mv| {
            let features = self.features(mv);
            (features.rating(coefficients), mv, features)
        };
        let mut rated: Vec<_> = moves.into_iter().map(rate).collect();
        rated.sort_by_key(|&(rating, ..)| Reverse(rating));
        let top = rated.first().map_or(0, |&(rating, ..)| rating);
        let odds = move |rating: i32| (f64::from(rating - top) / f64::from(UNIT)).exp();
        let total: f64 = rated.iter().map(|&(rating, ..)| odds(rating)).sum();
        rated.into_iter().map(move |(rating, mv, features)| Rating {
            mv: Spelled::new(&self.position, mv),
            operation: mv.operation().family(),
            rating,
            probability: (odds(rating) / total * 1e6).round() / 1e6,
            terms: features.terms(coefficients),
        })
    }

    /// The terms that need no exact hits.
    fn quick_features(&self, mv: Move) -> Features {
        let (position, mut features) = (&self.position, Features::default());
        common::material(position, mv, &mut features);
        if let Some(policy) = self.snapshot.policy() {
            let mut logits = Vec::with_capacity(1);
            policy.logits(&[mv], &mut logits);
            features.hundredths(RATE_POLICY, logits[0]);
        }
        // The mass that the move wins has terms of its own.
        let gain = self.snapshot.score_of(&position.after(mv)) - self.snapshot.score - UNIT * position.swing(mv);
        features.hundredths(RATE_OUTLOOK, gain.clamp(-OUTLOOK_LIMIT, OUTLOOK_LIMIT));
        features
    }

    /// How far the opponent's likeliest takes would lower the mover's static score.
    fn reply_cost(&self, after: &Position) -> i32 {
        let mut takes = Vec::new();
        generate_about(after, REPLIES_LISTED, &mut takes);
        takes.retain(|&take| after.taken_by(take).any());
        if takes.is_empty() {
            return 0;
        }
        let (snapshot, mut logits) = (Snapshot::new(after, self.evaluator), Vec::new());
        match snapshot.policy() {
            Some(policy) => policy.logits(&takes, &mut logits),
            None => logits.resize(takes.len(), 0),
        }
        let mut likeliest: Vec<_> =
            takes.into_iter().zip(logits).map(|(take, logit)| (-logit, -after.swing(take), take)).collect();
        likeliest.sort_unstable();
        let gain = |after: Position| {
            if after.has_legal_move() { snapshot.score_of(&after) - snapshot.score } else { OUTLOOK_LIMIT }
        };
        likeliest.into_iter().take(REPLIES).map(|(.., take)| gain(after.after(take))).fold(0, i32::max)
    }

    fn features(&self, mv: Move) -> Features {
        let (position, evaluator, mut features) = (&self.position, self.evaluator, self.quick_features(mv));
        let Some(before) = &self.baseline else { return features };
        let (side, after) = (position.side_to_move(), Tension::new(&position.after(mv)));
        let mut field = Field::EMPTY;
        field.follow(&before.field, &after.position, evaluator.kernels());
        let force_gained = space(&field, position) - space(&before.field, position);
        let mass = position.board().mass(mv.origin());
        let rated = RatedMove { evaluator, before, position, side, mv, mass, after: &after, force_gained };

        features.hundredths(RATE_REPLY, self.reply_cost(&after.position).min(OUTLOOK_LIMIT));
        rated.common(&mut features);
        match mv.operation() {
            Operation::Move => rated.travel(&mut features),
            Operation::Eat => rated.eating(&mut features),
            Operation::Merge => rated.merge(&mut features),
            Operation::Sow | Operation::Burst => rated.split(&mut features),
            Operation::Birth => rated.ring(mv.child_mass(), &mut features),
        }
        features
    }
}

/// How much of the board the side to move holds by force.
pub fn space(field: &Field, position: &Position) -> i32 {
    position.side_to_move().sign() * field.capped_sum(position.variant(), SPACE_CAP)
}
