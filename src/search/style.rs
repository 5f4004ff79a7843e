//! Ways in which a search departs from simply finding the best move.

use crate::rules::Move;

/// The default departs in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    /// Moves at the root that are preferred to one that scores up to so much more. Each is
    /// searched to full depth against a window lowered by its margin; its score stays true.
    pub favourites: Vec<(Move, i32)>,
    /// How much worse than even a draw is for the side to move at the root.
    pub contempt: i32,
}

impl Style {
    pub(super) fn margin(&self, mv: Move) -> i32 {
        self.favourites.iter().find(|&&(favourite, _)| favourite == mv).map_or(0, |&(_, margin)| margin)
    }
}
