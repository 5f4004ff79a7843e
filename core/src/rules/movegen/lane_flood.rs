//! Where travellers that have eaten can go on to: four floods at once, one in each lane of a vector.

use std::array::from_fn;

use arrayvec::ArrayVec;

use crate::rules::{Bitboard, Board, Cell, MASS_LIMIT};

pub(super) const LANES: usize = 4;

/// The greatest `max_eats` of any variant.
pub(super) const EAT_LIMIT: usize = 4;

/// No reserve reaches this: the greatest range, plus the most mass that one move can eat.
const RESERVE_LIMIT: usize = 8 + EAT_LIMIT * MASS_LIMIT as usize;

/// The climbs of towers up to this mass are followed in registers.
const LIGHT: usize = 4;

type Lanes = [Bitboard; LANES];

/// Some towers that one traveller has eaten, in whatever order.
#[derive(Clone, Copy)]
pub(super) struct EatenSet {
    pub eaten: Bitboard,
    /// A byte for each eaten tower, in the order of cells: the most reserve that eating it last
    /// leaves, or 0 if it cannot be last.
    reserves: u32,
    /// The greatest of those.
    most: u16,
    /// The traveller's index in its chain generator.
    pub eater: u16,
}

impl EatenSet {
    /// The towers of one order of eating, of which `at` is the last.
    #[inline(always)]
    pub fn ending(eater: u16, eaten: Bitboard, at: Cell, reserve: u8) -> EatenSet {
        let before = Bitboard(eaten.0 & (Bitboard::of(at).0 - 1));
        EatenSet { eaten, reserves: u32::from(reserve) << (8 * before.len()), most: reserve.into(), eater }
    }

    /// Merges in another order of eating the same towers. Returns false if the towers or the eater differ.
    #[inline(always)]
    pub fn merge(&mut self, other: EatenSet) -> bool {
        let is_same = self.eaten == other.eaten && self.eater == other.eater;
        if is_same {
            self.reserves |= other.reserves;
            self.most = self.most.max(other.most);
        }
        is_same
    }
}

/// Each lane's eaten towers, one in each row, with the reserves on which they set out.
struct Starts<const EATS: usize>([(Lanes, [i64; LANES]); EATS]);

impl<const EATS: usize> Starts<EATS> {
    #[inline(always)]
    fn of(batch: &[EatenSet; LANES]) -> Self {
        let (mut eaten, all_reserves) = (batch.map(|set| set.eaten.0), batch.map(|set| u64::from(set.reserves)));
        let mut rows = [([Bitboard::EMPTY; LANES], [0; LANES]); EATS];
        for (row, (cells, reserves)) in rows.iter_mut().enumerate() {
            for lane in 0..LANES {
                cells[lane].0 = eaten[lane] & eaten[lane].wrapping_neg();
                eaten[lane] ^= cells[lane].0;
                reserves[lane] = (all_reserves[lane] >> (8 * row) & 0xff) as i64;
            }
        }
        Starts(rows)
    }

    /// The starting cells with more than this reserve.
    #[inline(always)]
    fn above(&self, reserve: i64) -> Lanes {
        let mut above = [Bitboard::EMPTY; LANES];
        for (cells, reserves) in &self.0 {
            for lane in 0..LANES {
                above[lane] |= cells[lane] & Bitboard(u64::from(reserves[lane] > reserve).wrapping_neg());
            }
        }
        above
    }
}

/// The floods of up to [`LANES`] eaten sets on one board.
pub(super) struct LaneFlood {
    /// The towers of each mass up to [`LIGHT`].
    light: [Bitboard; LIGHT],
    /// Each heavier mass on the board, with its towers.
    heavy: ArrayVec<(usize, Bitboard), { MASS_LIMIT as usize }>,
    /// The cells stepped onto, from those with the most reserve left to those with none.
    reached: ArrayVec<Lanes, RESERVE_LIMIT>,
}

impl LaneFlood {
    #[inline(always)]
    pub fn new() -> LaneFlood {
        LaneFlood { light: [Bitboard::EMPTY; LIGHT], heavy: ArrayVec::new(), reached: ArrayVec::new() }
    }

    /// Groups the towers by mass, which is what climbing each costs.
    #[inline(always)]
    pub fn load_towers(&mut self, board: &Board) {
        self.light = from_fn(|index| board.of_mass(index as u8 + 1));
        let mut towers = board.heavier_than(LIGHT as u8);
        while let Some(cell) = towers.first() {
            let alike = board.of_mass(board.mass(cell));
            self.heavy.push((board.mass(cell).into(), alike));
            towers &= !alike;
        }
    }

    /// Floods from each tower that a lane can have eaten last, and returns those. Each lane has eaten `eats` towers.
    #[inline(always)]
    pub fn flood(&mut self, batch: &[EatenSet], eats: u8, open: impl Fn(EatenSet) -> Bitboard) -> Lanes {
        match eats {
            1 => self.flood_after::<1>(batch, open),
            2 => self.flood_after::<2>(batch, open),
            3 => self.flood_after::<3>(batch, open),
            _ => self.flood_after::<EAT_LIMIT>(batch, open),
        }
    }

    /// Counts the reserve down. Each starting cell joins the flood when the count reaches its own reserve.
    #[inline(always)]
    fn flood_after<const EATS: usize>(&mut self, batch: &[EatenSet], open: impl Fn(EatenSet) -> Bitboard) -> Lanes {
        let batch: [EatenSet; LANES] = from_fn(|lane| batch[lane.min(batch.len() - 1)]);
        let most = batch.iter().fold(0, |most, set| set.most.max(most));
        let (starts, open) = (Starts::<EATS>::of(&batch), batch.map(open));
        let [mut standing, mut sideways, mut lasts] = [[Bitboard::EMPTY; LANES]; 3];
        // `due` holds the light towers whose climb is paid off after so many more steps.
        let (mut reached, mut due) = ([Bitboard::EMPTY; LANES], [[Bitboard::EMPTY; LANES]; LIGHT + 1]);
        self.reached.clear();
        self.reached.push(reached);
        for left in (0..i64::from(most)).rev() {
            lasts = starts.above(left);
            let (spent, mut arriving) = (self.reached.len() - 1, lasts);
            for &(mass, towers) in &self.heavy {
                let paid_off = self.reached[spent.saturating_sub(mass)];
                arriving = from_fn(|lane| arriving[lane] | (paid_off[lane] & towers));
            }
            for lane in 0..LANES {
                standing[lane] |= arriving[lane] | due[0][lane] | (reached[lane] & open[lane]);
                for wait in 0..LIGHT {
                    due[wait][lane] = due[wait + 1][lane] | (reached[lane] & self.light[wait]);
                }
                let ahead = (standing[lane] | sideways[lane]).along_files();
                sideways[lane] = standing[lane].along_ranks();
                reached[lane] = ahead | sideways[lane];
            }
            self.reached.push(reached);
        }
        lasts
    }

    /// The cells that a lane's traveller can step onto.
    #[inline(always)]
    pub fn ahead(&self, lane: usize) -> Bitboard {
        self.reached[self.reached.len() - 1][lane]
    }

    /// The most reserve that it has left on one of those.
    #[inline(always)]
    pub fn left_on(&self, lane: usize, cell: Cell) -> u8 {
        self.reached.iter().rev().skip(1).take_while(|reached| reached[lane].has(cell)).count() as u8
    }
}
