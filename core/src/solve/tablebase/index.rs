//! Numbers the boards of each total mass, once for all their symmetric images.
//!
//! A board is a *footprint*, the set of its occupied cells, and a *word*, which says for those
//! cells in order how the mass is cut up and which towers are the mover's. Of a board's images the
//! one with the least footprint and then the least word is numbered. A table runs through the
//! numbers of towers, within them the footprints, and within those the words.

use crate::rules::{Bitboard, Board, Cell, Position, Side, Symmetry, Tower, Variant};

/// The greatest total mass at which nothing can be born while both sides have a tower.
pub const CLOSED_MASS: u8 = 8;

const SLOTS: usize = CLOSED_MASS as usize + 1;

/// Bit i of a cut is set if a tower ends after i + 1 units of mass. This is each cut's place among
/// those with as many bits.
const CUT_NUMBERS: [u8; 128] = {
    let (mut numbers, mut counts, mut cut) = ([0; 128], [0; 8], 0);
    while cut < numbers.len() {
        numbers[cut] = counts[cut.count_ones() as usize];
        counts[cut.count_ones() as usize] += 1;
        cut += 1;
    }
    numbers
};

/// A set of cells under each symmetry. An oblong board's four symmetries stand twice.
type Images = [u64; 8];

pub(super) struct Index {
    variant: Variant,
    images: [Images; 64],
    /// What a cell adds to a set's rank among all sets of its size, when it is the i-th.
    ranks: [[usize; SLOTS]; 64],
    /// By the number of towers.
    footprints: Vec<Footprints>,
    /// By mass and number of towers: the first entry, and the words that each footprint has.
    sections: [[(usize, usize); SLOTS + 1]; SLOTS],
}

/// The least images among all sets of one size.
#[derive(Default)]
struct Footprints {
    cells: Vec<Bitboard>,
    /// For each 64 sets by rank: which are least images, and how many came before.
    marks: Vec<(u64, usize)>,
    sets_seen: usize,
}

impl Index {
    pub fn new(variant: Variant, max_mass: u8) -> Index {
        let (mut images, mut ranks) = ([[0; 8]; 64], [[0; SLOTS]; 64]);
        for (earlier, cell) in variant.cells.into_iter().enumerate() {
            for (image, symmetry) in images[cell.index()].iter_mut().zip(Symmetry::all(&variant).cycle()) {
                *image = Bitboard::of(symmetry.cell(cell, &variant)).0;
            }
            ranks[cell.index()] = std::array::from_fn(|i| choose(earlier, i + 1) as usize);
        }
        let mut footprints: Vec<_> = (0..=max_mass).map(|_| Footprints::default()).collect();
        for (towers, footprints) in footprints.iter_mut().enumerate().skip(2) {
            footprints.add_sets(&images, variant.cells, towers, [0; 8]);
        }
        let mut sections = [[(0, 0); SLOTS + 1]; SLOTS];
        for (mass, sections) in sections.iter_mut().enumerate().take(usize::from(max_mass) + 1) {
            for (towers, footprints) in footprints.iter().enumerate().take(mass + 1).skip(2) {
                let (first, words) = (sections[towers].0, words(mass, towers));
                sections[towers].1 = words;
                sections[towers + 1].0 = first + words * footprints.cells.len();
            }
        }
        Index { variant, images, ranks, footprints, sections }
    }

