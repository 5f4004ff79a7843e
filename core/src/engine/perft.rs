//! Counting paths move by move, which is how two move generators are compared.

use crate::rules::{Move, Position};

/// A deeper count could not finish, and might exhaust the stack.
pub const PERFT_DEPTH_LIMIT: u32 = 64;

/// Reports the number of paths that begin with each move, and returns the number of all; `None`
/// once `stopped` says so.
pub fn divide(
    position: &Position,
    depth: u32,
    stopped: &dyn Fn() -> bool,
    on_move: &mut dyn FnMut(Move, u64),
) -> Option<u64> {
    let Some(rest) = depth.checked_sub(1) else { return Some(1) };
    let count = |mv| {
        let paths = position.after(mv).perft_until(rest, stopped).filter(|_| !stopped())?;
        on_move(mv, paths);
        Some(paths)
    };
    position.legal_moves().into_iter().map(count).sum()
}
