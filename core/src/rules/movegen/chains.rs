//! Eating chains: the G moves of a tower heavier than a unit.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

pub use super::chain_generator::Chain;
use super::chain_generator::ChainGenerator;
use super::lane_flood::EAT_LIMIT;
use super::travel::{self, Reach, mergeable};
use crate::rules::{Bitboard, Board, Cell, Position};

/// The towers that the one on `origin` could eat if it reached them.
#[inline(always)]
pub fn edible(position: &Position, origin: Cell) -> Bitboard {
    position.board().multiples_of(position.board().mass(origin)).without(origin)
}

/// Visits each chain of the tower on `origin`, which is not a unit, the shortest first.
/// Callers skip this when nothing [`edible`] is within the tower's reach.
#[inline(always)]
pub fn for_each(position: &Position, origin: Cell, visit: impl FnMut(Chain) -> ControlFlow<()>) {
    for_each_reaching(position, origin, mergeable(position, position.board().mass(origin)), visit);
}

/// As [`for_each`], but a chain's `merges` are the cells of `ends` that it can go on to.
#[inline(always)]
pub fn for_each_reaching(
    position: &Position,
    origin: Cell,
    ends: Bitboard,
    visit: impl FnMut(Chain) -> ControlFlow<()>,
) {
    let (mut generator, mass) = (ChainGenerator::new(), position.board().mass(origin));
    generator.add(position, &Reach::of(position, origin, mass), ends);
    generator.for_each(position, visit);
}

/// A traveller on its way, by the cheapest routes.
#[derive(Clone, Copy)]
struct Journey {
    at: Cell,
    reserve: u8,
    /// The empty cells, its origin and what it has eaten.
    open: Bitboard,
}

impl Journey {
    /// Whether it can eat all that is `left` and end on `target`. If so, `order` has gained those towers.
    fn finish(self, board: &Board, left: Bitboard, target: Cell, order: &mut Order) -> bool {
        let cost = |cell| travel::cost(board, self.at, cell, self.open, self.reserve);
        if left.is_empty() {
            return cost(target).is_some();
        }
        left.into_iter().any(|cell| {
            let Some(cost) = cost(cell) else { return false };
            let after_eating =
                Journey { at: cell, reserve: self.reserve - cost + board.mass(cell), open: self.open.with(cell) };
            order.push(cell);
            after_eating.finish(board, left.without(cell), target, order) || {
                order.pop();
                false
            }
        })
    }
}

/// The first order, in the order of cells, in which the reserve lasts to eat `eaten` and end on
/// `target`. Whether those towers may be eaten or merged with is the caller's concern.
pub fn first_order(position: &Position, origin: Cell, eaten: Bitboard, target: Cell) -> Option<Order> {
    let (board, mut order) = (position.board(), Order::new());
    let reserve = position.variant().reserve(board.mass(origin));
    let journey = Journey { at: origin, reserve, open: position.empty().with(origin) };
    journey.finish(board, eaten.without(target), target, &mut order).then_some(order)
}

/// The towers eaten on the way to a G move's end cell.
pub type Order = ArrayVec<Cell, EAT_LIMIT>;
