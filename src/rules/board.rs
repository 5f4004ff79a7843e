//! Where the towers stand.

use super::{Bitboard, Cell, MASS_LIMIT, Side, Tower};

/// One key for each tower on each cell, from SplitMix64; zero for an empty cell.
static KEYS: [[u64; 64]; 32] = {
    let mut keys = [[0; 64]; 32];
    let mut i = 64;
    while i < 32 * 64 {
        let mut z = (i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[i / 64][i % 64] = z ^ z >> 31;
        i += 1;
    }
    keys
};

/// The towers by cell, by side and by mass, and their hash. Only [`Board::set`] writes, so the
/// views cannot drift apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    towers: [Option<Tower>; 64],
    /// Index 0 holds every cell of the 8 by 8 grid that has no tower.
    by_mass: [Bitboard; 16],
    by_side: [Bitboard; 2],
    hash: u64,
}

impl Board {
    pub const EMPTY: Board = {
        let mut by_mass = [Bitboard::EMPTY; 16];
        by_mass[0] = Bitboard(u64::MAX);
        Board { towers: [None; 64], by_mass, by_side: [Bitboard::EMPTY; 2], hash: 0 }
    };

    /// Replaces whatever stands on a cell.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, tower: Option<Tower>) {
        let bit = Bitboard::of(cell);
        let old = Tower::code(std::mem::replace(&mut self.towers[cell.index()], tower));
        let new = Tower::code(tower);
        self.by_mass[old & 15] ^= bit;
        self.by_mass[new & 15] ^= bit;
        self.by_side = self.by_side.map(|cells| cells & !bit);
        if let Some(tower) = tower {
            self.by_side[tower.side().index()] |= bit;
        }
        self.hash ^= KEYS[old][cell.index()] ^ KEYS[new][cell.index()];
    }

    #[inline(always)]
    pub fn tower(&self, cell: Cell) -> Option<Tower> {
        self.towers[cell.index()]
    }

    /// The mass on a cell: 0 if it is empty.
    #[inline(always)]
    pub fn mass(&self, cell: Cell) -> u8 {
        Tower::code(self.tower(cell)) as u8 & 15
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    #[inline(always)]
    pub fn side(&self, side: Side) -> Bitboard {
        self.by_side[side.index()]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        !self.by_mass[0]
    }

    /// The towers of exactly this mass, from 1 to 15.
    #[inline(always)]
    pub fn of_mass(&self, mass: u8) -> Bitboard {
        self.by_mass[usize::from(mass & 15)]
    }

    #[inline(always)]
    pub fn heavier_than(&self, mass: u8) -> Bitboard {
        (mass + 1..MASS_LIMIT + 1).fold(Bitboard::EMPTY, |cells, heavier| cells | self.of_mass(heavier))
    }

    /// The towers whose mass is a multiple of `mass`, which is at least 1.
    #[inline(always)]
    pub fn multiples_of(&self, mass: u8) -> Bitboard {
        let union = |masses: &[u8]| masses.iter().fold(Bitboard::EMPTY, |cells, &k| cells | self.of_mass(k));
        match mass {
            1 => self.occupied(),
            2 => union(&[2, 4, 6, 8, 10, 12, 14]),
            _ => {
                let or_itself = |k: u8| if k <= MASS_LIMIT { k } else { mass };
                union(&[mass, or_itself(2 * mass), or_itself(3 * mass), or_itself(4 * mass), or_itself(5 * mass)])
            }
        }
    }

    /// The total mass on some cells.
    #[inline(always)]
    pub fn mass_on(&self, cells: Bitboard) -> u32 {
        (cells & self.occupied()).into_iter().map(|cell| u32::from(self.mass(cell))).sum()
    }

    /// The cells on which two boards differ.
    #[inline(always)]
    pub fn difference(&self, other: &Board) -> Bitboard {
        let recoloured = self.by_side[0] ^ other.by_side[0];
        self.by_mass.iter().zip(&other.by_mass).fold(recoloured, |cells, (&a, &b)| cells | (a ^ b))
    }

    /// Every tower with its cell, from a1 to h8.
    pub fn towers(&self) -> impl Iterator<Item = (Cell, Tower)> + '_ {
        self.occupied().into_iter().filter_map(|cell| Some((cell, self.tower(cell)?)))
    }
}
