//! A move, packed into one word.

use std::fmt;
use std::num::NonZeroU64;

use super::{Bitboard, Cell};

/// What a move does. The rules' split, D, is [`Operation::Sow`] or [`Operation::Burst`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operation {
    /// R: travel to an empty cell.
    Move,
    /// G: eat towers on the way.
    Eat,
    /// B: travel onto a tower and join it.
    Merge,
    /// T: drop units along a path.
    Sow,
    /// S: fall into equal parts.
    Burst,
    /// N: a centre gives birth.
    Birth,
}

impl Operation {
    #[doc(hidden)]
    pub const ALL: [Operation; 6] =
        [Operation::Move, Operation::Eat, Operation::Merge, Operation::Sow, Operation::Burst, Operation::Birth];

    /// The letter that its moves are written with: R, G, B, T, S or N.
    pub fn letter(self) -> char {
        ['R', 'G', 'B', 'T', 'S', 'N'][self as usize]
    }

    /// Its letter among the five operations, where both splits are D.
    pub(crate) fn family(self) -> char {
        if matches!(self, Operation::Sow | Operation::Burst) { 'D' } else { self.letter() }
    }
}

/// An [`Operation`], with the two ways to end an eating told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Move = 1,
    Merge,
    EatAndStop,
    EatAndMerge,
    Sow,
    Burst,
    Birth,
}

/// The index offsets of the four edge steps, in the order in which cells compare.
const STEPS: [isize; 4] = [-8, -1, 1, 8];

const ORIGIN_SHIFT: u32 = 3;
const TARGET_SHIFT: u32 = 9;
const DETAIL_SHIFT: u32 = 15;

// The detail of a split: two bits of direction for each of six parts, their number, and one bit
// for each part that destroys.
const PARTS_SHIFT: u32 = DETAIL_SHIFT + 12;
const DESTROYS_SHIFT: u32 = PARTS_SHIFT + 3;

/// A move. Two moves are equal exactly when the rules call them the same move.
///
/// Its text depends on the board, so [`Position`](super::Position) reads and writes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU64);

impl Move {
    /// The bits of [`Move::bits`] that a move can use.
    pub(crate) const BITS: u32 = DETAIL_SHIFT + 4 * 6;

