//! The number of legal moves, without listing them.

use std::ops::ControlFlow;

use super::split::{self, Landing, Shapes};
use super::{birth, chains, travel};
use crate::cpu::dispatched;
use crate::rules::{Bitboard, Cell, Position};

dispatched! {
    /// How many legal moves there are.
    pub(crate) fn count_moves(position: &Position) -> u64 = count;
}

#[inline(always)]
fn count(position: &Position) -> u64 {
    if position.is_wiped_out() {
        return 0;
    }
    let (board, side) = (position.board(), position.side_to_move());
    let units = position.ours() & board.of_mass(1);
    let mut total = unit_moves(position, units);
    let sowing = Landing::new(position, side, 1);
    for origin in position.ours() & !units {
        let mass = board.mass(origin);
        total += journeys(position, origin, mass);
        total += sowings(position, origin, mass, sowing);
        total += bursts(position, origin, mass);
    }
    birth::for_each(position, side, |_, cells| total += u64::from(cells.len()));
    total
}

/// A unit can move to or eat on every cell beside it, and merge on some of them too.
#[inline(always)]
fn unit_moves(position: &Position, units: Bitboard) -> u64 {
    u64::from(units.steps_onto(position.variant().cells) + units.steps_onto(travel::mergeable(position, 1)))
}

#[inline(always)]
fn journeys(position: &Position, origin: Cell, mass: u8) -> u64 {
    let reach = travel::reach(position, origin);
    let mut total = u64::from((reach & (position.empty() | travel::mergeable(position, mass))).len());
    if (reach & chains::edible(position, origin)).any() {
        chains::for_each(
            position,
            origin,
            #[inline(always)]
            |chain| {
                total += u64::from((chain.stops | chain.merges).len());
                ControlFlow::Continue(())
            },
        );
    }
    total
}

#[inline(always)]
fn sowings(position: &Position, origin: Cell, mass: u8, landing: Landing) -> u64 {
    let units = position.variant().sown_units(mass);
    if units == 0 {
        return 0;
    }
    Shapes::of(origin, units).count(landing.allowed(), landing.choices())
}

/// The bursts into k parts are the k-th coefficient of the product, over the cells beside the
/// tower, of 1 + (the ways to land there) x. Each coefficient has a byte of `product`.
#[inline(always)]
fn bursts(position: &Position, origin: Cell, mass: u8) -> u64 {
    let beside = Bitboard::of(origin).beside();
    let mut total = 0;
    for parts in split::burst_counts(position, mass) {
        let landing = Landing::new(position, position.side_to_move(), mass / parts);
        let (allowed, choices) = ((beside & landing.allowed()).len(), (beside & landing.choices()).len());
        const ONE_WAY: [u64; 5] = [1, 0x101, 0x101u64.pow(2), 0x101u64.pow(3), 0x101u64.pow(4)];
        const TWO_WAYS: [u64; 5] = [1, 0x201, 0x201u64.pow(2), 0x201u64.pow(3), 0x201u64.pow(4)];
        let product = ONE_WAY[(allowed - choices) as usize] * TWO_WAYS[choices as usize];
        total += product >> (8 * parts) & 0xff;
    }
    total
}
