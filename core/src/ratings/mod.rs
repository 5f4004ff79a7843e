//! Operation ratings: how good a move looks by rules of thumb, without a search.
//!
//! A rule compares the exact hits and the force field before and after the move. The search has
//! quicker ratings of its own.

mod common;
mod eating;
mod features;
mod placing;
#[cfg(test)]
mod tests;

use serde::{Serialize, Serializer};

use crate::coefficients::Id;
use crate::eval::threats::Tension;
use crate::eval::{Evaluator, SPACE_CAP, Spelled};
use crate::field::Field;
use crate::rules::movegen::count_moves;
use crate::rules::{Move, Operation, Position, Side};
use features::Features;
pub use placing::WALL;

/// Rating one move costs about as much as listing both sides' moves. The product of the moves
/// rated and the moves listed is kept under this.
const EFFORT: u64 = 1 << 27;

/// A move's rating, with the share of each rule that applies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rating {
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// R, G, B, D or N.
    pub operation: char,
    pub rating: i32,
    /// They add up to the rating.
    #[serde(serialize_with = "as_object")]
    pub terms: Vec<(&'static str, i32)>,
}

fn as_object<S: Serializer>(terms: &[(&'static str, i32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(terms.iter().copied())
}

/// Rates the moves of one position.
pub struct Rater<'a> {
    evaluator: &'a Evaluator,
    before: Tension,
    field: Field,
    /// The field that the opponent's towers would have alone.
    enemy_field: Field,
    /// The mover's mass less the opponent's.
    lead: i32,
    /// The ratings of the gravest threats to the mover and to the opponent.
    gravest: [i32; 2],
}

/// One move with what it leads to: all that a rule looks at.
struct RatedMove<'a> {
    rater: &'a Rater<'a>,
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
        let (before, side) = (Tension::new(position), position.side_to_move());
        let enemies_alone = position.ours().into_iter().fold(*position, |rest, cell| rest.with_tower(cell, None));
        Rater {
            evaluator,
            field: Field::new(position, evaluator.kernels()),
            enemy_field: Field::new(&enemies_alone, evaluator.kernels()),
            lead: position.lead(),
            gravest: [side, !side].map(|side| before.gravest(side, evaluator.coefficients())),
            before,
        }
    }

    /// The hits and exchanges before any move.
    pub fn tension(&self) -> &Tension {
        &self.before
    }

    /// The rating of a legal move.
    pub fn rating(&self, mv: Move) -> i32 {
        self.features(mv).rating(self.evaluator.coefficients())
    }

    /// The rating of a legal move, with its terms.
    pub fn rate(&self, mv: Move) -> Rating {
        let (features, coefficients) = (self.features(mv), self.evaluator.coefficients());
        Rating {
            mv: Spelled::new(&self.before.position, mv),
            operation: mv.operation().family(),
            rating: features.rating(coefficients),
            terms: features.terms(coefficients),
        }
    }

    /// How often each coefficient counts in a legal move's rating.
    pub fn amounts(&self, mv: Move) -> Vec<(Id, f32)> {
        self.features(mv).amounts()
    }

    /// The best-rated moves, best first. Where there are tens of thousands, only those that win
    /// the most mass are rated.
    pub fn best(&self, count: usize) -> Vec<Rating> {
        let position = &self.before.position;
        let mut moves = position.legal_moves();
        keep_greediest(position, &mut moves, (EFFORT / breadth(position).max(1)).max(1) as usize);
        if count >= moves.len() {
            let mut all: Vec<Rating> = moves.into_iter().map(|mv| self.rate(mv)).collect();
            all.sort_by_key(|rated| -rated.rating);
            return all;
        }
        moves.sort_by_cached_key(|&mv| -self.rating(mv));
        moves.into_iter().take(count).map(|mv| self.rate(mv)).collect()
    }

    fn features(&self, mv: Move) -> Features {
        let position = &self.before.position;
        let (side, after) = (position.side_to_move(), Tension::new(&position.after(mv)));
        let mut field = Field::EMPTY;
        field.follow(&self.field, &after.position, self.evaluator.kernels());
        let force_gained = space(&field, position) - space(&self.field, position);
        let mass = position.board().mass(mv.origin());
        let rated = RatedMove { rater: self, position, side, mv, mass, after: &after, force_gained };
        let mut features = Features::default();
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

/// The moves of both sides: a measure of what it costs to look closely at a position.
pub fn breadth(position: &Position) -> u64 {
    Side::BOTH.into_iter().map(|side| count_moves(&position.with_turn(side))).sum()
}

/// Cuts a list of legal moves down to those that swing the most mass.
pub fn keep_greediest(position: &Position, moves: &mut Vec<Move>, count: usize) {
    if moves.len() > count {
        let mut keyed: Vec<(i32, Move)> = moves.iter().map(|&mv| (-position.swing(mv), mv)).collect();
        keyed.select_nth_unstable(count);
        keyed[..count].sort_unstable();
        *moves = keyed[..count].iter().map(|&(_, mv)| mv).collect();
    }
}
