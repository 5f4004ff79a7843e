//! Bounds on the work in positions that have very many moves. A legal one can have a hundred million.

use crate::rules::movegen::{count_up_to, generate_about};
use crate::rules::{Move, Position, Side};

/// With more moves than this for both sides together, exact hits cost too much to use on every move.
const CROWD: usize = 12_000;
/// About so many moves are listed at most.
const LISTABLE: usize = 1 << 17;

/// The moves of both sides, counted only as far as a crowd: what it costs to look closely at a position.
pub fn breadth(position: &Position) -> usize {
    Side::BOTH.into_iter().map(|side| count_up_to(&position.with_turn(side), CROWD as u64 + 1) as usize).sum()
}

pub fn is_crowded(position: &Position) -> bool {
    breadth(position) > CROWD
}

/// The legal moves, without the further chains and splits where there are over a hundred thousand.
pub fn listable_moves(position: &Position) -> Vec<Move> {
    let mut moves = Vec::with_capacity(128);
    generate_about(position, LISTABLE, &mut moves);
    moves
}

/// Cuts a list of legal moves down to those that swing the most mass.
pub fn keep_greediest(position: &Position, moves: &mut Vec<Move>, count: usize) {
    if moves.len() > count {
        let mut keyed: Vec<(i32, Move)> = moves.iter().map(|&mv| (-position.swing(mv), mv)).collect();
        keyed.select_nth_unstable(count);
        keyed[..count].sort_unstable();
        *moves = keyed[..count].iter().map(|&(_, mv)| mv).collect();
    }
}
