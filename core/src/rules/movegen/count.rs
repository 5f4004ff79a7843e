//! The number of legal moves, without listing them.

use std::ops::ControlFlow;

use super::chain_generator::ChainGenerator;
use super::split::{self, Landing, Shapes};
use super::travel::Reach;
use super::{birth, travel};
use crate::cpu::dispatched;
use crate::rules::{Bitboard, Cell, Position};

dispatched! {
    /// How many legal moves there are.
    pub fn count_moves(position: &Position) -> u64 = count;
}

dispatched! {
    /// How many legal moves there are, or `most` if there are more. Its time is bounded by `most`.
    pub fn count_up_to(position: &Position, most: u64) -> u64 = count_bounded;
}

/// [`count_moves`], for a caller that is compiled for the processor already.
#[inline(always)]
pub fn count(position: &Position) -> u64 {
    count_bounded(position, u64::MAX)
}

#[inline(always)]
fn count_bounded(position: &Position, most: u64) -> u64 {
    if position.is_wiped_out() {
        return 0;
    }
    let (board, mut left) = (position.board(), position.ours());
    let (mut moves, mut generator) = (unit_moves(position, left & board.of_mass(1)), ChainGenerator::new());
    left &= !board.of_mass(1);
    // The common masses each get code of their own, in which all that depends on the mass is constant.
    macro_rules! masses {
        ($($mass:literal)*) => {$(
            for origin in left & board.of_mass($mass) {
                moves += tower_moves(position, origin, $mass, &mut generator);
            }
            left &= !board.of_mass($mass);
        )*};
    }
    masses!(2 3 4 5 6);
    for origin in left {
        moves += tower_moves(position, origin, board.mass(origin), &mut generator);
    }
    generator.for_each(
        position,
        #[inline(always)]
        |chain| {
            moves += u64::from((chain.stops | chain.merges).len());
            if moves > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        },
    );
    birth::for_each(position, position.side_to_move(), |_, cells| moves += u64::from(cells.len()));
    moves.min(most)
}

/// A tower's moves but for its chains, which it adds to the generator.
#[inline(always)]
fn tower_moves(position: &Position, origin: Cell, mass: u8, generator: &mut ChainGenerator) -> u64 {
    let (reach, mergeable) = (Reach::of(position, origin, mass), travel::mergeable(position, mass));
    generator.add(position, &reach, mergeable);
    // Spelled out, since a loop over the numbers of parts is not unrolled.
    let bursts =
        bursts(position, origin, mass, 2) + bursts(position, origin, mass, 3) + bursts(position, origin, mass, 4);
    u64::from((reach.cells & (position.empty() | mergeable)).len()) + sowings(position, origin, mass) + bursts
}

/// A unit can move to or eat on every cell beside it, and merge on some of them too.
#[inline(always)]
fn unit_moves(position: &Position, units: Bitboard) -> u64 {
    u64::from(units.steps_onto(position.variant().cells) + units.steps_onto(travel::mergeable(position, 1)))
}

#[inline(always)]
fn sowings(position: &Position, origin: Cell, mass: u8) -> u64 {
    let units = position.variant().sown_units(mass);
    if units == 0 {
        return 0;
    }
    let landing = Landing::new(position, position.side_to_move(), 1);
    Shapes::of(origin, units).count(landing.allowed(), landing.choices(), units)
}

/// The bursts into k parts are the k-th coefficient of the product, over the cells beside the
/// tower, of 1 + (the ways to land there) x. Each coefficient has a byte of `product`.
#[inline(always)]
fn bursts(position: &Position, origin: Cell, mass: u8, parts: u8) -> u64 {
    const ONE_WAY: [u64; 5] = [1, 0x101, 0x101u64.pow(2), 0x101u64.pow(3), 0x101u64.pow(4)];
    const TWO_WAYS: [u64; 5] = [1, 0x201, 0x201u64.pow(2), 0x201u64.pow(3), 0x201u64.pow(4)];
    if !split::may_burst(position, mass, parts) {
        return 0;
    }
    let (beside, landing) =
        (Bitboard::of(origin).beside(), Landing::new(position, position.side_to_move(), mass / parts));
    let (allowed, choices) = ((beside & landing.allowed()).len(), (beside & landing.choices()).len());
    let product = ONE_WAY[(allowed - choices) as usize] * TWO_WAYS[choices as usize];
    product >> (8 * parts) & 0xff
}
