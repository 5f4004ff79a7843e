//! The name of one cell of the board.

use std::fmt;

/// A cell, `a1` to `h8`. Cells compare in the order a1, b1, … h1, a2, … h8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell on a file and a rank, both counted from 0, if both are below 8.
    pub const fn new(file: u8, rank: u8) -> Option<Cell> {
        if file < 8 && rank < 8 { Some(Cell(rank * 8 + file)) } else { None }
    }

    /// Reads a name such as `c3`, in either letter case.
    pub fn parse(name: &str) -> Option<Cell> {
        match *name.as_bytes() {
            [file, rank] => Cell::new(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1')),
            _ => None,
        }
    }

    /// The file, 0 for `a`.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank, 0 for the first.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// Every board, whatever its size, is laid out on the 8 by 8 grid. Only the low six bits count.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn from_index(index: usize) -> Cell {
        Cell((index & 63) as u8)
    }

    /// Masked, so that the compiler drops bounds checks on tables of 64.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    /// The cost of the journey between two cells on an empty board.
    #[inline(always)]
    #[doc(hidden)]
    pub const fn distance(self, other: Cell) -> u8 {
        self.file().abs_diff(other.file()) + self.rank().abs_diff(other.rank())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
