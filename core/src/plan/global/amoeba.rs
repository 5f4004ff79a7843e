//! The amoeba: a tall tower is built, brought to the middle and sown, each time on new ground.

use super::course::Course;
use crate::rules::movegen::split::{Landing, Shapes};
use crate::rules::movegen::travel::mergeable;
use crate::rules::{Bitboard, Cell};

impl Course {
    pub(super) fn amoeba(&mut self) -> Option<()> {
        let variant = *self.position.variant();
        let full_size = (variant.sow_max + 1).max(variant.sow_min);
        // With a tall tower at hand, or no time or mass for a centre, the plan does without breeding.
        if (self.free() & self.position.board().heavier_than(full_size.max(6) - 2)).is_empty() {
            self.build_centre_at_leisure();
        }
        let tall = self.grow_tall(if self.home.any() { full_size } else { full_size.min(variant.sow_min + 1) })?;
        let post = self.advance(tall).unwrap_or(tall);
        self.sow(post)
    }

    /// While children can be had, the units that hold the ground are left where they are.
    fn grow_tall(&mut self, full_size: u8) -> Option<Cell> {
        loop {
            let nursery = self.home.around() | self.home.around().beside();
            let holding = if self.child_mass() > 1 { self.of_mass(1) } else { Bitboard::EMPTY };
            let Some(tall) = self.heaviest(self.free() & !holding) else {
                self.bear(self.middles().last()?.first()?)?;
                continue;
            };
            let feeders = (self.free() & !holding & mergeable(&self.position, self.mass(tall))).without(tall);
            let feeders = if self.home.any() { feeders & nursery } else { feeders };
            if self.mass(tall) >= full_size
                || self.bring(feeders, Bitboard::of(tall)).or_else(|| self.bear(tall)).is_none()
            {
                return Some(tall);
            }
        }
    }

    /// The board, then what is left of it without one edge, and without two.
    fn middles(&self) -> Vec<Bitboard> {
        let inner = |cells: &Bitboard| Some(cells.interior()).filter(|inner| inner.any());
        std::iter::successors(Some(self.position.variant().cells), inner).take(3).collect()
    }

    /// The post is as far inland as there is room, and just outside the ground already held, so
    /// one sowing follows another round its contour.
    fn advance(&mut self, tall: Cell) -> Option<Cell> {
        let open = self.position.empty().with(tall) & self.safe & !self.position.ours().without(tall).beside();
        let posts = self.middles().into_iter().rev().map(|middle| middle & open).find(|posts| posts.any())?;
        if posts.has(tall) { Some(tall) } else { self.bring(Bitboard::of(tall), posts) }
    }

    /// The path that covers the most enemy mass, then is least exposed, then gains the most ground.
    fn sow(&mut self, origin: Cell) -> Option<()> {
        let position = self.position;
        let units = Some(position.variant().sown_units(self.mass(origin))).filter(|&units| units > 0)?;
        let landing = Landing::new(&position, position.side_to_move(), 1);
        let new_ground = position.variant().cells & !(position.ours() | position.ours().beside());
        let merit = |cells: Bitboard| {
            let ground = (cells | cells.beside()) & new_ground;
            (position.board().mass_on(cells & position.theirs()), (cells & self.safe).len(), ground.len())
        };
        let paths = Shapes::of(origin, units).within(landing.allowed() & !position.ours());
        let (cells, sowing) = paths.max_by_key(|&(cells, _)| merit(cells))?;
        self.play(sowing.destroying(cells & position.theirs() & !(landing.joins & self.safe)))
    }
}
