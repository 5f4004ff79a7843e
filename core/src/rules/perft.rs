//! Counting move paths.

use super::movegen::{count, count_moves, generate};
use super::{Move, Position, Variant};
use crate::cpu::dispatched;

/// The moves whose replies are counted between two looks at `stopped`.
const POLL_INTERVAL: usize = 32;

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

/// All plies share one stack of moves.
#[inline(always)]
fn paths_from(position: &Position, depth: u32, stack: &mut Vec<Move>, stopped: &dyn Fn() -> bool) -> Option<u64> {
    let first = stack.len();
    generate(position, stack);
    let mut total = 0;
    if depth == 2 {
        for moves in stack[first..].chunks(POLL_INTERVAL) {
            total += (!stopped()).then(|| replies(position, moves))?;
        }
    } else {
        for index in first..stack.len() {
            total += paths(&position.after(stack[index]), depth - 1, stack, stopped)?;
        }
    }
    stack.truncate(first);
    Some(total)
}

dispatched! {
    fn replies(position: &Position, moves: &[Move]) -> u64 = count_replies;
}

/// The last ply is counted, not played. The standard rules are compiled in, which makes it 50% faster.
#[inline(always)]
fn count_replies(position: &Position, moves: &[Move]) -> u64 {
    let mut total = 0;
    if *position.variant() == Variant::STANDARD {
        for &mv in moves {
            let mut next = Position::new(Variant::STANDARD, *position.board(), position.side_to_move());
            next.apply(mv);
            total += count(&next);
        }
    } else {
        total = moves.iter().map(|&mv| count_moves(&position.after(mv))).sum();
    }
    total
}
