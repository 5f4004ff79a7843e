//! The fewest moves in which towers can be merged into one, for every set of them and every cell.
//!
//! This is the Dreyfus-Wagner recurrence for Steiner trees, over bitboards: a set stands on a cell
//! either because two of its parts met there, or because it travelled there whole. All other towers
//! count as walls that stay where they are, so what it finds is checked by playing it.

use crate::rules::{Bitboard, Cell, Position};

/// One tower is assembled in fewer moves than this.
pub(super) const LEVELS: usize = 8;

/// The most towers that are considered at once.
pub(super) const POOL: usize = 12;

/// The most towers that are merged into one.
const MEMBERS: u32 = 4;

/// A set of towers, merged into one.
#[derive(Clone, Debug)]
pub(super) struct Pile {
    /// A bit for each member's place in the pool.
    pub members: u16,
    pub mass: u8,
    /// The fewest moves to merge them anywhere; `LEVELS` if it cannot be done.
    pub cost: usize,
    /// Where it may rest.
    ground: Bitboard,
    /// The cells that it can have stepped onto, whole, within each number of moves.
    reach: [Bitboard; LEVELS],
}

impl Pile {
    /// Where it can stand after so many moves.
    pub fn sites(&self, moves: usize) -> Bitboard {
        self.reach[moves] & self.ground
    }
}

pub(super) struct Assembly<'a> {
    position: &'a Position,
    pub piles: Vec<Pile>,
    /// Each set's place in `piles`.
    places: Vec<u16>,
}

impl<'a> Assembly<'a> {
    /// Every single tower of the pool, and every set of them that weighs at most `heaviest`.
    pub fn new(position: &'a Position, pool: &[Cell], safe: Bitboard, heaviest: u8) -> Assembly<'a> {
        let mut assembly = Assembly { position, piles: Vec::new(), places: vec![0; 1 << pool.len()] };
        for (index, &cell) in pool.iter().enumerate() {
            let (mass, earlier) = (position.board().mass(cell), assembly.piles.len());
            let ground = (position.empty() & safe).with(cell);
            assembly.add(Pile { members: 1 << index, mass, cost: 0, ground, reach: [Bitboard::of(cell); LEVELS] });
            for place in 0..earlier {
                let rest = &assembly.piles[place];
                if rest.mass + mass <= heaviest && rest.members.count_ones() < MEMBERS {
                    assembly.add(assembly.merged(rest.members | 1 << index, rest.mass + mass, rest.ground | ground));
                }
            }
        }
        assembly
    }

    /// Each way to divide a set in two, once.
    fn halves(&self, members: u16) -> impl Iterator<Item = (&Pile, &Pile)> {
        let pile = |members: u16| &self.piles[usize::from(self.places[usize::from(members)])];
        let others = Bitboard((members & (members - 1)).into());
        others.subsets().skip(1).map(move |part| (pile(members ^ part.0 as u16), pile(part.0 as u16)))
    }

    fn merged(&self, members: u16, mass: u8, ground: Bitboard) -> Pile {
        let mut reach = [Bitboard::EMPTY; LEVELS];
        for (one, other) in self.halves(members) {
            for first in one.cost..LEVELS {
                for second in other.cost..LEVELS - first {
                    reach[first + second] |= one.reach[first] & other.reach[second] & ground;
                }
            }
        }
        Pile { members, mass, cost: reach.iter().position(|cells| cells.any()).unwrap_or(LEVELS), ground, reach }
    }

    fn add(&mut self, mut pile: Pile) {
        for moves in pile.cost + 1..LEVELS {
            let earlier = pile.reach[moves - 1];
            pile.reach[moves] |= earlier | self.one_move(&pile, earlier & pile.ground);
        }
        self.places[usize::from(pile.members)] = self.piles.len() as u16;
        self.piles.push(pile);
    }

    /// The cells that a pile steps onto from any of `starts`. It climbs nothing.
    fn one_move(&self, pile: &Pile, starts: Bitboard) -> Bitboard {
        let open = self.position.empty() | pile.ground;
        let (mut standing, mut sideways, mut reached) = (starts, Bitboard::EMPTY, Bitboard::EMPTY);
        for _ in 0..self.position.variant().reserve(pile.mass) {
            reached = (standing | sideways).along_files() | standing.along_ranks();
            sideways = standing.along_ranks();
            standing |= reached & open;
        }
        reached
    }

    /// Appends the journeys, each from a cell to a cell, that bring a pile to one in its reach.
    pub fn trace(&self, pile: &Pile, goal: Cell, journeys: &mut Vec<(Cell, Cell)>) {
        let moves_to = |pile: &Pile| pile.reach.iter().position(|cells| cells.has(goal)).unwrap_or(LEVELS);
        let moves = moves_to(pile);
        if moves == 0 {
            return;
        }
        let meet = |&(one, other): &(&Pile, &Pile)| pile.ground.has(goal) && moves_to(one) + moves_to(other) <= moves;
        if let Some((one, other)) = self.halves(pile.members).find(meet) {
            let (host, guest) = if one.ground.has(goal) { (one, other) } else { (other, one) };
            self.trace(host, goal, journeys);
            self.trace(guest, goal, journeys);
        } else if let Some(from) = (self.one_move(pile, Bitboard::of(goal)) & pile.sites(moves - 1)).first() {
            self.trace(pile, from, journeys);
            journeys.push((from, goal));
        }
    }
}
