//! What gives off force: single towers, and typical combinations of them.

use crate::coefficients::Id;
use crate::coefficients::kernels::*;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Board, Cell, MASS_LIMIT, Position, Side};

const CENTRE_RADIUS: u8 = 2;
const CATAPULT_RADIUS: u8 = 6;

/// One kind of kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A tower of this mass.
    Tower(u8),
    /// Each tower of a centre.
    Centre,
    /// The runner of a loaded catapult.
    Catapult,
}

impl Source {
    pub(super) const COUNT: usize = MASS_LIMIT as usize + 3;

    /// In the order of [`Source::index`]. A tower of mass 0 is an empty cell, with no force.
    pub(super) fn all() -> impl Iterator<Item = Source> {
        (0..=MASS_LIMIT).map(Source::Tower).chain([Source::Centre, Source::Catapult])
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        match self {
            Source::Tower(mass) => usize::from(mass & 15),
            Source::Centre => Source::COUNT - 2,
            Source::Catapult => Source::COUNT - 1,
        }
    }

    /// Every source on the board, with its cell and its side.
    pub fn on(position: &Position) -> impl Iterator<Item = (Source, Cell, Side)> {
        let board = position.board();
        let combinations = Side::BOTH.into_iter().flat_map(move |side| {
            let centres = centres(board, side).into_iter().map(move |cell| (Source::Centre, cell, side));
            centres.chain(catapults(board, side).into_iter().map(move |cell| (Source::Catapult, cell, side)))
        });
        board.towers().map(|(cell, tower)| (Source::Tower(tower.mass()), cell, tower.side())).chain(combinations)
    }

    /// The kernel's height at a distance, as the shares of the coefficients that make it up.
    pub fn shares(self, distance: u8, max_range: u8) -> impl Iterator<Item = (Id, f32)> {
        let slope = |peak, rim, radius: u8| {
            let along = f32::from(distance) / f32::from(radius);
            if distance <= radius { [Some((peak, 1.0 - along)), Some((rim, along))] } else { [None; 2] }
        };
        let shares = match self {
            Source::Tower(0) => [None; 2],
            Source::Tower(mass) if distance == mass.min(max_range) + 1 => {
                [Some((KERNEL_FRINGE.nth(mass - 1), 1.0)), None]
            }
            Source::Tower(mass) => slope(KERNEL_PEAK.nth(mass - 1), KERNEL_RIM.nth(mass - 1), mass.min(max_range)),
            Source::Centre => slope(CENTRE_PEAK, CENTRE_RIM, CENTRE_RADIUS),
            Source::Catapult => slope(CATAPULT_PEAK, CATAPULT_RIM, CATAPULT_RADIUS),
        };
        shares.into_iter().flatten()
    }
}

/// The runners of a side's loaded catapults: a 2 within two steps of a heavier own multiple, or
/// a 3 within three. What stands between them is ignored, as by every kernel.
#[inline(always)]
pub fn catapults(board: &Board, side: Side) -> Bitboard {
    let own = board.side(side);
    let grow = |cells: Bitboard| cells | cells.beside();
    let fuel = |mass| own & board.multiples_of(mass) & !board.of_mass(mass);
    own & ((board.of_mass(2) & grow(grow(fuel(2)))) | (board.of_mass(3) & grow(grow(grow(fuel(3))))))
}
