//! The turns and reflections of a board, under which the rules do not change.

use super::{Board, Cell, Position, Variant};

/// A reflection of the files, of the ranks and across the diagonal, each optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// The eight symmetries of a square board or the four of an oblong one, the identity first.
    pub fn all(variant: &Variant) -> impl Iterator<Item = Symmetry> + Clone + use<> {
        (0..if variant.files == variant.ranks { 8 } else { 4 }).map(Symmetry)
    }

    pub fn cell(self, cell: Cell, variant: &Variant) -> Cell {
        let file = if self.0 & 1 != 0 { variant.files - 1 - cell.file() } else { cell.file() };
        let rank = if self.0 & 2 != 0 { variant.ranks - 1 - cell.rank() } else { cell.rank() };
        let (file, rank) = if self.0 & 4 != 0 { (rank, file) } else { (file, rank) };
        Cell::from_index(usize::from(rank * 8 + file))
    }

    pub fn position(self, position: &Position) -> Position {
        let mut board = Board::EMPTY;
        for (cell, tower) in position.board().towers() {
            board.set(self.cell(cell, position.variant()), Some(tower));
        }
        Position::new(*position.variant(), board, position.side_to_move())
            .with_counters(position.quiet_plies(), position.move_number())
    }
}
