//! The moves that the planner looks at, bounded in any position.

use crate::eval::exchange::see;
use crate::field::Pressure;
use crate::ratings::{keep_greediest, listable_moves};
use crate::rules::{Bitboard, Move, Position};

/// The splits, and the other moves, that are kept: those that swing the most mass.
const SPLITS: usize = 48;
const OTHERS: usize = 240;

/// The legal moves, but for the less promising of very many.
pub(super) fn candidates(position: &Position) -> Vec<Move> {
    let (mut splits, mut others): (Vec<Move>, Vec<Move>) =
        listable_moves(position).into_iter().partition(|mv| mv.operation().family() == 'D');
    keep_greediest(position, &mut splits, SPLITS);
    keep_greediest(position, &mut others, OTHERS);
    others.extend(splits);
    others
}

/// The candidates, the best at a glance first.
pub(super) fn by_glance(position: &Position) -> Vec<Move> {
    let mut moves = candidates(position);
    moves.sort_by_cached_key(|&mv| -glance(position, mv));
    moves
}

/// The mass that a move wins, less what the worst exchange then loses, by approximate hits.
pub(super) fn glance(position: &Position, mv: Move) -> i32 {
    let side = position.side_to_move();
    let after = position.after(mv).with_turn(side);
    if after.theirs().is_empty() {
        return i16::MAX.into();
    }
    let pressure = Pressure::new(&after);
    let loss = |cell| see(&after, &pressure, cell, after.board().mass(cell), Bitboard::EMPTY);
    position.swing(mv) - (after.ours() & pressure.of(!side).once).into_iter().map(loss).max().unwrap_or(0)
}
