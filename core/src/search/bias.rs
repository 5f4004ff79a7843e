//! A bias: a preference that acts all through the tree, where a style's margins act only at the root.

use super::worker::Worker;
use crate::eval::SCORE_LIMIT;
use crate::rules::{Move, Position};

/// A move that a bias likes counts half if it comes so many own moves later, or it could be put off for ever.
const DELAY: i32 = 16;
/// What each ply until a win costs a biased side.
const PLY_OF_A_WIN: i32 = 4;

/// Makes the side to move at the root want more than to win. The opponent is taken to want the opposite. The scores of
/// such a search are untrue and depend on its root, so its table is of no use to another.
pub trait Bias: Send + Sync {
    /// What one of that side's moves adds to every score after it.
    fn of_move(&self, position: &Position, mv: Move) -> i32;

    /// What that side makes of a position in which it has this score. A win scores [`SCORE_LIMIT`].
    fn of_position(&self, position: &Position, score: i32) -> i32;
}

impl Worker<'_> {
    /// A score of the side to move in a frame, with the bias on its position and on the moves that led there.
    #[cold]
    pub fn biased(&self, bias: &dyn Bias, ply: usize, score: i32) -> i32 {
        let sign = if ply.is_multiple_of(2) { 1 } else { -1 };
        let own_moves = self.frames[..=ply].chunks_exact(2).zip(0..).filter_map(|(frames, later)| {
            let worth = bias.of_move(&frames[0].position, frames[1].arrival?);
            Some(worth.min(worth * DELAY / (DELAY + later)))
        });
        let score = bias.of_position(&self.frames[ply].position, sign * score) + own_moves.sum::<i32>();
        sign * score.clamp(-SCORE_LIMIT, SCORE_LIMIT)
    }

    /// The value of a frame in which the biased side has won. To that side a win is only the greatest of leads.
    #[cold]
    pub fn biased_defeat(&self, bias: &dyn Bias, ply: usize) -> i32 {
        (self.biased(bias, ply, -SCORE_LIMIT) + PLY_OF_A_WIN * ply as i32).min(SCORE_LIMIT)
    }
}
