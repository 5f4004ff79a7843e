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
pub struct Board {
    towers: [Option<Tower>; 64],
    /// Index 0 holds every cell of the 8 by 8 grid that has no tower.
    by_mass: [Bitboard; 16],
    by_side: [Bitboard; 2],
    /// The towers that have each binary digit of mass, which answer sums and comparisons at once.
    digits: [Bitboard; 4],
    hash: u64,
}

impl Board {
    pub const EMPTY: Board = {
        let mut by_mass = [Bitboard::EMPTY; 16];
        by_mass[0] = Bitboard(u64::MAX);
        Board { towers: [None; 64], by_mass, by_side: [Bitboard::EMPTY; 2], digits: [Bitboard::EMPTY; 4], hash: 0 }
    };

    /// Replaces whatever stands on a cell.
    #[inline(always)]
    pub fn set(&mut self, cell: Cell, tower: Option<Tower>) {
        self.hash ^= self.hash_change(cell, tower);
        let bit = Bitboard::of(cell);
        let old = Tower::code(std::mem::replace(&mut self.towers[cell.index()], tower));
        let new = Tower::code(tower);
        self.by_mass[old & 15] ^= bit;
        self.by_mass[new & 15] ^= bit;
        let if_set = |flag: usize| Bitboard(((flag & 1) as u64) << cell.index());
        for (digit, cells) in self.digits.iter_mut().enumerate() {
            *cells ^= if_set((old ^ new) >> digit);
        }
        self.by_side[old >> 4] &= !bit;
        self.by_side[new >> 4] |= if_set(usize::from(new != 0));
    }

    /// The bits of the hash that replacing what stands on a cell would flip.
    #[inline(always)]
    pub fn hash_change(&self, cell: Cell, tower: Option<Tower>) -> u64 {
        KEYS[Tower::code(self.tower(cell))][cell.index()] ^ KEYS[Tower::code(tower)][cell.index()]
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
        let mut heavier = Bitboard::EMPTY;
        for (digit, &cells) in self.digits.iter().enumerate() {
            let if_clear = Bitboard(u64::from(mass >> digit & 1).wrapping_sub(1));
            heavier = (heavier & cells) | ((heavier | cells) & if_clear);
        }
        heavier
    }

    /// The towers whose mass is a multiple of `mass`, which is at least 1.
    #[inline(always)]
    pub fn multiples_of(&self, mass: u8) -> Bitboard {
        /// Each mass's first five multiples, with itself in place of those that no tower can have.
        const MULTIPLES: [[u8; 5]; 16] = {
            let mut multiples = [[0; 5]; 16];
            let mut i = 0;
            while i < 16 * 5 {
                let (mass, multiple) = (i / 5, i / 5 * (i % 5 + 1));
                multiples[mass][i % 5] = if multiple <= MASS_LIMIT as usize { multiple } else { mass } as u8;
                i += 1;
            }
            multiples
        };
        let [a, b, c, d, e] = MULTIPLES[usize::from(mass & 15)];
        let listed = self.of_mass(a) | self.of_mass(b) | self.of_mass(c) | self.of_mass(d) | self.of_mass(e);
        let all_or_even = self.occupied() & !if mass == 2 { self.digits[0] } else { Bitboard::EMPTY };
        std::hint::select_unpredictable(mass <= 2, all_or_even, listed)
    }

    /// The total mass on some cells.
    #[inline(always)]
    pub fn mass_on(&self, cells: Bitboard) -> u32 {
        let count = |digit: usize| (cells & self.digits[digit]).len() << digit;
        count(0) + count(1) + count(2) + count(3)
    }

    /// The greatest mass on some cells, and those of them that have it.
    #[inline(always)]
    pub fn heaviest(&self, mut cells: Bitboard) -> (u32, Bitboard) {
        let mut mass = 0;
        for digit in (0..4).rev() {
            let having = cells & self.digits[digit];
            mass |= u32::from(having.any()) << digit;
            cells = std::hint::select_unpredictable(having.any(), having, cells);
        }
        (mass, cells)
    }

    /// The cells on which two boards differ.
    #[inline(always)]
    pub fn difference(&self, other: &Board) -> Bitboard {
        let digit = |digit: usize| self.digits[digit] ^ other.digits[digit];
        (self.by_side[0] ^ other.by_side[0]) | digit(0) | digit(1) | digit(2) | digit(3)
    }

    /// Every tower with its cell, from a1 to h8.
    pub fn towers(&self) -> impl Iterator<Item = (Cell, Tower)> + '_ {
        self.occupied().into_iter().filter_map(|cell| Some((cell, self.tower(cell)?)))
    }
}