    #[inline(always)]
    fn pack(kind: MoveKind, origin: Cell, target: Cell, detail: u64) -> Move {
        let cells = (origin.index() as u64) << ORIGIN_SHIFT | (target.index() as u64) << TARGET_SHIFT;
        Move(NonZeroU64::new(kind as u64).unwrap_or(NonZeroU64::MIN) | cells | detail << DETAIL_SHIFT)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn travel(origin: Cell, target: Cell) -> Move {
        Move::pack(MoveKind::Move, origin, target, 0)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn merge(origin: Cell, target: Cell) -> Move {
        Move::pack(MoveKind::Merge, origin, target, 0)
    }

    /// An eating of at most four towers. It stops on `target` if that is one of them, and
    /// otherwise merges there.
    #[inline(always)]
    pub(crate) fn eat(origin: Cell, eaten: Bitboard, target: Cell) -> Move {
        let kind = if eaten.has(target) { MoveKind::EatAndStop } else { MoveKind::EatAndMerge };
        // The origin is never eaten, so a cell's difference from it is never the zero that ends the list.
        let list =
            eaten.without(target).into_iter().fold(0, |list, cell| list << 6 | (cell.index() ^ origin.index()) as u64);
        Move::pack(kind, origin, target, list)
    }

    /// A sowing along a path in canonical order, destroying nothing.
    pub(crate) fn sow(origin: Cell, path: &[Cell]) -> Move {
        let (mut directions, mut last) = (0, origin);
        for (i, &cell) in path.iter().enumerate() {
            directions |= direction(last, cell) << (2 * i);
            last = cell;
        }
        Move::pack(MoveKind::Sow, origin, last, directions | (path.len() as u64) << (PARTS_SHIFT - DETAIL_SHIFT))
    }

    /// A burst onto cells beside the origin, destroying nothing.
    #[inline(always)]
    pub(crate) fn burst(origin: Cell, cells: Bitboard) -> Move {
        let (mut directions, mut parts, mut last) = (0, 0, origin);
        for cell in cells {
            directions |= direction(origin, cell) << (2 * parts);
            parts += 1;
            last = cell;
        }
        Move::pack(MoveKind::Burst, origin, last, directions | parts << (PARTS_SHIFT - DETAIL_SHIFT))
    }

    #[inline(always)]
    pub(crate) fn birth(cell: Cell, mass: u8) -> Move {
        Move::pack(MoveKind::Birth, cell, cell, mass.into())
    }

    /// This split, with its parts on `victims` destroying instead of merging.
    #[inline(always)]
    pub(crate) fn destroying(self, victims: Bitboard) -> Move {
        if victims.is_empty() {
            return self;
        }
        let flags = self.parts().enumerate().fold(0, |flags, (i, (cell, _))| flags | u64::from(victims.has(cell)) << i);
        Move(self.0 | flags << DESTROYS_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> MoveKind {
        match self.bits() & 7 {
            0 | 1 => MoveKind::Move,
            2 => MoveKind::Merge,
            3 => MoveKind::EatAndStop,
            4 => MoveKind::EatAndMerge,
            5 => MoveKind::Sow,
            6 => MoveKind::Burst,
            _ => MoveKind::Birth,
        }
    }

    /// What the move does.
    #[inline(always)]
    pub fn operation(self) -> Operation {
        match self.kind() {
            MoveKind::Move => Operation::Move,
            MoveKind::Merge => Operation::Merge,
            MoveKind::EatAndStop | MoveKind::EatAndMerge => Operation::Eat,
            MoveKind::Sow => Operation::Sow,
            MoveKind::Burst => Operation::Burst,
            MoveKind::Birth => Operation::Birth,
        }
    }

    /// The cell of the tower that acts; for a birth, the child's.
    #[inline(always)]
    pub fn origin(self) -> Cell {
        Cell::from_index((self.bits() >> ORIGIN_SHIFT) as usize)
    }

    /// The last cell of the move as it is written.
    #[inline(always)]
    pub fn target(self) -> Cell {
        Cell::from_index((self.bits() >> TARGET_SHIFT) as usize)
    }

    /// The towers that the move eats: none unless it is a G.
    #[inline(always)]
    #[doc(hidden)]
    pub fn eaten(self) -> Bitboard {
        let mut eaten = match self.kind() {
            MoveKind::EatAndStop => Bitboard::of(self.target()),
            MoveKind::EatAndMerge => Bitboard::EMPTY,
            _ => return Bitboard::EMPTY,
        };
        let mut list = self.bits() >> DETAIL_SHIFT;
        while list != 0 {
            eaten = eaten.with(Cell::from_index(list as usize ^ self.origin().index()));
            list >>= 6;
        }
        eaten
    }

    /// The number of parts of a split.
    #[inline(always)]
    pub(crate) fn part_count(self) -> u8 {
        (self.bits() >> PARTS_SHIFT) as u8 & 7
    }

    /// Where each part of a split lands, in canonical order, and whether it destroys there.
    #[inline(always)]
    pub(crate) fn parts(self) -> impl Iterator<Item = (Cell, bool)> {
        let along_a_path = self.kind() == MoveKind::Sow;
        let mut from = self.origin();
        (0..u32::from(self.part_count())).map(move |i| {
            let step = STEPS[(self.bits() >> (DETAIL_SHIFT + 2 * i)) as usize & 3];
            let cell = Cell::from_index(from.index().wrapping_add_signed(step));
            if along_a_path {
                from = cell;
            }
            (cell, self.bits() >> (DESTROYS_SHIFT + i) & 1 != 0)
        })
    }

    /// The mass of a birth's child.
    #[inline(always)]
    pub(crate) fn child_mass(self) -> u8 {
        (self.bits() >> DETAIL_SHIFT) as u8 & 7
    }

    /// The cells, other than a travelling or splitting tower's own, that the move changes.
    #[inline(always)]
    #[doc(hidden)]
    pub fn touched(self) -> Bitboard {
        match self.kind() {
            MoveKind::Sow | MoveKind::Burst => self.parts().map(|(cell, _)| cell).collect(),
            _ => self.eaten().with(self.target()),
        }
    }

    /// The packed form. Training data stores it, so its layout is fixed.
    #[inline(always)]
    #[doc(hidden)]
    pub fn bits(self) -> u64 {
        self.0.get()
    }

    /// The inverse of [`Move::bits`]; `None` for zero. Bits from a file must be looked up among
    /// the legal moves before they are played.
    #[inline(always)]
    #[doc(hidden)]
    pub fn from_bits(bits: u64) -> Option<Move> {
        NonZeroU64::new(bits).map(Move)
    }
}

#[inline(always)]
fn direction(from: Cell, to: Cell) -> u64 {
    let step = to.index() as isize - from.index() as isize;
    STEPS.iter().filter(|&&smaller| smaller < step).count() as u64
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{:?}", self.operation().letter(), self.origin(), self.touched())
    }
}
