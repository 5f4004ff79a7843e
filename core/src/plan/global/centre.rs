//! The centre: two 4s side by side in the fewest moves, then births.

use super::assembly::{Assembly, LEVELS, POOL, Pile};
use super::course::{Course, alone, hop};
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::{Bitboard, Cell, Move, Position};

/// The mass of the lightest parent.
const PARENT: u8 = 4;

/// The heaviest parent that is assembled where no two 4s can be.
const HEAVY_PARENT: u8 = 8;

/// Bounds on the work: the cheapest parents that are paired, the pairs that are played out, and
/// the splits that are tried as a first move.
const PARENTS_PAIRED: usize = 128;
const PAIRS_PLAYED: usize = 64;
const SPLITS_TRIED: usize = 24;

/// The longest way to a centre that is worth calling a plan.
const MOST_MOVES: usize = 12;

/// From this mass on, an enemy counts as building a tower.
pub(super) const TOWER: u8 = 3;

/// Against such an enemy, a plan that can do without a centre waits only so many moves for one.
const MOVES_TO_SPARE: usize = 3;

/// How the way to a centre is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    /// By R and B alone.
    Quick,
    /// Also with a split as the first move.
    Thorough,
    /// Away from the edge, where a whole ring has room, if that costs at most one move more.
    Inland,
}

impl Course {
    pub(super) fn centre(&mut self, is_thorough: bool) -> Option<()> {
        match self.home.first() {
            Some(parent) => self.bear(parent).map(|_| ()),
            None => self.build_centre(if is_thorough { Search::Thorough } else { Search::Quick }),
        }
    }

    /// Adds the steps to a centre, if the opponent leaves time for them.
    pub(super) fn build_centre_at_leisure(&mut self) {
        let is_pressed = (self.position.theirs() & self.position.board().heavier_than(TOWER - 1)).any();
        let mut course = self.clone();
        if course.build_centre(Search::Quick).is_some() && !(is_pressed && course.steps().len() > MOVES_TO_SPARE) {
            *self = course;
        }
    }

    /// Adds the steps to a centre, if there is none.
    pub(super) fn build_centre(&mut self, search: Search) -> Option<()> {
        if self.home.any() {
            return Some(());
        }
        let (position, safe, anywhere) = (&self.position, self.safe, self.position.variant().cells);
        if position.board().mass_on(position.ours()) < (2 * PARENT).into() {
            return None;
        }
        let mut best = shortest(position, safe, anywhere, PARENT, MOST_MOVES);
        if let (Search::Inland, Some(steps)) = (search, &best) {
            best = shortest(position, safe, anywhere.interior(), PARENT, steps.len() + 1).or(best);
        }
        for split in (search == Search::Thorough).then(|| splits(position)).into_iter().flatten().take(SPLITS_TRIED) {
            let Some(most) = best.as_ref().map_or(Some(MOST_MOVES), |best| best.len().checked_sub(2)) else { break };
            if let Some(rest) = shortest(&alone(position, split), safe, anywhere, PARENT, most) {
                best = Some([vec![split], rest].concat());
            }
        }
        let steps = best.or_else(|| shortest(position, safe, anywhere, HEAVY_PARENT, MOST_MOVES))?;
        steps.into_iter().try_for_each(|mv| self.play(mv))?;
        self.assign(self.home);
        Some(())
    }
}

/// The splits that take nothing, those that feed the most own towers first.
fn splits(position: &Position) -> Vec<Move> {
    let (side, mut splits) = (position.side_to_move(), Vec::new());
    let room = Landing::new(position, side, 1).joins & !position.theirs();
    for origin in position.ours() {
        split::for_each_burst(position, side, origin, |cells, landing| {
            splits
                .extend((cells & (position.theirs() | !landing.joins)).is_empty().then(|| Move::burst(origin, cells)));
        });
        if let units @ 1.. = position.variant().sown_units(position.board().mass(origin)) {
            splits.extend(Shapes::of(origin, units).within(room).map(|(_, sowing)| sowing));
        }
    }
    splits.sort_by_cached_key(|&split| std::cmp::Reverse((split.touched() & position.ours()).len()));
    splits
}

/// The towers to build from: the heaviest that can be of use, then those nearest to it.
fn pool(position: &Position, heaviest: u8) -> Vec<Cell> {
    let board = position.board();
    let mut pool: Vec<Cell> =
        (position.ours() & (!board.heavier_than(heaviest) | board.multiples_of(2))).into_iter().collect();
    pool.sort_by_key(|&cell| u8::MAX - board.mass(cell));
    if pool.len() > POOL {
        let anchor = pool[0];
        pool.sort_by_key(|&cell| (u8::MAX - board.mass(cell), anchor.distance(cell)));
        pool.truncate(POOL);
    }
    pool
}

/// The shortest way found, by R and B alone and in at most `most` moves, to a centre on `sites`
/// whose new parents weigh no more than `heaviest`.
fn shortest(position: &Position, safe: Bitboard, sites: Bitboard, heaviest: u8, most: usize) -> Option<Vec<Move>> {
    let assembly = Assembly::new(position, &pool(position, heaviest), safe, heaviest);
    let is_parent = |pile: &&Pile| pile.mass >= PARENT && pile.mass.is_multiple_of(2) && pile.cost < LEVELS;
    let mut parents: Vec<&Pile> = assembly.piles.iter().filter(is_parent).collect();
    parents.sort_by_key(|pile| pile.cost);
    parents.truncate(PARENTS_PAIRED);
    let parents = &parents[..];
    let pairs = |moves: usize| {
        parents.iter().enumerate().flat_map(move |(index, &one)| {
            let affordable = parents[index + 1..].iter().take_while(move |other| one.cost + other.cost <= moves);
            affordable
                .filter(move |other| one.members & other.members == 0)
                .flat_map(move |&other| meetings(one, other, sites, moves))
        })
    };
    (0..=most).flat_map(pairs).take(PAIRS_PLAYED).find_map(|[first, second]| {
        play_out(position, &assembly, [first, second]).or_else(|| play_out(position, &assembly, [second, first]))
    })
}

/// Neighbouring cells on which two piles can stand after so many moves in all.
fn meetings<'a>(
    one: &'a Pile,
    other: &'a Pile,
    sites: Bitboard,
    moves: usize,
) -> impl Iterator<Item = [(&'a Pile, Cell); 2]> {
    let shares = (one.cost..=moves - other.cost).filter(move |&share| share < LEVELS && moves - share < LEVELS);
    shares.filter_map(move |share| {
        let partners = other.sites(moves - share) & sites;
        let site = (one.sites(share) & sites & partners.beside()).first()?;
        Some([(one, site), (other, (Bitboard::of(site).beside() & partners).first()?)])
    })
}

/// The moves that assemble one pile and then the other, unless they get in each other's way.
fn play_out(start: &Position, assembly: &Assembly, goals: [(&Pile, Cell); 2]) -> Option<Vec<Move>> {
    let (mut journeys, mut position, mut moves) = (Vec::new(), *start, Vec::new());
    for (pile, site) in goals {
        assembly.trace(pile, site, &mut journeys);
    }
    for (from, to) in journeys {
        let mv = hop(&position, from, to);
        position = position.play(mv)?.with_turn(start.side_to_move());
        moves.push(mv);
    }
    let parents = centres(position.board(), start.side_to_move());
    goals.iter().all(|&(pile, site)| parents.has(site) && position.board().mass(site) == pile.mass).then_some(moves)
}
