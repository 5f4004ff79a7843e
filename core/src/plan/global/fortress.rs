//! The fortress: the centre grown to 6-6 and ringed with its children, which are then 3s.

use super::centre::Search;
use super::course::Course;
use crate::rules::Bitboard;

/// The parents' mass in a fortress.
pub const KEEP: u8 = 6;

impl Course {
    pub(super) fn fortress(&mut self) -> Option<()> {
        self.build_centre(Search::Inland)?;
        self.grow_parents()?;
        self.ring()
    }

    fn grow_parents(&mut self) -> Option<()> {
        loop {
            let light = self.home & !self.position.board().heavier_than(KEEP - 1);
            let Some(parent) = light.first() else { return Some(()) };
            // Once one parent has grown the children are 3s, so both 2s are born first.
            if light.several() && self.child_mass() == 2 && !self.of_mass(2).several() {
                self.bear(parent)?;
            } else {
                let twos = self.twos(Bitboard::EMPTY, parent)?;
                self.bring(twos, light)?;
            }
        }
    }

    /// The corners come first: a child must move there from a side, which is then filled again.
    fn ring(&mut self) -> Option<()> {
        let ring = self.home.around() & self.position.variant().cells;
        let corners = ring & !self.home.beside();
        loop {
            let walls = self.of_mass(self.child_mass());
            let (gaps, strangers) = (ring & self.room(), ring & self.free() & !walls);
            self.assign(ring & walls);
            if strangers.any() {
                self.bring(strangers, self.room() & !ring)?;
            } else if let Some(corner) = (gaps & corners).first() {
                let movable = walls & !corners & Bitboard::within(corner, self.child_mass());
                if self.bring(movable, Bitboard::of(corner)).is_none() {
                    self.bear(corner)?;
                }
            } else if let Some(side) = gaps.first() {
                self.bear(side)?;
            } else {
                return Some(());
            }
        }
    }
}
