//! The sets of cells that a sowing can cover, in tables made once.

use std::array::from_fn;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::split::SOW_LIMIT;
use crate::rules::{Bitboard, Cell, Move};

/// Every set of cells that a path of one length from one origin can cover on the 8 by 8 grid.
#[derive(Default)]
pub struct Shapes {
    pub cells: Vec<Bitboard>,
    /// The sowing of each set, along its canonical path, destroying nothing.
    pub moves: Vec<Move>,
    /// The union of the sets.
    pub span: Bitboard,
    /// The same table transposed, so that one vector operation asks all shapes about a cell.
    blocks: Vec<Block>,
}

/// Up to 256 shapes, which is all of them unless six units are sown.
struct Block {
    all: ShapeSet,
    covering: [ShapeSet; 64],
}

/// Some of a block's shapes, one bit each.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct ShapeSet([u64; 4]);

const BLOCK: usize = 256;

impl Shapes {
    /// The table for sowing 1 to 6 units, made on first use.
    #[inline(always)]
    pub fn of(origin: Cell, units: u8) -> &'static Shapes {
        static TABLES: [[OnceLock<Shapes>; 64]; SOW_LIMIT + 1] =
            [const { [const { OnceLock::new() }; 64] }; SOW_LIMIT + 1];
        TABLES[usize::from(units)][origin.index()].get_or_init(|| {
            let mut shapes = Shapes::default();
            shapes.add_paths(origin, &mut ArrayVec::new(), usize::from(units));
            shapes.blocks = shapes.cells.chunks(BLOCK).map(Block::new).collect();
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

    /// The number of sets within `allowed`, each doubled for every cell of `doubling` in it. `units`
    /// is this table's, and saves work where it is a constant.
    #[inline(always)]
    pub fn count(&self, allowed: Bitboard, doubling: Bitboard, units: u8) -> u64 {
        if (self.span & (doubling | !allowed)).is_empty() {
            return self.cells.len() as u64;
        }
        let (mut total, units) = (0, usize::from(units).min(SOW_LIMIT));
        let blocks = if units < SOW_LIMIT { &self.blocks[..1] } else { &self.blocks };
        for block in blocks {
            // Entry k holds the shapes with k or more doubling cells.
            let mut at_least = [ShapeSet::default(); SOW_LIMIT + 1];
            at_least[0] = block.avoiding(self.span & !allowed);
            for cell in self.span & doubling {
                for k in (0..units).rev() {
                    at_least[k + 1] = at_least[k + 1].or(at_least[k].and(block.covering[cell.index()]));
                }
            }
            total += at_least[0].len();
            for k in 0..units {
                total += at_least[k + 1].len() << k;
            }
        }
        total
    }

    /// A set within `allowed` that covers `needed`, if there is one. It is chosen greedily: to cover
    /// each cell of `wanted`, one set after another, and then to avoid each of `unwanted`.
    #[inline(always)]
    pub fn choose(
        &self,
        allowed: Bitboard,
        needed: Bitboard,
        wanted: [Bitboard; 2],
        unwanted: Bitboard,
    ) -> Option<(Bitboard, Move)> {
        for (number, block) in self.blocks.iter().enumerate() {
            let mut choice = block.avoiding(self.span & !allowed);
            for cell in needed {
                choice = choice.and(block.covering[cell.index()]);
            }
            for cells in wanted {
                for cell in cells & self.span & !needed {
                    choice = choice.and(block.covering[cell.index()]).or_else(choice);
                }
            }
            for cell in unwanted & self.span {
                choice = choice.and_not(block.covering[cell.index()]).or_else(choice);
            }
            if let Some(index) = choice.first() {
                return Some((self.cells[number * BLOCK + index], self.moves[number * BLOCK + index]));
            }
        }
        None
    }
}

impl Block {
    fn new(shapes: &[Bitboard]) -> Block {
        let mut block = Block { all: ShapeSet::default(), covering: [ShapeSet::default(); 64] };
        for (index, &cells) in shapes.iter().enumerate() {
            block.all.insert(index);
            cells.into_iter().for_each(|cell| block.covering[cell.index()].insert(index));
        }
        block
    }

    #[inline(always)]
    fn avoiding(&self, cells: Bitboard) -> ShapeSet {
        let mut choice = self.all;
        for cell in cells {
            choice = choice.and_not(self.covering[cell.index()]);
        }
        choice
    }
}

impl ShapeSet {
    fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    fn and(self, other: ShapeSet) -> ShapeSet {
        ShapeSet(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn and_not(self, other: ShapeSet) -> ShapeSet {
        ShapeSet(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn or(self, other: ShapeSet) -> ShapeSet {
        ShapeSet(from_fn(|word| self.0[word] | other.0[word]))
    }

    /// This choice, or `other` if it is empty. Without a branch, which could not be predicted.
    #[inline(always)]
    fn or_else(self, other: ShapeSet) -> ShapeSet {
        let [a, b, c, d] = self.0;
        let if_empty = u64::from(a | b | c | d == 0).wrapping_neg();
        self.or(other.and(ShapeSet([if_empty; 4])))
    }

    #[inline(always)]
    fn len(self) -> u64 {
        let [a, b, c, d] = self.0.map(u64::count_ones);
        u64::from(a + b + c + d)
    }

    #[inline(always)]
    fn first(self) -> Option<usize> {
        (0..4).find(|&word| self.0[word] != 0).map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }
}
