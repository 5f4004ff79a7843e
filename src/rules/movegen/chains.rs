//! Eating chains: the G moves of a tower heavier than a unit.

use std::mem::swap;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::onward::{EAT_LIMIT, LANES, Meals, Onward};
use super::travel::{mergeable, short_flood};
use crate::rules::{Bitboard, Cell, Position};

/// All the G moves of one tower that eat the same towers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chain {
    pub eaten: Bitboard,
    /// The eaten towers that can be eaten last, and so stopped on.
    pub stops: Bitboard,
    /// The towers that it can go on to merge with.
    pub merges: Bitboard,
}

/// Sets of equally many meals. A short menu is kept free of repeats as it grows, and a long one by sorting.
type Menu = SmallVec<[Meals; SHORT_MENU]>;
const SHORT_MENU: usize = 16;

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
    mut visit: impl FnMut(Chain) -> ControlFlow<()>,
) {
    let (board, variant) = (position.board(), position.variant());
    let mass = board.mass(origin);
    let (edible, ends) = (edible(position, origin), ends.without(origin));
    let open = position.empty().with(origin);

    let (mut first, mut second) = (Menu::new(), Menu::new());
    let (mut menu, mut next) = (&mut first, &mut second);
    let (reserve, mut unseen) = (variant.reserve(mass), edible);
    short_flood(
        board,
        origin,
        open,
        reserve,
        #[inline(always)]
        |cost, reached| {
            for at in reached & unseen {
                menu.push(Meals::ending(Bitboard::of(at), at, reserve - cost + board.mass(at)));
            }
            unseen &= !reached;
        },
    );

    let mut onward = Onward::new();
    onward.survey(board, board.occupied().without(origin));
    for eats in 1..=variant.max_eats {
        let edible = if eats < variant.max_eats { edible } else { Bitboard::EMPTY };
        for batch in menu.chunks(LANES) {
            let lasts = onward.flood(batch, open);
            for (lane, (&Meals { eaten, .. }, stops)) in batch.iter().zip(lasts).enumerate() {
                let ahead = onward.ahead(lane) & !eaten;
                if visit(Chain { eaten, stops, merges: ahead & ends }).is_break() {
                    return;
                }
                for at in ahead & edible {
                    let meals = Meals::ending(eaten.with(at), at, onward.left_on(lane, at) + board.mass(at));
                    if !next.iter_mut().take(SHORT_MENU).any(|listed| listed.absorb(meals)) {
                        next.push(meals);
                    }
                }
            }
        }
        if next.is_empty() {
            return;
        } else if next.len() > SHORT_MENU {
            next.sort_unstable_by_key(|meals| meals.eaten);
            next.dedup_by(|later, earlier| earlier.absorb(*later));
        }
        swap(&mut menu, &mut next);
        next.clear();
    }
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
pub(crate) type Order = arrayvec::ArrayVec<Cell, EAT_LIMIT>;
