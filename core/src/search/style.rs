//! Ways in which a search departs from simply finding the best move.

use crate::eval::{SCORE_LIMIT, UNIT};
use crate::rules::{Move, Operation, Position};

/// No move is overlooked more often than this, in percent.
const MOST_BLINDNESS: u32 = 90;

/// The default departs in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Moves at the root that are preferred to one that scores up to so much more. Each is
    /// searched to full depth against a window lowered by its margin; its score stays true.
    pub favourites: Vec<(Move, i32)>,
    /// More margins of the same kind, sorted by move. They may be negative, and their moves are searched in the usual order.
    pub preferences: Vec<(Move, i32)>,
    /// Added to the margin of every sowing at the root. There can be too many to list.
    pub sowing_margin: i32,
    /// How much worse than even a draw is for the side to move at the root.
    pub contempt: i32,
    /// The chance of overlooking a move, in percent for each point of its difficulty.
    pub blindness: u32,
    /// From 0 to 100: the percentage of the positional score that is dropped, and the greatest random
    /// error. The count of mass stays exact.
    pub eval_noise: i32,
    /// Decides which moves are overlooked, and how each position is misjudged.
    pub seed: u64,
}

impl Style {
    pub(super) fn margin(&self, mv: Move) -> i32 {
        let preferred = self.preferences.binary_search_by_key(&mv, |&(preferred, _)| preferred);
        let of_kind = if mv.operation() == Operation::Sow { self.sowing_margin } else { 0 };
        self.favourite_margin(mv).unwrap_or(0) + preferred.map_or(0, |place| self.preferences[place].1) + of_kind
    }

    pub(super) fn favourite_margin(&self, mv: Move) -> Option<i32> {
        self.favourites.iter().find(|&&(favourite, _)| favourite == mv).map(|&(_, margin)| margin)
    }

    /// Whether the search does not think of a legal move. Like a person, it then misses the same
    /// idea in every line. A single step is always seen, so some move always is.
    #[inline(always)]
    pub(super) fn overlooks(&self, position: &Position, mv: Move) -> bool {
        self.blindness > 0 && self.is_blind_to(position, mv)
    }

    /// A position's static score, with a weak level's evaluation noise.
    #[inline(always)]
    pub(super) fn add_noise(&self, position: &Position, score: i32) -> i32 {
        if self.eval_noise == 0 { score } else { self.noisy_score(position, score) }
    }

    #[cold]
    fn noisy_score(&self, position: &Position, score: i32) -> i32 {
        let positional = score - UNIT * position.lead();
        let error = fastrand::Rng::with_seed(self.seed ^ position.hash()).i32(-self.eval_noise..=self.eval_noise);
        (score - positional * self.eval_noise / 100 + error).clamp(-SCORE_LIMIT, SCORE_LIMIT)
    }

    #[cold]
    fn is_blind_to(&self, position: &Position, mv: Move) -> bool {
        // Moves of one tower against the same victims are one idea, or hundreds of sowings would never all be missed.
        let victims = position.taken_by(mv);
        let aim = if victims.any() { victims.0 } else { mv.bits() };
        let idea = fastrand::Rng::with_seed(self.seed ^ aim).u64(..) ^ mv.origin().index() as u64;
        let chance = (self.blindness * difficulty(position, mv)).min(MOST_BLINDNESS);
        fastrand::Rng::with_seed(idea).u32(..100) < chance && (position.ours().beside() & position.empty()).any()
    }
}

/// How hard a move is to see: long, winding, many-part and catapult moves are the hardest.
fn difficulty(position: &Position, mv: Move) -> u32 {
    let (origin, target) = (mv.origin(), mv.target());
    let way = u32::from(origin.distance(target))
        + u32::from(origin.file() != target.file() && origin.rank() != target.rank());
    let meals = mv.eaten().without(target);
    match mv.operation() {
        Operation::Move => way - 1,
        Operation::Merge | Operation::Eat => way + 2 * meals.len() + 2 * (meals & position.ours()).len(),
        Operation::Sow | Operation::Burst => 1 + u32::from(mv.part_count()),
        Operation::Birth => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples;

    #[test]
    fn haze_takes_the_positional_and_leaves_the_mass() {
        let position = samples::position("7a/8/8/8/8/8/8/F7 w");
        let range = |eval_noise| {
            let judged =
                || (0..2000).map(|seed| Style { eval_noise, seed, ..Style::default() }.add_noise(&position, 900));
            (judged().min().unwrap(), judged().max().unwrap())
        };
        assert_eq!([0, 50, 100].map(range), [(900, 900), (650, 750), (400, 600)]);
    }

    #[test]
    fn the_harder_a_move_is_the_more_often_it_is_overlooked() {
        let position = samples::position("8/2dd4/8/8/8/a7/2a5/1BF5 w");
        let misses = ["Rb1-a1", "Bc1+c2", "Bb1+c2", "Bc1+a3", "Gb1xc1xc7+d7"].map(|text| {
            let mv = position.parse_move(text).unwrap();
            (0..1000).filter(|&seed| Style { blindness: 10, seed, ..Style::default() }.overlooks(&position, mv)).count()
        });
        assert!(misses[0] == 0 && misses.is_sorted_by(|easier, harder| easier < harder), "{misses:?}");
    }
}
