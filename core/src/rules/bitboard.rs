//! Sets of cells.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Cell;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// A set of cells, one bit each. Iterates from a1 to h8.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);

    #[inline(always)]
    pub const fn of(cell: Cell) -> Bitboard {
        Bitboard(1 << cell.index())
    }

    /// The cells of a board of this size.
    pub const fn rectangle(files: u8, ranks: u8) -> Bitboard {
        Bitboard((FILE_A * ((1 << files) - 1)) & (u64::MAX >> (64 - 8 * ranks)))
    }

    /// The cells of the rectangle that two cells are opposite corners of, without those two.
    #[inline(always)]
    pub fn between(a: Cell, b: Cell) -> Bitboard {
        let size = Bitboard::rectangle(a.file().abs_diff(b.file()) + 1, a.rank().abs_diff(b.rank()) + 1);
        Bitboard(size.0 << (8 * a.rank().min(b.rank()) + a.file().min(b.file()))).without(a).without(b)
    }

    /// The cells at most `radius` edge steps from `cell`.
    #[inline(always)]
    pub fn within(cell: Cell, radius: u8) -> Bitboard {
        static DISCS: [[u64; 16]; 64] = {
            let mut discs = [[0; 16]; 64];
            let mut i = 0;
            while i < 64 * 16 {
                let (centre, radius) = (i / 16, i % 16);
                discs[centre][radius] = if radius == 0 {
                    1 << centre
                } else {
                    let smaller = discs[centre][radius - 1];
                    smaller | Bitboard(smaller).beside().0
                };
                i += 1;
            }
            discs
        };
        Bitboard(DISCS[cell.index()][usize::from(radius.min(15))])
    }

    #[inline(always)]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds two cells or more.
    #[inline(always)]
    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn has(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 != 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn with(self, cell: Cell) -> Bitboard {
        Bitboard(self.0 | 1 << cell.index())
    }

    #[inline(always)]
    pub const fn without(self, cell: Cell) -> Bitboard {
        Bitboard(self.0 & !(1 << cell.index()))
    }

    #[inline(always)]
    pub const fn first(self) -> Option<Cell> {
        if self.0 == 0 { None } else { Some(Cell::from_index(self.0.trailing_zeros() as usize)) }
    }

    /// The cells one step along a rank from these.
    #[inline(always)]
    pub const fn along_ranks(self) -> Bitboard {
        Bitboard((self.0 & !FILE_H) << 1 | (self.0 & !FILE_A) >> 1)
    }

    /// The cells one step along a file from these.
    #[inline(always)]
    pub const fn along_files(self) -> Bitboard {
        Bitboard(self.0 << 8 | self.0 >> 8)
    }

    /// The cells that share an edge with one of these. On a small board some may lie outside it.
    #[inline(always)]
    pub const fn beside(self) -> Bitboard {
        Bitboard(self.along_ranks().0 | self.along_files().0)
    }

    /// The other cells that share an edge or a corner with one of these.
    pub fn around(self) -> Bitboard {
        (self.beside() | self.along_ranks().along_files()) & !self
    }

    /// The cells that share an edge with two or more of these.
    #[inline(always)]
    pub const fn beside_twice(self) -> Bitboard {
        let along_ranks = (self.0 & !FILE_H) << 1 & (self.0 & !FILE_A) >> 1;
        Bitboard(along_ranks | (self.0 << 8 & self.0 >> 8) | (self.along_ranks().0 & self.along_files().0))
    }

    /// Those of these cells whose four neighbours are all among them.
    #[inline(always)]
    pub const fn interior(self) -> Bitboard {
        Bitboard(self.0 & !(FILE_A | FILE_H) & self.0 << 1 & self.0 >> 1 & self.0 << 8 & self.0 >> 8)
    }

    /// The number of edge steps that lead from one of these cells onto one of `targets`.
    #[inline(always)]
    pub const fn steps_onto(self, targets: Bitboard) -> u32 {
        let (from, onto) = (self.0, targets.0);
        ((from & !FILE_H) << 1 & onto).count_ones()
            + ((from & !FILE_A) >> 1 & onto).count_ones()
            + (from << 8 & onto).count_ones()
            + (from >> 8 & onto).count_ones()
    }

    /// Every subset, the empty one first.
    #[inline(always)]
    pub fn subsets(self) -> impl Iterator<Item = Bitboard> {
        std::iter::successors(Some(Bitboard::EMPTY), move |subset| {
            let next = subset.0.wrapping_sub(self.0) & self.0;
            (next != 0).then_some(Bitboard(next))
        })
    }
}

macro_rules! set_operator {
    ($op:ident, $method:ident, $assign_op:ident, $assign_method:ident) => {
        impl $op for Bitboard {
            type Output = Bitboard;

            #[inline(always)]
            fn $method(self, other: Bitboard) -> Bitboard {
                Bitboard(self.0.$method(other.0))
            }
        }

        impl $assign_op for Bitboard {
            #[inline(always)]
            fn $assign_method(&mut self, other: Bitboard) {
                self.0.$assign_method(other.0);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0)
    }
}

/// The cells of a [`Bitboard`], in order.
#[derive(Clone)]
pub struct Cells(Bitboard);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }
}

impl IntoIterator for Bitboard {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

impl FromIterator<Cell> for Bitboard {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Bitboard {
        cells.into_iter().fold(Bitboard::EMPTY, Bitboard::with)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
