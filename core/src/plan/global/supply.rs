//! Where a plan gets its material: births, and 2s by any means.

use super::course::Course;
use crate::rules::movegen::split::{self, Shapes};
use crate::rules::{Bitboard, Cell, Move};

impl Course {
    /// The mass of the home's children; 0 without a home.
    pub(super) fn child_mass(&self) -> u8 {
        let heavier = self.heaviest(self.home).map_or(0, |parent| self.mass(parent));
        (heavier / 2).min(self.position.variant().max_child)
    }

    /// The empty cells that the opponent does not press on.
    pub(super) fn room(&self) -> Bitboard {
        self.position.empty() & self.safe
    }

    /// Gives birth as near to a cell as can be, and returns the child's. If every cell beside the
    /// home is taken, one is freed first.
    pub(super) fn bear(&mut self, near: Cell) -> Option<Cell> {
        let cradles = self.home.beside();
        if (cradles & self.room()).is_empty() {
            self.bring(cradles & self.free() & self.safe, self.room() & !cradles)?;
        }
        let cradle = (cradles & self.room()).into_iter().min_by_key(|cradle| cradle.distance(near))?;
        self.play(Move::birth(cradle, self.child_mass()))?;
        Some(cradle)
    }

    /// Sees to it that there is a 2 outside the home and the `reserved` towers, and returns all such.
    pub(super) fn twos(&mut self, reserved: Bitboard, near: Cell) -> Option<Bitboard> {
        while (self.of_mass(2) & !reserved).is_empty() {
            let is_born = self.child_mass() == 2;
            if is_born || self.pair_units(near).or_else(|| self.break_up(reserved)).is_none() {
                self.bear(near)?;
            }
        }
        Some(self.of_mass(2) & !reserved)
    }

    /// Merges the two units that are nearest to each other, and then to a cell.
    fn pair_units(&mut self, near: Cell) -> Option<()> {
        let units = self.of_mass(1);
        let gap = |unit: Cell| units.without(unit).into_iter().map(|other| unit.distance(other)).min();
        let host = units.into_iter().min_by_key(|&unit| (gap(unit), unit.distance(near)))?;
        self.bring(units.without(host), Bitboard::of(host)).map(|_| ())
    }

    /// Bursts a spare 4 into 2s, or sows a spare child into units.
    fn break_up(&mut self, reserved: Bitboard) -> Option<()> {
        let (position, room) = (self.position, self.room());
        let burst = |origin| {
            let mut halves = None;
            split::for_each_burst(&position, position.side_to_move(), origin, |cells, _| {
                halves = halves.or((cells.len() == 2 && cells & room == cells).then(|| Move::burst(origin, cells)));
            });
            halves
        };
        let units = position.variant().sown_units(self.child_mass());
        let sow = |origin| Shapes::of(origin, units).within(room).next().map(|(_, sowing)| sowing);
        let children = if units == 0 { Bitboard::EMPTY } else { self.of_mass(self.child_mass()) & !reserved };
        let split =
            (self.of_mass(4) & !reserved).into_iter().find_map(burst).or_else(|| children.into_iter().find_map(sow))?;
        self.play(split)
    }
}
