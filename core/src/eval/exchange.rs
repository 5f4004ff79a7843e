//! Static exchange evaluation (SEE): what an exchange on one cell comes to, in units of mass.
//!
//! A merge swings twice the victim's mass and leaves a larger prize for the next taker. Destroying
//! swings it once and leaves only the taker's stake.

use crate::field::{Attackers, Pressure};
use crate::rules::{Bitboard, Cell, Position, Side};

/// Exchanges are followed this many takes deep.
pub(super) const DEPTH: u8 = 4;

/// What the waiting side can win by taking a `prize` of the mover's on `cell`, once the towers on
/// `gone` have left the board or been used.
#[inline(always)]
pub fn see(position: &Position, pressure: &Pressure, cell: Cell, prize: u8, gone: Bitboard) -> i32 {
    let taker = !position.side_to_move();
    if !pressure.of(taker).once.has(cell) {
        return 0;
    }
    let Attackers { light, heavy } = pressure.attackers(position, cell);
    gain(position, Attackers { light: light & !gone, heavy: heavy & !gone }, taker, prize, DEPTH)
}

pub(super) fn gain(position: &Position, mut attackers: Attackers, taker: Side, prize: u8, depth: u8) -> i32 {
    let board = position.board();
    let stake = if let Some(cell) = (attackers.light & board.side(taker)).first() {
        attackers.light = attackers.light.without(cell);
        1
    } else if let Some(cell) = (attackers.heavy & board.side(taker)).into_iter().min_by_key(|&cell| board.mass(cell)) {
        attackers.heavy = attackers.heavy.without(cell);
        board.mass(cell)
    } else {
        return 0;
    };
    let unanswered = depth == 1 || ((attackers.light | attackers.heavy) & board.side(!taker)).is_empty();
    let answer = |left| if unanswered { 0 } else { gain(position, attackers, !taker, left, depth - 1) };
    let mut best = 0;
    if prize + stake <= position.variant().max_mass {
        best = best.max(2 * i32::from(prize) - answer(prize + stake));
    }
    if best < i32::from(prize) && (stake == 1 || prize.is_multiple_of(stake)) {
        best = best.max(i32::from(prize) - answer(stake));
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples;

    fn risk_on_d4(fen: &str) -> i32 {
        let (position, cell) = (samples::position(fen), Cell::parse("d4").unwrap());
        see(&position, &Pressure::new(&position), cell, position.board().mass(cell), Bitboard::EMPTY)
    }

    #[test]
    fn an_unguarded_tower_is_lost_twice_over() {
        assert_eq!(risk_on_d4("8/8/8/3a4/3E4/8/8/8 w"), 10);
    }

    #[test]
    fn a_guard_deters_a_merge_but_not_the_destruction_of_a_tall_tower() {
        assert_eq!(risk_on_d4("8/8/8/3a4/3A4/3A4/8/8 w"), 0);
        assert_eq!(risk_on_d4("8/8/8/3a4/3E4/3A4/8/8 w"), 3);
        assert_eq!(risk_on_d4("8/8/3b4/8/3E4/3A4/8/8 w"), 0);
    }
}