    /// A little less than [`Index::entries`], found without making the index.
    pub fn least_entries(variant: &Variant, mass: u8) -> u64 {
        let (cells, mass) = (variant.cells.len() as usize, usize::from(mass));
        let boards: u64 = (2..=mass).map(|towers| choose(cells, towers) * words(mass, towers) as u64).sum();
        boards / Symmetry::all(variant).count() as u64
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub fn entries(&self, mass: u8) -> usize {
        self.sections[usize::from(mass)][usize::from(mass) + 1].0
    }

    /// The entry of a position with this total mass, in which both sides have a tower.
    #[inline(always)]
    pub fn entry(&self, position: &Position, mass: u8) -> usize {
        let (footprint, word, _) = self.least_image(position);
        let (mut rank, mut towers) = (0, 0);
        for cell in footprint {
            rank += self.ranks[cell.index()][towers];
            towers += 1;
        }
        let (marks, before) = self.footprints[towers].marks[rank / 64];
        let number = before + (marks & ((1 << (rank % 64)) - 1)).count_ones() as usize;
        let (first, words) = self.sections[usize::from(mass)][towers];
        first + number * words + word
    }

    /// How many different boards an entry's position stands for: 0 if the entry is unused, because
    /// a symmetric footprint's image has a lesser word.
    #[inline(always)]
    pub fn boards(&self, position: &Position) -> u64 {
        let (_, word, fixing_symmetries) = self.least_image(position);
        if word == self.word(position, 0, position.board().occupied()) { 8 / fixing_symmetries } else { 0 }
    }

    /// The position of an entry, with White to move.
    #[inline(always)]
    pub fn position(&self, mass: u8, entry: usize) -> Position {
        let sections = &self.sections[usize::from(mass)];
        let towers = (2..=usize::from(mass)).rfind(|&towers| sections[towers].0 <= entry).unwrap_or(2);
        let (first, words) = sections[towers];
        let (number, word) = ((entry - first) / words, (entry - first) % words);
        let colours = word % colourings(towers) + 1;
        let mut cut = (1u32 << (towers - 1)) - 1;
        for _ in 0..word / colourings(towers) {
            cut = next_with_as_many_bits(cut);
        }
        cut |= 1 << (mass - 1);
        let mut board = Board::EMPTY;
        for (slot, cell) in self.footprints[towers].cells[number].into_iter().enumerate() {
            let side = if colours >> slot & 1 != 0 { Side::White } else { Side::Black };
            let mass = cut.trailing_zeros() + 1;
            board.set(cell, Tower::new(side, mass as u8));
            cut >>= mass;
        }
        Position::new(self.variant, board, Side::White)
    }

    /// The least image's footprint and word, and how many of the eight images equal it.
    #[inline(always)]
    fn least_image(&self, position: &Position) -> (Bitboard, usize, u64) {
        let mut images = [0; 8];
        for cell in position.board().occupied() {
            images = union(images, &self.images[cell.index()]);
        }
        let footprint = images.into_iter().fold(u64::MAX, u64::min);
        let tied = (0..8).fold(0, |tied, symmetry| tied | u64::from(images[symmetry] == footprint) << symmetry);
        let (mut least, mut count) = (usize::MAX, 0);
        for symmetry in Bitboard(tied).into_iter().map(Cell::index) {
            let word = self.word(position, symmetry % 8, Bitboard(footprint));
            count = if word < least { 1 } else { count + u64::from(word == least) };
            least = least.min(word);
        }
        (Bitboard(footprint), least, count)
    }

    #[inline(always)]
    fn word(&self, position: &Position, symmetry: usize, footprint: Bitboard) -> usize {
        let (mut masses, mut colours) = (0u64, 0);
        for cell in position.board().occupied() {
            let slot = (footprint.0 & (self.images[cell.index()][symmetry] - 1)).count_ones();
            masses |= u64::from(position.board().mass(cell)) << (4 * slot);
            colours |= usize::from(position.ours().has(cell)) << slot;
        }
        let (mut cut, mut below) = (0, 0);
        while masses > 15 {
            below += masses & 15;
            cut |= 1 << (below - 1);
            masses >>= 4;
        }
        usize::from(CUT_NUMBERS[cut]) * colourings(footprint.len() as usize) + colours - 1
    }
}

impl Footprints {
    /// Adds, in order of rank, the sets made of `chosen` and `missing` more of the `free` cells.
    fn add_sets(&mut self, images: &[Images; 64], free: Bitboard, missing: usize, chosen: Images) {
        for cell in free {
            let chosen = union(chosen, &images[cell.index()]);
            if missing > 1 {
                self.add_sets(images, free & Bitboard(Bitboard::of(cell).0 - 1), missing - 1, chosen);
                continue;
            }
            if self.sets_seen.is_multiple_of(64) {
                self.marks.push((0, self.cells.len()));
            }
            if chosen.iter().all(|&image| chosen[0] <= image) {
                self.marks[self.sets_seen / 64].0 |= 1 << (self.sets_seen % 64);
                self.cells.push(Bitboard(chosen[0]));
            }
            self.sets_seen += 1;
        }
    }
}

#[inline(always)]
fn union(images: Images, more: &Images) -> Images {
    std::array::from_fn(|symmetry| images[symmetry] | more[symmetry])
}

/// The ways to colour the towers so that each side has one.
#[inline(always)]
fn colourings(towers: usize) -> usize {
    (1 << towers) - 2
}

fn words(mass: usize, towers: usize) -> usize {
    choose(mass - 1, towers - 1) as usize * colourings(towers)
}

fn choose(n: usize, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, i| ways * (n as u64).saturating_sub(i) / (i + 1))
}

#[inline(always)]
fn next_with_as_many_bits(bits: u32) -> u32 {
    let carried = bits + (1 << bits.trailing_zeros());
    carried | (bits ^ carried) >> (bits.trailing_zeros() + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_board_has_one_entry_which_its_images_share() {
        for (rules, mass) in [("files=3,ranks=3,home_ranks=1", 6), ("files=4,ranks=3,home_ranks=1", 5)] {
            let variant: Variant = rules.parse().unwrap();
            let index = Index::new(variant, mass);
            let mut boards = 0;
            for entry in 0..index.entries(mass) {
                let position = index.position(mass, entry);
                let shared = index.entry(&position, mass);
                assert_eq!(shared == entry, index.boards(&position) > 0);
                assert!(Symmetry::all(&variant).all(|turn| index.entry(&turn.position(&position), mass) == shared));
                boards += index.boards(&position);
            }
            assert_eq!(boards / Symmetry::all(&variant).count() as u64, Index::least_entries(&variant, mass));
        }
    }
}
