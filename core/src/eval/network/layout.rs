//! Which row of weights serves what. The evaluation and the trainer both go by this.
//!
//! Rows are chosen by distances and by whose towers they are, never by direction or colour, so
//! every network has all the symmetries of the rules.

use crate::field::Pressure;
use crate::rules::{Bitboard, Cell, Side, Tower, Variant};

pub const CHANNELS: usize = 32;
pub const HIDDEN: usize = 16;

/// Towers heavier than this feel the field as one of this mass does.
pub const TARGETS: usize = 8;
/// A mass, plus 16 for an enemy of the tower that feels it.
pub const SOURCES: usize = 32;
/// The unordered pairs of a distance in files and one in ranks.
pub const OFFSETS: usize = 36;
/// The unordered pairs of the distances from the two nearest edges.
pub const PLACES: usize = 10;
/// A mass, plus 16 for a tower of the side that waits.
pub const ROLES: usize = 32;
/// How a tower is pressed on, how it is guarded, and whether a catapult may reach it.
pub const SITUATIONS: usize = 5 * 3 * 2;

pub const KERNELS: usize = 0;
pub const PLACEMENTS: usize = KERNELS + TARGETS * SOURCES * OFFSETS;
pub const BIASES: usize = PLACEMENTS + TARGETS * PLACES;
pub const READOUTS: usize = BIASES + ROLES * SITUATIONS;
/// Two rows for each hidden neuron: for the mover's towers, and for the others.
pub const MIXERS: usize = READOUTS + ROLES;
/// One row whose channels are the hidden neurons' biases, and one of their output weights.
pub const HIDDEN_BIASES: usize = MIXERS + 2 * HIDDEN;
pub const HIDDEN_WEIGHTS: usize = HIDDEN_BIASES + 1;
/// One row with a tower's own worth for each role; role 0, which no tower has, is always added.
pub const WORTHS: usize = HIDDEN_WEIGHTS + 1;
pub const ROWS: usize = WORTHS + 1;

const fn unordered_pair(a: u8, b: u8) -> u8 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    high * (high + 1) / 2 + low
}

#[inline(always)]
pub fn offset(a: Cell, b: Cell) -> usize {
    static OFFSET: [[u8; 64]; 64] = {
        let mut table = [[0; 64]; 64];
        let mut i = 0;
        while i < 64 * 64 {
            let (a, b) = (Cell::from_index(i / 64), Cell::from_index(i % 64));
            table[i / 64][i % 64] = unordered_pair(a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank()));
            i += 1;
        }
        table
    };
    OFFSET[a.index()][b.index()].into()
}

/// Whether a row is the kernel of an empty cell, which is always zero.
pub(super) fn is_empty_kernel(row: usize) -> bool {
    row < PLACEMENTS && ((row - KERNELS) / OFFSETS).is_multiple_of(16)
}

/// Whether a row is the kernel of towers that are further apart than the board is long.
pub(super) fn is_beyond(row: usize, variant: &Variant) -> bool {
    row < PLACEMENTS && (row - KERNELS) % OFFSETS >= unordered_pair(0, variant.files.max(variant.ranks)).into()
}

/// A tower on its cell, as the layout sees it.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub cell: Cell,
    /// Its mass, plus 16 if it is Black's.
    code: u8,
}

/// A tower with its part of a kernel's row worked out, for use on many targets.
#[derive(Clone, Copy)]
pub(super) struct Source {
    cell: Cell,
    rows: u16,
}

impl Piece {
    /// A source that exerts no force.
    pub const NONE: Piece = Piece { cell: Cell::from_index(0), code: 0 };

    #[inline(always)]
    pub fn new(cell: Cell, tower: Option<Tower>) -> Piece {
        Piece { cell, code: Tower::code(tower) as u8 }
    }

    /// `mass` is from 1 to 15.
    #[inline(always)]
    pub(super) fn of(cell: Cell, side: Side, mass: u8) -> Piece {
        Piece { cell, code: mass + 16 * side.index() as u8 }
    }

    #[inline(always)]
    pub(super) fn mass(self) -> u8 {
        self.code & 15
    }

    /// Its mass, plus 16 if it is Black's.
    #[inline(always)]
    pub fn code(self) -> usize {
        self.code.into()
    }

    #[inline(always)]
    fn target(self) -> usize {
        usize::from(self.code & 15).clamp(1, TARGETS) - 1
    }

    /// The row of the force that `source` exerts on this tower.
    #[inline(always)]
    pub fn kernel(self, source: Piece) -> usize {
        let relative = usize::from(source.code ^ (self.code & 16)) % SOURCES;
        KERNELS + (self.target() * SOURCES + relative) * OFFSETS + offset(self.cell, source.cell)
    }

    /// This tower as a source of force on the towers of a side.
    #[inline(always)]
    pub(super) fn acting_on(self, side: Side) -> Source {
        Source { cell: self.cell, rows: (self.role(side) * OFFSETS) as u16 }
    }

    /// [`Piece::kernel`], for a source that acts on this tower's side.
    #[inline(always)]
    pub(super) fn kernel_of(self, source: Source) -> usize {
        KERNELS + self.target() * SOURCES * OFFSETS + usize::from(source.rows) + offset(self.cell, source.cell)
    }

    #[inline(always)]
    pub fn tower(self) -> Option<Tower> {
        Tower::new(if self.code < 16 { Side::White } else { Side::Black }, self.code & 15)
    }

    /// The row of the force that the board's edges exert on it.
    #[inline(always)]
    pub fn placement(self, variant: &Variant) -> usize {
        /// By the board's last file and rank, and then by cell.
        static PLACE: [[u8; 64]; 64] = {
            const fn inland(at: u8, last: u8) -> u8 {
                if at < last.saturating_sub(at) { at } else { last.saturating_sub(at) }
            }
            let mut table = [[0; 64]; 64];
            let mut i = 0;
            while i < 64 * 64 {
                let (last, cell) = (Cell::from_index(i / 64), Cell::from_index(i % 64));
                table[i / 64][i % 64] =
                    unordered_pair(inland(cell.file(), last.file()), inland(cell.rank(), last.rank()));
                i += 1;
            }
            table
        };
        let place = PLACE[(variant.cells.0 | 1).ilog2() as usize][self.cell.index()];
        PLACEMENTS + self.target() * PLACES + usize::from(place)
    }

    #[inline(always)]
    pub fn role(self, mover: Side) -> usize {
        (usize::from(self.code) ^ (16 * mover.index())) % ROLES
    }

    /// The row of its bias, which depends on its role and its situation. `side` is its own.
    #[inline(always)]
    pub fn bias(self, mover: Side, side: Side, pressure: &Pressure) -> usize {
        let (own, enemy) = (pressure.of(side), pressure.of(!side));
        let is = |cells: Bitboard| usize::from(cells.has(self.cell));
        let pressed = is(enemy.once) + is(enemy.lightly) + 2 * is(enemy.twice);
        let situation = (pressed * 3 + is(own.once) + is(own.twice)) * 2 + is(enemy.by_catapult);
        BIASES + self.role(mover) * SITUATIONS + situation
    }

    /// The same for a tower that `mover` has just set down, guessed from the pressure before its move.
    #[inline(always)]
    pub fn bias_on_arrival(self, mover: Side, pressure: &Pressure) -> usize {
        // The tower that moved was one of those that pressed on the cell, and does not guard itself.
        let is_guarded = pressure.of(mover).once.has(self.cell);
        self.bias(!mover, mover, pressure) - 2 * usize::from(is_guarded)
    }
}
