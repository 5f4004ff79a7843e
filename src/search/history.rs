//! Which quiet moves have caused cuts before.

use crate::rules::{Move, Position};

/// Scores tend towards this bound, so recent results outweigh old ones.
const LIMIT: i32 = 8192;

pub(super) struct History {
    /// By side, origin and target.
    routes: Box<[[[i16; 64]; 64]; 2]>,
}

impl History {
    pub fn new() -> History {
        History { routes: Box::new([[[0; 64]; 64]; 2]) }
    }

    #[inline(always)]
    pub fn score(&self, position: &Position, mv: Move) -> i32 {
        self.routes[position.side_to_move().index()][mv.origin().index()][mv.target().index()].into()
    }

    /// A negative bonus is a penalty.
    #[inline(always)]
    pub fn reward(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.routes[position.side_to_move().index()][mv.origin().index()][mv.target().index()], bonus);
    }
}

#[inline(always)]
fn nudge(score: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT / 4, LIMIT / 4);
    *score += (bonus - i32::from(*score) * bonus.abs() / LIMIT) as i16;
}
