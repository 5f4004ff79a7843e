//! The search's approximation of hits, cheap enough for every node.
//!
//! A tower presses on the cells that it reaches without eating, and on all cells as near as it
//! sows. The mass limit and bursts are ignored. What it might reach after one meal is kept apart,
//! and is measured as on an empty board.

use crate::rules::movegen::travel;
use crate::rules::{Bitboard, Cell, Position, Side};

/// Which cells each side presses on.
#[derive(Clone, Debug)]
pub struct Pressure {
    /// Valid only on the cells of towers heavier than a unit.
    reach: [Bitboard; 64],
    /// The cells as near as a tower sows, valid on the same cells.
    sown: [Bitboard; 64],
    sides: [SidePressure; 2],
}

/// The cells that one side presses on.
#[derive(Clone, Copy, Debug, Default)]
pub struct SidePressure {
    /// With at least one tower.
    pub once: Bitboard,
    /// With at least two.
    pub twice: Bitboard,
    /// With a unit, standing or sown: it can destroy anything there at little risk.
    pub lightly: Bitboard,
    /// After eating a tower.
    pub by_catapult: Bitboard,
}

/// The towers of both sides that press on one cell.
#[derive(Clone, Copy, Debug)]
pub struct Attackers {
    /// Those that would stake one unit on it.
    pub light: Bitboard,
    /// Those that would stake their whole mass.
    pub heavy: Bitboard,
}

impl Pressure {
    pub const NONE: Pressure = Pressure {
        reach: [Bitboard::EMPTY; 64],
        sown: [Bitboard::EMPTY; 64],
        sides: [SidePressure {
            once: Bitboard::EMPTY,
            twice: Bitboard::EMPTY,
            lightly: Bitboard::EMPTY,
            by_catapult: Bitboard::EMPTY,
        }; 2],
    };

    pub fn new(position: &Position) -> Pressure {
        let mut pressure = Pressure::NONE;
        pressure.measure(position);
        pressure
    }

    /// Becomes the pressure in another position.
    #[inline(always)]
    pub fn measure(&mut self, position: &Position) {
        let board = position.board();
        let tall = board.occupied() & !board.of_mass(1);
        travel::reach_all(position, tall, &mut self.reach);
        for side in Side::BOTH {
            let units = board.side(side) & !tall;
            let once = units.beside();
            let mut sum =
                SidePressure { once, twice: units.beside_twice(), lightly: once, by_catapult: Bitboard::EMPTY };
            for origin in board.side(side) & tall {
                let (mass, reach, sown) = (board.mass(origin), self.reach(origin), sown_cells(position, origin));
                self.sown[origin.index()] = sown;
                sum.twice |= sum.once & (reach | sown);
                sum.once |= reach | sown;
                sum.lightly |= sown;
                for meal in reach & board.multiples_of(mass) {
                    let reserve = position.variant().reserve(mass) - origin.distance(meal) + board.mass(meal);
                    sum.by_catapult |= Bitboard::within(meal, reserve).without(meal).without(origin);
                }
            }
            self.sides[side.index()] = sum;
        }
    }

    #[inline(always)]
    pub fn of(&self, side: Side) -> &SidePressure {
        &self.sides[side.index()]
    }

    /// The cells that the tower on `origin`, which is not a unit, reaches without eating.
    #[inline(always)]
    pub fn reach(&self, origin: Cell) -> Bitboard {
        self.reach[origin.index()]
    }

    /// The same for a tower of any mass. A unit's cells may lie outside a small board.
    #[inline(always)]
    pub fn reach_of_any(&self, position: &Position, origin: Cell) -> Bitboard {
        if position.board().mass(origin) == 1 { Bitboard::of(origin).beside() } else { self.reach(origin) }
    }

    /// A side's towers that the other side could take at a gain, as far as a glance tells.
    #[inline(always)]
    pub fn endangered(&self, position: &Position, side: Side) -> Bitboard {
        let (board, own, enemy) = (position.board(), self.of(side), self.of(!side));
        let worth_destroying = enemy.lightly & !(board.of_mass(1) | board.of_mass(2));
        board.side(side) & ((enemy.once & !own.once) | (enemy.twice & !own.twice) | worth_destroying)
    }

    #[inline(always)]
    pub fn attackers(&self, position: &Position, cell: Cell) -> Attackers {
        let board = position.board();
        let mut attackers = Attackers { light: Bitboard::of(cell).beside() & board.of_mass(1), heavy: Bitboard::EMPTY };
        for origin in board.occupied() & !board.of_mass(1) {
            let sows = u64::from(self.sown[origin.index()].has(cell));
            let reaches = u64::from(self.reach(origin).has(cell));
            attackers.light |= Bitboard(sows << origin.index());
            attackers.heavy |= Bitboard((reaches & !sows) << origin.index());
        }
        attackers
    }
}

#[inline(always)]
fn sown_cells(position: &Position, origin: Cell) -> Bitboard {
    Bitboard::within(origin, position.variant().sown_units(position.board().mass(origin))).without(origin)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::hits::Hits;
    use crate::rules::samples;

    #[test]
    fn pressure_is_exact_where_nothing_can_be_eaten_and_no_limit_binds() {
        for fen in ["8/1a3e2/2a5/3C4/2AA4/8/1B6/8 w", "a1a5/1a1b4/8/3aa3/3AG3/8/8/A1A5 b"] {
            let position = samples::position(fen);
            let (pressure, hits) = (Pressure::new(&position), Hits::new(&position));
            for (cell, side) in
                position.variant().cells.into_iter().flat_map(|cell| Side::BOTH.map(|side| (cell, side)))
            {
                let Attackers { light, heavy } = pressure.attackers(&position, cell);
                let exact = hits.on(cell, side);
                assert_eq!((light | heavy) & position.board().side(side), exact, "{cell} {side} in {fen}");
                assert_eq!(
                    (pressure.of(side).once.has(cell), pressure.of(side).twice.has(cell)),
                    (exact.any(), exact.several())
                );
            }
        }
    }
}
