//! The scale of scores inside the search.

use crate::eval::SCORE_LIMIT;

/// The longest line that is searched.
pub(super) const MAX_PLY: usize = 128;

/// The deepest iteration.
pub(super) const MAX_DEPTH: u32 = 120;

/// A win on the spot; each ply until a win takes off one.
pub(super) const WIN: i32 = 30_000;
pub(super) const INFINITE: i32 = WIN + 1;

#[inline(always)]
pub(super) fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

#[inline(always)]
pub(super) fn loss_at(ply: usize) -> i32 {
    -win_at(ply)
}

#[inline(always)]
pub(super) fn is_win(value: i32) -> bool {
    value > SCORE_LIMIT
}

#[inline(always)]
pub(super) fn is_loss(value: i32) -> bool {
    value < -SCORE_LIMIT
}

#[inline(always)]
pub(super) fn is_decided(value: i32) -> bool {
    value.abs() > SCORE_LIMIT
}

/// A value seen from `plies` further down the line: a win there is that much nearer.
#[inline(always)]
pub(super) fn seen_from(value: i32, plies: i32) -> i32 {
    if is_decided(value) { value + value.signum() * plies } else { value }
}
