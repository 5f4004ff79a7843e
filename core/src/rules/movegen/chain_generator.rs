//! The search for eating chains: one flood for each set of eaten towers, the smallest sets first.

use std::mem::swap;
use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::lane_flood::{EatenSet, LANES, LaneFlood};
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

/// One level of the breadth-first search: the sets of equally many eaten towers, grouped by eater.
type Frontier = SmallVec<[EatenSet; 2 * DEDUP_WINDOW]>;
/// An eater's first sets are checked for duplicates as they are added. If it has more, sorting removes the rest.
const DEDUP_WINDOW: usize = 16;

#[derive(Clone, Copy)]
struct Eater {
    /// The empty cells and its own.
    open: Bitboard,
    edible: Bitboard,
    ends: Bitboard,
}

/// Generates the chains of several towers together, since one tower seldom fills the lanes of a flood.
pub(super) struct ChainGenerator {
    eaters: ArrayVec<Eater, 64>,
    first_level: Frontier,
}

impl ChainGenerator {
    #[inline(always)]
    pub fn new() -> ChainGenerator {
        ChainGenerator { eaters: ArrayVec::new(), first_level: Frontier::new() }
    }

    /// Adds a tower that is not a unit. Its chains' `merges` are the cells of `ends` that they can go on to.
    #[inline(always)]
    pub fn add(&mut self, position: &Position, reach: &Reach, ends: Bitboard) {
        let (board, origin, eater) = (position.board(), reach.origin, self.eaters.len() as u16);
        let edible = board.multiples_of(reach.mass).without(origin);
        if (reach.cells & edible).any() {
            self.eaters.push(Eater { open: position.empty().with(origin), edible, ends: ends.without(origin) });
            for at in reach.cells & edible {
                self.first_level.push(EatenSet::ending(
                    eater,
                    Bitboard::of(at),
                    at,
                    reach.left_on(at) + board.mass(at),
                ));
            }
        }
    }

    /// Visits each chain, the shortest first. It can be called once.
    #[inline(always)]
    pub fn for_each(&mut self, position: &Position, mut visit: impl FnMut(Chain) -> ControlFlow<()>) {
        if self.first_level.is_empty() {
            return;
        }
        let (board, max_eats, eaters) = (position.board(), position.variant().max_eats, &self.eaters[..]);
        let (mut frontier, mut next) = (&mut self.first_level, &mut Frontier::new());
        let mut flood = LaneFlood::new();
        flood.load_towers(board);
        for eats in 1..=max_eats {
            let (mut latest_eater, mut its_first) = (0, 0);
            for batch in frontier.chunks(LANES) {
                let lasts = flood.flood(batch, eats, |set| set.eaten | eaters[usize::from(set.eater)].open);
                for (lane, (&EatenSet { eaten, eater, .. }, stops)) in batch.iter().zip(lasts).enumerate() {
                    let Eater { edible, ends, .. } = eaters[usize::from(eater)];
                    let ahead = flood.ahead(lane) & !eaten;
                    if visit(Chain { eaten, stops, merges: ahead & ends }).is_break() {
                        return;
                    } else if eats == max_eats {
                        continue;
                    } else if eater != latest_eater {
                        (latest_eater, its_first) = (eater, next.len());
                    }
                    for at in ahead & edible {
                        let set = EatenSet::ending(eater, eaten.with(at), at, flood.left_on(lane, at) + board.mass(at));
                        if !next[its_first..].iter_mut().take(DEDUP_WINDOW).any(|listed| listed.merge(set)) {
                            next.push(set);
                        }
                    }
                }
            }
            if next.is_empty() {
                return;
            }
            merge_repeats(next);
            swap(&mut frontier, &mut next);
            next.clear();
        }
    }
}

#[inline(always)]
fn merge_repeats(frontier: &mut Frontier) {
    if frontier.windows(DEDUP_WINDOW + 1).any(|run| run[0].eater == run[DEDUP_WINDOW].eater) {
        frontier.sort_unstable_by_key(|set| (set.eater, set.eaten));
        frontier.dedup_by(|later, earlier| earlier.merge(*later));
    }
}
