//! The learned field on the cells where towers stand, kept up to date move by move.

use super::layout::{CHANNELS, Piece};
use super::vector::{Vector, Weights};
use super::{Network, Row};
use crate::rules::{Board, Cell, Position};

/// Each tower's sum of kernels, with the board that they are the sums of.
#[derive(Clone, Debug)]
pub(in crate::eval) struct Channels {
    board: Board,
    /// Valid only on the cells of towers.
    sums: [Row; 64],
}

impl Channels {
    pub const EMPTY: Channels = Channels { board: Board::EMPTY, sums: [Row([0; CHANNELS]); 64] };

    /// Becomes the field of a position, by what differs from an `earlier` one.
    #[inline(always)]
    pub(super) fn follow(&mut self, vector: impl Vector, earlier: &Channels, position: &Position, network: &Network) {
        let (before, board) = (&earlier.board, position.board());
        let changed = before.difference(board);
        let kept = board.occupied() & !changed;
        let piece = |board: &Board, cell| Piece::new(cell, board.tower(cell));
        let kernel = |tower: Piece, source| vector.load(network.row(tower.kernel(source)));

        // Most moves lift one tower and set one down, or replace a third as well. Those three
        // changes are made in one pass without a branch: an empty cell's kernel is zero.
        let mut left = (changed & before.occupied()).into_iter().map(|cell| piece(before, cell));
        let mut came = (changed & board.occupied()).into_iter().map(|cell| piece(board, cell));
        let [lifted, replaced, landed] =
            [left.next(), left.next(), came.next()].map(|source| source.unwrap_or(Piece::NONE));
        for cell in kept {
            let tower = piece(board, cell);
            let gone = vector.add(kernel(tower, lifted), kernel(tower, replaced));
            let sum = vector.add(vector.load(earlier.at(cell)), kernel(tower, landed));
            self.sums[cell.index()].0 = vector.store(vector.subtract(sum, gone));
        }
        for source in left {
            for cell in kept {
                let sum = &mut self.sums[cell.index()].0;
                *sum = vector.store(vector.subtract(vector.load(sum), kernel(piece(board, cell), source)));
            }
        }
        for source in came {
            for cell in kept {
                let sum = &mut self.sums[cell.index()].0;
                *sum = vector.store(vector.add(vector.load(sum), kernel(piece(board, cell), source)));
            }
        }
        for cell in changed & board.occupied() {
            let tower = piece(board, cell);
            let mut sum = vector.load(network.row(tower.placement(position.variant())));
            for source in board.occupied().without(cell) {
                sum = vector.add(sum, kernel(tower, piece(board, source)));
            }
            self.sums[cell.index()].0 = vector.store(sum);
        }
        self.board = *board;
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> &Weights {
        &self.sums[cell.index()].0
    }
}
