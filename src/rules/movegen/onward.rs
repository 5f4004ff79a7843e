//! Where travellers that have just eaten can go on to: four floods at once, one in each lane of a vector.

use arrayvec::ArrayVec;

use crate::rules::{Bitboard, Board, Cell, MASS_LIMIT};

pub(super) const LANES: usize = 4;

/// Above the greatest range plus the greatest number of the heaviest meals.
const RESERVE_LIMIT: usize = 8 + 4 * MASS_LIMIT as usize;

type Lanes = [Bitboard; LANES];

/// A traveller that has just eaten.
#[derive(Clone, Copy)]
pub(super) struct Meal {
    pub eaten: Bitboard,
    pub at: Cell,
    pub reserve: u8,
}

impl Meal {
    /// Sorts by the towers eaten, then by the cell, and then the most reserve first.
    #[inline(always)]
    pub fn order(self) -> u128 {
        u128::from(self.eaten.0) << 64 | (self.at.index() << 8 | usize::from(!self.reserve)) as u128
    }
}

/// The floods of up to [`LANES`] meals on one board.
pub(super) struct Onward {
    units: Bitboard,
    twos: Bitboard,
    /// Each heavier mass on the board, with its towers.
    hurdles: ArrayVec<(usize, Bitboard), { MASS_LIMIT as usize }>,
    /// The cells stepped onto, by cost.
    reached: ArrayVec<Lanes, RESERVE_LIMIT>,
}

impl Onward {
    #[inline(always)]
    pub fn new() -> Onward {
        Onward { units: Bitboard::EMPTY, twos: Bitboard::EMPTY, hurdles: ArrayVec::new(), reached: ArrayVec::new() }
    }

    /// Notes what the floods will have to climb.
    #[inline(always)]
    pub fn survey(&mut self, board: &Board, mut towers: Bitboard) {
        (self.units, self.twos) = (board.of_mass(1), board.of_mass(2));
        towers &= !(self.units | self.twos);
        while let Some(cell) = towers.first() {
            let alike = board.of_mass(board.mass(cell));
            self.hurdles.push((board.mass(cell).into(), alike));
            towers &= !alike;
        }
    }

    /// Floods as far as the greatest reserve of these meals. Ending sooner costs more than it saves.
    #[inline(always)]
    pub fn flood(&mut self, meals: &[Meal], empty: Bitboard) {
        let (mut standing, mut open, mut most) = ([Bitboard::EMPTY; LANES], [empty; LANES], 0);
        for lane in 0..LANES {
            let meal = meals[lane.min(meals.len() - 1)];
            standing[lane] = Bitboard::of(meal.at);
            open[lane] |= meal.eaten;
            most = most.max(usize::from(meal.reserve));
        }
        let (mut reached, mut sideways) = ([Bitboard::EMPTY; LANES], [Bitboard::EMPTY; LANES]);
        let mut two_back = reached;
        self.reached.clear();
        self.reached.push(reached);
        for cost in 1..most + 1 {
            let one_back = reached;
            for lane in 0..LANES {
                let ahead = (standing[lane] | sideways[lane]).along_files();
                sideways[lane] = standing[lane].along_ranks();
                reached[lane] = ahead | sideways[lane];
                standing[lane] |=
                    (reached[lane] & open[lane]) | (one_back[lane] & self.units) | (two_back[lane] & self.twos);
            }
            two_back = one_back;
            self.reached.push(reached);
            for &(mass, towers) in &self.hurdles {
                let paid_off = self.reached[cost.saturating_sub(mass)];
                for lane in 0..LANES {
                    standing[lane] |= paid_off[lane] & towers;
                }
            }
        }
    }

    /// The cells that a lane's traveller steps onto with this reserve.
    #[inline(always)]
    pub fn within(&self, lane: usize, reserve: u8) -> Bitboard {
        self.reached[usize::from(reserve)][lane]
    }

    /// The least cost of a lane's way `from` its meal to a cell that it reaches.
    #[inline(always)]
    pub fn cost(&self, lane: usize, from: Cell, to: Cell) -> u8 {
        let mut cost = from.distance(to);
        while !self.within(lane, cost).has(to) {
            cost += 1;
        }
        cost
    }
}
