//! Sowings and bursts.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::travel::mergeable;
use crate::rules::{Bitboard, Cell, Move, Position, Side};

/// The greatest `sow_max` of any variant.
pub(crate) const SOW_LIMIT: usize = 6;

/// What a part of some mass can do on each cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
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

/// Every set of cells that a path of one length from one origin can cover on the 8 by 8 grid.
#[derive(Default)]
pub(crate) struct Shapes {
    pub cells: Vec<Bitboard>,
    /// The sowing of each set, along its canonical path, destroying nothing.
    pub moves: Vec<Move>,
    /// The union of the sets.
    pub span: Bitboard,
}

impl Shapes {
    /// The table for sowing 1 to 6 units, made on first use.
    #[inline(always)]
    pub fn of(origin: Cell, units: u8) -> &'static Shapes {
        static TABLES: [[OnceLock<Shapes>; 64]; SOW_LIMIT + 1] =
            [const { [const { OnceLock::new() }; 64] }; SOW_LIMIT + 1];
        TABLES[usize::from(units)][origin.index()].get_or_init(|| {
            let mut shapes = Shapes::default();
            shapes.add_paths(origin, &mut ArrayVec::new(), usize::from(units));
            shapes
        })
    }

    /// Paths are walked in the order of cells, so the first to cover a set is its canonical one.
    fn add_paths(&mut self, origin: Cell, path: &mut ArrayVec<Cell, SOW_LIMIT>, units: usize) {
        let covered: Bitboard = path.iter().copied().collect();
        if path.len() < units {
            let last = path.last().copied().unwrap_or(origin);
            for cell in Bitboard::of(last).beside() & !covered.with(origin) {
                path.push(cell);
                self.add_paths(origin, path, units);
                path.pop();
            }
        } else if !self.cells.contains(&covered) {
            self.cells.push(covered);
            self.moves.push(Move::sow(origin, path));
            self.span |= covered;
        }
    }

    /// The sets that lie wholly on `allowed` cells, each with its sowing.
    #[inline(always)]
    pub fn within(&self, allowed: Bitboard) -> impl Iterator<Item = (Bitboard, Move)> {
        self.cells
            .iter()
            .copied()
            .zip(self.moves.iter().copied())
            .filter(move |&(cells, _)| (cells & !allowed).is_empty())
    }
}

/// The numbers of equal parts that a tower of this mass may burst into.
#[inline(always)]
pub(crate) fn burst_counts(position: &Position, mass: u8) -> impl Iterator<Item = u8> + use<> {
    let heavy_enough = mass >= position.variant().burst_min;
    [2, 3, 4].into_iter().filter(move |&parts| heavy_enough && mass.is_multiple_of(parts))
}

/// Visits each set of cells that the tower on `origin` can burst onto, with its parts' landing.
#[inline(always)]
pub(crate) fn for_each_burst(position: &Position, side: Side, origin: Cell, mut visit: impl FnMut(Bitboard, Landing)) {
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
