//! Counting move paths.

use super::movegen::{count_moves, generate};
use super::{Move, Position};
use crate::cpu::dispatched;

impl Position {
    /// The number of move paths of `depth` plies, with the draw rules ignored.
    pub fn perft(&self, depth: u32) -> u64 {
        self.perft_until(depth, &|| false).unwrap_or_default()
    }

    /// As [`Position::perft`], but gives up with `None` once `stopped` says so.
    pub(crate) fn perft_until(&self, depth: u32, stopped: &dyn Fn() -> bool) -> Option<u64> {
        match depth {
            0 => Some(1),
            1 => Some(count_moves(self)),
            _ => paths(self, depth, &mut Vec::new(), stopped),
        }
    }
}

dispatched! {
    fn paths(position: &Position, depth: u32, stack: &mut Vec<Move>, stopped: &dyn Fn() -> bool) -> Option<u64> = paths_from;
}

/// All plies share one stack of moves. The last ply is counted, not played.
#[inline(always)]
fn paths_from(position: &Position, depth: u32, stack: &mut Vec<Move>, stopped: &dyn Fn() -> bool) -> Option<u64> {
    let first = stack.len();
    generate(position, stack);
    let (mut total, mut next) = (0u64, *position);
    for index in first..stack.len() {
        if index % 16 == 0 && stopped() {
            return None;
        }
        next.copy_from(position);
        next.apply(stack[index]);
        total += if depth == 2 { count_moves(&next) } else { paths(&next, depth - 1, stack, stopped)? };
    }
    stack.truncate(first);
    Some(total)
}
