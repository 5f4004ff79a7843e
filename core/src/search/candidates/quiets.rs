//! Moves that take nothing, rated by rules of thumb and by their history.

use super::ScoredMove;
use crate::coefficients::Coefficients;
use crate::coefficients::ordering::*;
use crate::coefficients::search::HISTORY_GAIN;
use crate::cpu::dispatched;
use crate::field::Pressure;
use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::movegen::{birth, travel};
use crate::rules::{Bitboard, Cell, Move, Position};
use crate::search::history::{History, HistoryContext, Landed};

/// What quiet moves are rated by.
#[derive(Clone, Copy)]
pub(in crate::search) struct OrderingContext<'a> {
    pub position: &'a Position,
    pub pressure: &'a Pressure,
    pub landed: [Landed; 2],
    pub history: &'a History,
    pub coefficients: &'a Coefficients,
}

impl OrderingContext<'_> {
    #[inline(always)]
    pub fn history_of(self, mv: Move) -> i32 {
        let context = HistoryContext { position: self.position, pressure: self.pressure, landed: self.landed };
        self.history.score(context, mv, self.coefficients[HISTORY_GAIN])
    }
}

dispatched! {
    /// Appends every quiet R, B and N, and with `splits` the most promising quiet splits.
    pub(in crate::search) fn push_quiets(ordering: OrderingContext<'_>, splits: bool, list: &mut Vec<ScoredMove>) = quiets;
}

#[inline(always)]
fn quiets(ordering: OrderingContext<'_>, splits: bool, list: &mut Vec<ScoredMove>) {
    let OrderingContext { position, pressure, coefficients, .. } = ordering;
    let side = position.side_to_move();
    let endangered = pressure.endangered(position, side);
    let loose_enemies = position.theirs() & !pressure.of(!side).once;
    let mut quiets = Quiets { ordering, loose_enemies, list };
    for origin in position.ours() {
        let mass = position.board().mass(origin);
        let escape = if endangered.has(origin) { coefficients[ORDER_ESCAPE] * i32::from(mass) } else { 0 };
        quiets.journeys(origin, mass, escape);
        if splits && mass > 1 {
            quiets.splits(origin, mass, escape + coefficients[ORDER_SPLIT]);
        }
    }
    birth::for_each(position, side, |mass, cells| {
        for cell in cells {
            let rating = coefficients[ORDER_BIRTH] + quiets.placement(cell, mass, pressure.of(side).once);
            quiets.push(Move::birth(cell, mass), rating);
        }
    });
}

struct Quiets<'a> {
    ordering: OrderingContext<'a>,
    loose_enemies: Bitboard,
    list: &'a mut Vec<ScoredMove>,
}

impl Quiets<'_> {
    #[inline(always)]
    fn push(&mut self, mv: Move, rating: i32) {
        self.list.push(ScoredMove::new(mv, rating + self.ordering.history_of(mv)));
    }

    /// How well a tower of this mass would stand on a cell.
    #[inline(always)]
    fn placement(&self, cell: Cell, mass: u8, guarded: Bitboard) -> i32 {
        let OrderingContext { position, pressure, coefficients, .. } = self.ordering;
        if pressure.of(!position.side_to_move()).once.has(cell) {
            -i32::from(mass) * coefficients[if guarded.has(cell) { ORDER_CONTESTED } else { ORDER_LOOSE }]
        } else {
            let attacks = (Bitboard::within(cell, position.variant().reserve(mass)) & self.loose_enemies).any();
            coefficients[ORDER_ATTACK] * i32::from(attacks)
        }
    }

    #[inline(always)]
    fn journeys(&mut self, origin: Cell, mass: u8, escape: i32) {
        let OrderingContext { position, pressure, coefficients, .. } = self.ordering;
        let reach = if mass == 1 { Bitboard::of(origin).beside() } else { pressure.reach(origin) };
        // The traveller is one of those that press on its end cell.
        let guarded = pressure.of(position.side_to_move()).twice;
        for target in reach & position.empty() {
            self.push(Move::travel(origin, target), escape + self.placement(target, mass, guarded));
        }
        if (reach & position.ours()).any() {
            for target in reach & position.ours() & travel::mergeable(position, mass) {
                let placement = self.placement(target, mass + position.board().mass(target), guarded);
                self.push(Move::merge(origin, target), escape + coefficients[ORDER_MERGE] + placement);
            }
        }
    }

    /// Every burst, and the sowing that best stays out of harm's way.
    #[inline(always)]
    fn splits(&mut self, origin: Cell, mass: u8, rating: i32) {
        let OrderingContext { position, pressure, coefficients, .. } = self.ordering;
        let side = position.side_to_move();
        let (enemies, exposed) = (position.theirs(), pressure.of(!side).once);
        split::for_each_burst(position, side, origin, |cells, _| {
            if (cells & enemies).is_empty() {
                let staked = i32::from(mass) * (cells & exposed).len() as i32 / cells.len() as i32;
                self.push(Move::burst(origin, cells), rating - staked * coefficients[ORDER_LOOSE]);
            }
        });
        let units = position.variant().sown_units(mass);
        if units > 0 {
            let allowed = Landing::new(position, side, 1).joins & !enemies;
            let wanted = [position.ours() & !exposed, Bitboard::EMPTY];
            if let Some((_, sowing)) = Shapes::of(origin, units).choose(allowed, Bitboard::EMPTY, wanted, exposed) {
                self.push(sowing, rating);
            }
        }
    }
}
