//! Centres and their children.

use crate::rules::{Bitboard, Board, Position, Side};

/// A side's towers that are fit for a centre: even, and at least 4.
#[inline(always)]
pub fn possible_parents(board: &Board, side: Side) -> Bitboard {
    board.multiples_of(2) & !board.of_mass(2) & board.side(side)
}

/// Those of them that belong to a centre, since they stand beside another.
#[inline(always)]
pub fn centres(board: &Board, side: Side) -> Bitboard {
    let parents = possible_parents(board, side);
    parents & parents.beside()
}

/// Visits each mass that `side` can give birth to, with the cells on which that child can stand.
#[inline(always)]
pub fn for_each(position: &Position, side: Side, mut visit: impl FnMut(u8, Bitboard)) {
    let board = position.board();
    let parents = centres(board, side);
    if parents.is_empty() {
        return;
    }
    let mut birth_cells = [Bitboard::EMPTY; 8];
    for parent in parents {
        for partner in Bitboard::of(parent).beside() & parents {
            let child = (board.mass(parent).max(board.mass(partner)) / 2).min(position.variant().max_child);
            birth_cells[usize::from(child)] |= Bitboard::of(parent).beside() & position.empty();
        }
    }
    for (mass, cells) in (0..).zip(birth_cells) {
        if cells.any() {
            visit(mass, cells);
        }
    }
}
