//! Exact hits and balance.
//!
//! A tower hits a cell if, with one move, it could take an enemy tower standing there: by default
//! one of the mass that stands there now, or a unit on an empty cell.

use std::ops::ControlFlow;

use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Cell, Position, Side, Tower};

/// One tower's chains are followed through so many sets of eaten towers, the smallest first. Only a
/// board that is set up full of multiples has more.
const CHAINS_FOLLOWED: u32 = 2048;

/// The cells that each tower of a position hits.
#[derive(Clone, Debug)]
pub struct Hits {
    by_origin: [Bitboard; 64],
    sides: [Bitboard; 2],
}

impl Hits {
    pub fn new(position: &Position) -> Hits {
        let mut by_origin = [Bitboard::EMPTY; 64];
        for origin in position.board().occupied() {
            by_origin[origin.index()] = hit_by(position, origin);
        }
        Hits { by_origin, sides: Side::BOTH.map(|side| position.board().side(side)) }
    }

    /// The cells that the tower on `origin` hits.
    pub fn from(&self, origin: Cell) -> Bitboard {
        self.by_origin[origin.index()]
    }

    /// A side's towers that hit a cell.
    pub fn on(&self, cell: Cell, side: Side) -> Bitboard {
        self.sides[side.index()].into_iter().filter(|&origin| self.from(origin).has(cell)).collect()
    }

    /// A side's hits on a cell less the other side's.
    pub fn balance(&self, cell: Cell, side: Side) -> i32 {
        self.on(cell, side).len() as i32 - self.on(cell, !side).len() as i32
    }
}

/// A side's towers that would hit a cell if a tower of this mass stood there.
pub fn hitters(position: &Position, cell: Cell, side: Side, mass: u8) -> Bitboard {
    let position = position.with_tower(cell, Tower::new(!side, mass));
    position.board().side(side).into_iter().filter(|&origin| hit_by(&position, origin).has(cell)).collect()
}

/// The cells that the tower on `origin` hits.
pub fn hit_by(position: &Position, origin: Cell) -> Bitboard {
    let Some(tower) = position.tower(origin) else { return Bitboard::EMPTY };
    let hit =
        by_travel(position, origin, tower) | by_sowing(position, origin, tower) | by_burst(position, origin, tower);
    hit.without(origin) & position.variant().cells
}

/// The cells whose default occupant a traveller or part of this mass could merge with.
fn joinable(position: &Position, mass: u8) -> Bitboard {
    let room_for_a_unit = mass < position.variant().max_mass;
    travel::mergeable(position, mass) | if room_for_a_unit { position.empty() } else { Bitboard::EMPTY }
}

/// A journey takes on its first arrival at a cell, so what stands there does not alter the way.
fn by_travel(position: &Position, origin: Cell, tower: Tower) -> Bitboard {
    let (reach, edible) = (travel::reach(position, origin), chains::edible(position, origin));
    let joinable = joinable(position, tower.mass());
    let mut hit = reach & (joinable | edible);
    if tower.mass() > 1 && (reach & edible).any() {
        let possible = (joinable | edible).without(origin);
        let mut followed = 0;
        chains::for_each_reaching(position, origin, joinable, |chain| {
            hit |= chain.stops | chain.merges;
            followed += 1;
            if (possible & !hit).is_empty() || followed == CHAINS_FOLLOWED {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    }
    hit
}

/// A unit can destroy any enemy, so a path hits all its cells; or the one cell that bars it.
fn by_sowing(position: &Position, origin: Cell, tower: Tower) -> Bitboard {
    let units = position.variant().sown_units(tower.mass());
    if units == 0 {
        return Bitboard::EMPTY;
    }
    let allowed = Landing::new(position, tower.side(), 1).allowed();
    let hit_along = |&cells: &Bitboard| match cells & !allowed {
        Bitboard::EMPTY => cells,
        barred if barred.several() => Bitboard::EMPTY,
        barred => barred,
    };
    Shapes::of(origin, units).cells.iter().map(hit_along).fold(Bitboard::EMPTY, |hit, cells| hit | cells)
}

fn by_burst(position: &Position, origin: Cell, tower: Tower) -> Bitboard {
    let beside = Bitboard::of(origin).beside();
    let mut hit = Bitboard::EMPTY;
    for parts in split::burst_counts(position, tower.mass()) {
        let part = tower.mass() / parts;
        let allowed = beside & Landing::new(position, tower.side(), part).allowed();
        let takeable = beside & (joinable(position, part) | position.board().multiples_of(part));
        hit |= takeable.into_iter().filter(|&cell| allowed.without(cell).len() + 1 >= parts.into()).collect();
    }
    hit
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Operation, samples};

    /// The definition: stand an enemy there, list the moves, and see whose moves take it.
    fn plain_hitters(position: &Position, cell: Cell, side: Side, mass: u8) -> Bitboard {
        let position = position.with_tower(cell, Tower::new(!side, mass)).with_turn(side);
        let takes = position
            .legal_moves()
            .into_iter()
            .filter(|&mv| mv.operation() != Operation::Birth && mv.touched().has(cell));
        takes.map(|mv| mv.origin()).collect()
    }

    #[test]
    fn hits_agree_with_the_legal_moves() {
        let mut random = fastrand::Rng::with_seed(2);
        for position in samples::scattered(3, 60) {
            let hits = Hits::new(&position);
            for (cell, side) in
                position.variant().cells.into_iter().flat_map(|cell| Side::BOTH.map(|side| (cell, side)))
            {
                let standing = position.board().mass(cell).max(1);
                assert_eq!(
                    hits.on(cell, side),
                    plain_hitters(&position, cell, side, standing),
                    "{cell} {side} {position:?}"
                );
                let given = random.u8(1..=position.variant().max_mass);
                assert_eq!(hitters(&position, cell, side, given), plain_hitters(&position, cell, side, given));
            }
        }
    }

    #[test]
    fn a_hit_respects_what_stands_in_the_way() {
        let [b1, d7] = ["b1", "d7"].map(|name| Cell::parse(name).unwrap());
        assert!(hit_by(&samples::position("8/2dd4/8/8/8/8/8/1BF5 w"), b1).has(d7));
        assert!(!hit_by(&samples::position("8/2dd4/1ccc4/8/8/8/8/1BF5 w"), b1).has(d7));
    }
}
