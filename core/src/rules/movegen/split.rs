//! Sowings and bursts.

pub use super::shapes::Shapes;
use super::travel::mergeable;
use crate::rules::{Bitboard, Cell, Move, Position, Side};

/// The greatest `sow_max` of any variant.
pub const SOW_LIMIT: usize = 6;

/// What a part of some mass can do on each cell.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    /// Where it can stand or merge.
    pub joins: Bitboard,
    /// Where it can destroy.
    pub destroys: Bitboard,
}

impl Landing {
    #[inline(always)]
    pub fn new(position: &Position, side: Side, part: u8) -> Landing {
        let board = position.board();
        Landing {
            joins: position.empty() | mergeable(position, part),
            destroys: board.side(!side) & board.multiples_of(part),
        }
    }

    #[inline(always)]
    pub fn allowed(self) -> Bitboard {
        self.joins | self.destroys
    }

    /// Where the mover chooses between merging and destroying.
    #[inline(always)]
    pub fn choices(self) -> Bitboard {
        self.joins & self.destroys
    }

    /// Every way to decide a split that lands on `cells`, all of them allowed.
    #[inline(always)]
    pub fn decisions(self, split: Move, cells: Bitboard) -> impl Iterator<Item = Move> {
        let forced = split.destroying(cells & !self.joins);
        (cells & self.choices()).subsets().map(move |victims| forced.destroying(victims))
    }
}

#[inline(always)]
pub(super) fn may_burst(position: &Position, mass: u8, parts: u8) -> bool {
    mass >= position.variant().burst_min && mass.is_multiple_of(parts)
}

/// The numbers of equal parts that a tower of this mass may burst into.
#[inline(always)]
pub fn burst_counts(position: &Position, mass: u8) -> impl Iterator<Item = u8> {
    [2, 3, 4].into_iter().filter(move |&parts| may_burst(position, mass, parts))
}

/// Visits each set of cells that the tower on `origin` can burst onto, with its parts' landing.
#[inline(always)]
pub fn for_each_burst(position: &Position, side: Side, origin: Cell, mut visit: impl FnMut(Bitboard, Landing)) {
    let mass = position.board().mass(origin);
    for parts in burst_counts(position, mass) {
        let landing = Landing::new(position, side, mass / parts);
        for cells in (Bitboard::of(origin).beside() & landing.allowed()).subsets() {
            if cells.len() == u32::from(parts) {
                visit(cells, landing);
            }
        }
    }
}
