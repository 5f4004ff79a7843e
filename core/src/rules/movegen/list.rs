//! The list of all legal moves.

use std::ops::ControlFlow;

use super::split::{self, Landing, Shapes};
use super::{birth, chains, travel};
use crate::cpu::dispatched;
use crate::rules::{Bitboard, Cell, Move, Position};

impl Position {
    /// Every legal move, each once. There are none once a side has no tower.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        generate(self, &mut moves);
        moves
    }

    /// Whether the side to move has a move, which two bitboard tests nearly always settle.
    #[inline]
    #[doc(hidden)]
    pub fn has_legal_move(&self) -> bool {
        let can_step = (self.ours().beside() & self.empty()).any();
        !self.is_wiped_out()
            && (can_step || (self.ours() & self.board().of_mass(1)).any() || super::find_move(self, Some).is_some())
    }
}

/// Appends every legal move to `moves`.
pub fn generate(position: &Position, moves: &mut Vec<Move>) {
    generate_about(position, usize::MAX, moves);
}

dispatched! {
    /// Appends legal moves, but no more chains or splits once the list is `enough` long.
    pub fn generate_about(position: &Position, enough: usize, moves: &mut Vec<Move>) = push_moves;
}

#[inline(always)]
fn push_moves(position: &Position, enough: usize, moves: &mut Vec<Move>) {
    if position.is_wiped_out() {
        return;
    }
    for origin in position.ours() {
        let reach = travel::reach(position, origin);
        push_journeys(position, origin, reach, moves);
        push_chains(position, origin, reach, enough, moves);
        if moves.len() < enough {
            push_sowings(position, origin, moves);
            push_bursts(position, origin, moves);
        }
    }
    birth::for_each(position, position.side_to_move(), |mass, cells| {
        moves.extend(cells.into_iter().map(|cell| Move::birth(cell, mass)));
    });
}

#[inline(always)]
fn push_journeys(position: &Position, origin: Cell, reach: Bitboard, moves: &mut Vec<Move>) {
    let mass = position.board().mass(origin);
    moves.extend((reach & position.empty()).into_iter().map(|target| Move::travel(origin, target)));
    moves.extend((reach & travel::mergeable(position, mass)).into_iter().map(|target| Move::merge(origin, target)));
}

#[inline(always)]
fn push_chains(position: &Position, origin: Cell, reach: Bitboard, enough: usize, moves: &mut Vec<Move>) {
    let victims = reach & chains::edible(position, origin);
    if position.board().mass(origin) == 1 {
        moves.extend(victims.into_iter().map(|target| Move::eat(origin, Bitboard::of(target), target)));
    } else if victims.any() {
        chains::for_each(position, origin, |chain| {
            moves.extend((chain.stops | chain.merges).into_iter().map(|target| Move::eat(origin, chain.eaten, target)));
            if moves.len() < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
}

#[inline(always)]
fn push_sowings(position: &Position, origin: Cell, moves: &mut Vec<Move>) {
    let units = position.variant().sown_units(position.board().mass(origin));
    if units > 0 {
        let landing = Landing::new(position, position.side_to_move(), 1);
        for (cells, sowing) in Shapes::of(origin, units).within(landing.allowed()) {
            landing.decisions(sowing, cells).for_each(|sowing| moves.push(sowing));
        }
    }
}

#[inline(always)]
fn push_bursts(position: &Position, origin: Cell, moves: &mut Vec<Move>) {
    split::for_each_burst(position, position.side_to_move(), origin, |cells, landing| {
        moves.extend(landing.decisions(Move::burst(origin, cells), cells));
    });
}
