//! Moves that take nothing, and the rules of thumb that rate them where there is no policy.

use crate::coefficients::Coefficients;
use crate::coefficients::ordering::*;
use crate::coefficients::search::HISTORY_GAIN;
use crate::cpu::dispatched;
use crate::field::Pressure;
use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::movegen::{birth, travel};
use crate::rules::{Bitboard, Cell, Move, MoveKind, Position, ScoredMove};
use crate::search::history::{History, HistoryContext, Landed};

dispatched! {
    /// Appends every quiet R, B and N.
    pub(in crate::search) fn push_quiets(position: &Position, pressure: &Pressure, list: &mut Vec<Move>) = quiets;
}

#[inline(always)]
fn quiets(position: &Position, pressure: &Pressure, list: &mut Vec<Move>) {
    for origin in position.ours() {
        let (mass, reach) = (position.board().mass(origin), pressure.reach_of_any(position, origin));
        list.extend((reach & position.empty()).into_iter().map(|target| Move::travel(origin, target)));
        if (reach & position.ours()).any() {
            let partners = reach & position.ours() & travel::mergeable(position, mass);
            list.extend(partners.into_iter().map(|target| Move::merge(origin, target)));
        }
    }
    birth::for_each(position, position.side_to_move(), |mass, cells| {
        list.extend(cells.into_iter().map(|cell| Move::birth(cell, mass)));
    });
}

/// Appends every quiet burst.
pub(in crate::search) fn push_quiet_bursts(position: &Position, list: &mut Vec<Move>) {
    for origin in position.ours() & position.board().heavier_than(1) {
        split::for_each_burst(position, position.side_to_move(), origin, |cells, _| {
            if (cells & position.theirs()).is_empty() {
                list.push(Move::burst(origin, cells));
            }
        });
    }
}

/// Appends each tower's quiet sowing that best stays out of harm's way.
pub(in crate::search) fn push_safe_sowings(position: &Position, pressure: &Pressure, list: &mut Vec<Move>) {
    let side = position.side_to_move();
    let (allowed, exposed) = (Landing::new(position, side, 1).joins & !position.theirs(), pressure.of(!side).once);
    let wanted = [position.ours() & !exposed, Bitboard::EMPTY];
    for origin in position.ours() {
        let units = position.variant().sown_units(position.board().mass(origin));
        if units > 0 {
            let sowing = Shapes::of(origin, units).choose(allowed, Bitboard::EMPTY, wanted, exposed);
            list.extend(sowing.map(|(_, sowing)| sowing));
        }
    }
}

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

    /// Rates quiet moves by their history and by the rules of thumb.
    #[inline(always)]
    pub fn by_rules_of_thumb(self, quiets: &[Move]) -> impl Iterator<Item = ScoredMove> {
        let OrderingContext { position, pressure, coefficients, .. } = self;
        let (board, side) = (position.board(), position.side_to_move());
        let (endangered, own, exposed) =
            (pressure.endangered(position, side), pressure.of(side), pressure.of(!side).once);
        let rate = move |mv: Move| {
            let (mass, target) = (board.mass(mv.origin()), mv.target());
            let escape = i32::from(endangered.has(mv.origin())) * coefficients[ORDER_ESCAPE] * i32::from(mass);
            // A traveller is one of those that press on its end cell, so it is guarded only where two do.
            match mv.kind() {
                MoveKind::Move => escape + self.placement(target, mass, own.twice),
                MoveKind::Merge => {
                    escape + coefficients[ORDER_MERGE] + self.placement(target, mass + board.mass(target), own.twice)
                }
                MoveKind::Birth => coefficients[ORDER_BIRTH] + self.placement(target, mv.child_mass(), own.once),
                MoveKind::Burst => {
                    let staked = i32::from(mass / mv.part_count()) * (mv.touched() & exposed).len() as i32;
                    escape + coefficients[ORDER_SPLIT] - staked * coefficients[ORDER_LOOSE]
                }
                _ => escape + coefficients[ORDER_SPLIT],
            }
        };
        quiets.iter().map(move |&mv| ScoredMove::new(mv, rate(mv) + self.history_of(mv)))
    }

    /// How well a tower of this mass would stand on a cell.
    #[inline(always)]
    fn placement(self, cell: Cell, mass: u8, guarded: Bitboard) -> i32 {
        let OrderingContext { position, pressure, coefficients, .. } = self;
        let exposed = pressure.of(!position.side_to_move()).once;
        if exposed.has(cell) {
            -i32::from(mass) * coefficients[if guarded.has(cell) { ORDER_CONTESTED } else { ORDER_LOOSE }]
        } else {
            let in_reach = Bitboard::within(cell, position.variant().reserve(mass));
            coefficients[ORDER_ATTACK] * i32::from((in_reach & position.theirs() & !exposed).any())
        }
    }
}
