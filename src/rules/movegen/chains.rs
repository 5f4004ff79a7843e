//! Eating chains: the G moves of a tower heavier than a unit.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::feast::{Chain, Feast};
use super::onward::EAT_LIMIT;
use super::travel::{Reach, mergeable};
use crate::rules::{Bitboard, Cell, Position};

/// The towers that the one on `origin` could eat if it reached them.
#[inline(always)]
pub(crate) fn edible(position: &Position, origin: Cell) -> Bitboard {
    position.board().multiples_of(position.board().mass(origin)).without(origin)
}

/// Visits each chain of the tower on `origin`, which is not a unit, the shortest first.
/// Callers skip this when nothing [`edible`] is within the tower's reach.
#[inline(always)]
pub(crate) fn for_each(position: &Position, origin: Cell, visit: impl FnMut(Chain) -> ControlFlow<()>) {
    for_each_reaching(position, origin, mergeable(position, position.board().mass(origin)), visit);
}

/// As [`for_each`], but a chain's `merges` are the cells of `ends` that it can go on to.
#[inline(always)]
pub(crate) fn for_each_reaching(
    position: &Position,
    origin: Cell,
    ends: Bitboard,
    visit: impl FnMut(Chain) -> ControlFlow<()>,
) {
    let (mut feast, mass) = (Feast::new(), position.board().mass(origin));
    feast.invite(position, &Reach::of(position, origin, mass), ends);
    feast.for_each(position, visit);
}

/// Makes the journey that eats `order` one after another, by the cheapest routes. Returns the
/// reserve left and the cells then open, or `None` if the reserve runs out.
fn follow(position: &Position, origin: Cell, order: &[Cell]) -> Option<(u8, Bitboard)> {
    let board = position.board();
    let mut reserve = position.variant().reserve(board.mass(origin));
    let (mut at, mut open) = (origin, position.empty().with(origin));
    for &cell in order {
        reserve = reserve - super::travel::cost(board, at, cell, open, reserve)? + board.mass(cell);
        (at, open) = (cell, open.with(cell));
    }
    Some((reserve, open))
}

/// The first order, in the order of cells, in which the reserve lasts to eat `eaten` and end on
/// `target`. Whether those towers may be eaten or merged with is the caller's concern.
pub(crate) fn first_order(position: &Position, origin: Cell, eaten: Bitboard, target: Cell) -> Option<Order> {
    fn extend(position: &Position, origin: Cell, order: &mut Order, left: Bitboard, target: Cell) -> bool {
        let Some((reserve, open)) = follow(position, origin, order) else { return false };
        if left.is_empty() {
            let at = order.last().copied().unwrap_or(origin);
            return super::travel::cost(position.board(), at, target, open, reserve).is_some();
        }
        left.into_iter().any(|cell| {
            order.push(cell);
            extend(position, origin, order, left.without(cell), target) || {
                order.pop();
                false
            }
        })
    }
    let mut order = Order::new();
    extend(position, origin, &mut order, eaten.without(target), target).then_some(order)
}

/// The towers eaten on the way to a G move's end cell.
pub(crate) type Order = ArrayVec<Cell, EAT_LIMIT>;
