//! Catapult shots: the eating chains that take most.
//!
//! Following every chain exactly costs more than all else in a node. So chains are first followed
//! as on an empty board, keeping the best for each tower that they could end on, and only
//! those are checked for legality.

use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Cell, Position};

/// The most eating steps that are tried for one tower.
const EATS_FOLLOWED: u32 = 40;

/// The best chain so far to each end cell.
pub(super) struct Shots {
    /// The towers that some chain ends on: the enemy's, and own ones to retreat to after a take.
    pub ends: Bitboard,
    /// By end cell; valid only on `ends`.
    eaten: [Bitboard; 64],
    swings: [i16; 64],
}

/// What stays the same along a tower's chains.
struct Range<'a> {
    position: &'a Position,
    edible: Bitboard,
    mergeable: Bitboard,
    meals_left: u32,
}

/// A traveller that has just eaten.
#[derive(Clone, Copy)]
struct Runner {
    at: Cell,
    reserve: u8,
    eaten: Bitboard,
    /// The enemy mass eaten less its own.
    swing: i16,
}

impl Shots {
    pub const NONE: Shots = Shots { ends: Bitboard::EMPTY, eaten: [Bitboard::EMPTY; 64], swings: [0; 64] };

    /// Finds the shots of the tower on `origin`, which reaches `reach` without eating.
    #[inline(always)]
    pub fn aim(&mut self, position: &Position, origin: Cell, reach: Bitboard) {
        let mass = position.board().mass(origin);
        let mergeable = travel::mergeable(position, mass).without(origin);
        let mut range =
            Range { position, edible: chains::edible(position, origin), mergeable, meals_left: EATS_FOLLOWED };
        let runner = Runner { at: origin, reserve: position.variant().reserve(mass), eaten: Bitboard::EMPTY, swing: 0 };
        self.ends = Bitboard::EMPTY;
        for meal in reach & range.edible {
            self.eat(&mut range, runner, meal, position.variant().max_eats);
        }
    }

    /// The towers eaten by the best chain to an end cell, and the mass that it swings.
    #[inline(always)]
    pub fn to(&self, end: Cell) -> (Bitboard, i32) {
        (self.eaten[end.index()], self.swings[end.index()].into())
    }

    fn eat(&mut self, range: &mut Range<'_>, before: Runner, at: Cell, eats_left: u8) {
        let (board, is_enemy) = (range.position.board(), range.position.theirs().has(at));
        let meal = board.mass(at);
        let reserve = before.reserve - before.at.distance(at) + meal;
        let swing = before.swing + if is_enemy { meal.into() } else { -i16::from(meal) };
        let runner = Runner { at, reserve, eaten: before.eaten.with(at), swing };
        let ahead = Bitboard::within(at, reserve) & !runner.eaten;
        if is_enemy {
            self.offer(at, runner.eaten, swing);
            for end in ahead & range.mergeable & range.position.ours() {
                self.offer(end, runner.eaten, swing);
            }
        }
        for end in ahead & range.mergeable & range.position.theirs() {
            self.offer(end, runner.eaten, swing + 2 * i16::from(board.mass(end)));
        }
        range.meals_left = range.meals_left.saturating_sub(1);
        if eats_left == 1 {
            return;
        }
        // More of its own are worth eating only to reach what is still out of range.
        let needs_reserve = (range.position.theirs() & !ahead & !runner.eaten).any();
        let meals = ahead & range.edible;
        for cells in [range.position.theirs(), if needs_reserve { range.position.ours() } else { Bitboard::EMPTY }] {
            for next in meals & cells {
                if range.meals_left > 0 {
                    self.eat(range, runner, next, eats_left - 1);
                }
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, end: Cell, eaten: Bitboard, swing: i16) {
        let is_better = !self.ends.has(end) | (swing > self.swings[end.index()]);
        let known = (self.eaten[end.index()], self.swings[end.index()]);
        (self.eaten[end.index()], self.swings[end.index()]) =
            std::hint::select_unpredictable(is_better, (eaten, swing), known);
        self.ends = self.ends.with(end);
    }
}
