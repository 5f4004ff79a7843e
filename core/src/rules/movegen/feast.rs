//! The search for eating chains: one flood for each set of eaten towers, the smallest sets first.

use std::mem::swap;
use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::onward::{LANES, Meals, Onward};
use super::travel::Reach;
use crate::rules::{Bitboard, Position};

/// All the G moves of one tower that eat the same towers.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    pub eaten: Bitboard,
    /// The eaten towers that can be eaten last, and so stopped on.
    pub stops: Bitboard,
    /// The towers that it can go on to merge with.
    pub merges: Bitboard,
}

/// Sets of equally many meals, each eater's together. So many of an eater's are kept free of repeats as they
/// come, and more by sorting.
type Menu = SmallVec<[Meals; 2 * SHORT_MENU]>;
const SHORT_MENU: usize = 16;

#[derive(Clone, Copy)]
struct Eater {
    /// The empty cells and its own.
    open: Bitboard,
    edible: Bitboard,
    ends: Bitboard,
}

/// Towers whose chains are followed together, since one seldom fills the lanes of a flood.
pub(super) struct Feast {
    eaters: ArrayVec<Eater, 64>,
    first_meals: Menu,
}

impl Feast {
    #[inline(always)]
    pub fn new() -> Feast {
        Feast { eaters: ArrayVec::new(), first_meals: Menu::new() }
    }

    /// Adds a tower that is not a unit. Its chains' `merges` are the cells of `ends` that they can go on to.
    #[inline(always)]
    pub fn invite(&mut self, position: &Position, reach: &Reach, ends: Bitboard) {
        let (board, origin, eater) = (position.board(), reach.origin, self.eaters.len() as u16);
        let edible = board.multiples_of(reach.mass).without(origin);
        if (reach.cells & edible).any() {
            self.eaters.push(Eater { open: position.empty().with(origin), edible, ends: ends.without(origin) });
            for at in reach.cells & edible {
                self.first_meals.push(Meals::ending(eater, Bitboard::of(at), at, reach.left_on(at) + board.mass(at)));
            }
        }
    }

    /// Visits each chain, the shortest first. It can be called once.
    #[inline(always)]
    pub fn for_each(&mut self, position: &Position, mut visit: impl FnMut(Chain) -> ControlFlow<()>) {
        if self.first_meals.is_empty() {
            return;
        }
        let (board, max_eats, eaters) = (position.board(), position.variant().max_eats, &self.eaters[..]);
        let (mut menu, mut next) = (&mut self.first_meals, &mut Menu::new());
        let mut onward = Onward::new();
        onward.survey(board);
        for eats in 1..=max_eats {
            let (mut latest_eater, mut its_first) = (0, 0);
            for batch in menu.chunks(LANES) {
                let lasts = onward.flood(batch, eats, |meals| meals.eaten | eaters[usize::from(meals.eater)].open);
                for (lane, (&Meals { eaten, eater, .. }, stops)) in batch.iter().zip(lasts).enumerate() {
                    let Eater { edible, ends, .. } = eaters[usize::from(eater)];
                    let ahead = onward.ahead(lane) & !eaten;
                    if visit(Chain { eaten, stops, merges: ahead & ends }).is_break() {
                        return;
                    } else if eats == max_eats {
                        continue;
                    } else if eater != latest_eater {
                        (latest_eater, its_first) = (eater, next.len());
                    }
                    for at in ahead & edible {
                        let meals = Meals::ending(eater, eaten.with(at), at, onward.left_on(lane, at) + board.mass(at));
                        if !next[its_first..].iter_mut().take(SHORT_MENU).any(|listed| listed.absorb(meals)) {
                            next.push(meals);
                        }
                    }
                }
            }
            if next.is_empty() {
                return;
            }
            merge_repeats(next);
            swap(&mut menu, &mut next);
            next.clear();
        }
    }
}

#[inline(always)]
fn merge_repeats(menu: &mut Menu) {
    if menu.windows(SHORT_MENU + 1).any(|run| run[0].eater == run[SHORT_MENU].eater) {
        menu.sort_unstable_by_key(|meals| (meals.eater, meals.eaten));
        menu.dedup_by(|later, earlier| earlier.absorb(*later));
    }
}
