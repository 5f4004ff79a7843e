//! Ways in which a search departs from simply finding the best move.

use std::sync::Arc;

use super::Bias;
use super::value::{WIN, is_decided};
use crate::eval::{SCORE_LIMIT, UNIT};
use crate::rules::{Move, Operation, Position};

/// No move is overlooked more often than this, in percent.
const MOST_BLINDNESS: u32 = 90;

/// The favourite that is searched first, and may be insisted on. Its score stays true.
#[derive(Clone, Copy)]
pub struct Proposed {
    pub mv: Move,
    /// The score from which it is insisted on.
    pub enough: i32,
    pub insistence: Insistence,
}

/// To which better moves a proposed move is preferred, beyond its margin, if it scores enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Insistence {
    None,
    /// To any that does not win by force.
    OverLeads,
    OverAll,
}

/// The default departs in none.
#[derive(Clone, Default)]
pub struct Style {
    /// Moves at the root that are preferred to one that scores up to so much more. Each is
    /// searched to full depth against a window lowered by its margin; its score stays true.
    pub favourites: Vec<(Move, i32)>,
    /// More margins of the same kind, sorted by move. They may be negative, and their moves are searched in the usual order.
    pub preferences: Vec<(Move, i32)>,
    /// Set by [`Style::propose`].
    pub proposed: Option<Proposed>,
    pub bias: Option<Arc<dyn Bias>>,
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
    /// Makes a move a favourite with this margin, and the proposed one.
    pub fn propose(&mut self, proposed: Proposed, margin: i32) {
        self.favourites.push((proposed.mv, margin));
        self.proposed = Some(proposed);
    }

    /// The value of a move at the root, as it competes with the others.
    pub(super) fn rank(&self, mv: Move, value: i32) -> i32 {
        let rank = shifted(value, self.margin(mv));
        self.insisted(mv).filter(|&(enough, _)| value >= enough).map_or(rank, |(_, least)| rank.max(least))
    }

    /// The window of values in which a move's rank is between `alpha` and `beta`.
    pub(super) fn window(&self, mv: Move, alpha: i32, beta: i32) -> (i32, i32) {
        let (lower, upper) = (shifted(alpha, -self.margin(mv)), shifted(beta, -self.margin(mv)));
        let Some((enough, least)) = self.insisted(mv) else { return (lower, upper) };
        (
            if alpha < least { lower.min(enough - 1) } else { lower },
            if beta <= least { upper.min(enough) } else { upper },
        )
    }

    /// The value from which a move is insisted on, and its least rank from there on.
    fn insisted(&self, mv: Move) -> Option<(i32, i32)> {
        let proposed = self.proposed.filter(|proposed| proposed.mv == mv)?;
        match proposed.insistence {
            Insistence::None => None,
            Insistence::OverLeads => Some((proposed.enough, SCORE_LIMIT)),
            Insistence::OverAll => Some((proposed.enough, WIN)),
        }
    }

    fn margin(&self, mv: Move) -> i32 {
        let preferred = self.preferences.binary_search_by_key(&mv, |&(preferred, _)| preferred);
        self.favourite_margin(mv).unwrap_or(0) + preferred.map_or(0, |place| self.preferences[place].1)
    }

    pub(super) fn favourite_margin(&self, mv: Move) -> Option<i32> {
        self.favourites.iter().filter(|&&(favourite, _)| favourite == mv).map(|&(_, margin)| margin).max()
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

/// Margins do not apply to mate scores.
fn shifted(value: i32, by: i32) -> i32 {
    if is_decided(value) { value } else { (value + by).clamp(-SCORE_LIMIT, SCORE_LIMIT) }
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
    fn a_value_is_inside_a_moves_window_just_if_its_rank_is_inside_the_roots() {
        let mv = samples::position("7a/8/8/8/8/8/8/F7 w").legal_moves()[0];
        let values = [5 - WIN, -5000, -1, 0, 199, 200, 299, 300, 301, 400, 5000, WIN - 5, WIN - 1];
        for insistence in [Insistence::None, Insistence::OverLeads, Insistence::OverAll] {
            let mut style = Style::default();
            style.propose(Proposed { mv, enough: 300, insistence }, 100);
            for (bound, value) in values.into_iter().flat_map(|bound| values.map(|value| (bound, value))) {
                let ((lower, upper), rank) = (style.window(mv, bound, bound), style.rank(mv, value));
                assert_eq!((value > lower, value >= upper), (rank > bound, rank >= bound), "{bound} {value}");
            }
        }
    }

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
