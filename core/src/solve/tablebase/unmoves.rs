//! Moves played backwards.

use crate::rules::movegen::split::{self, Shapes};
use crate::rules::movegen::travel;
use crate::rules::{Bitboard, Cell, Position, Tower};

/// Visits each position from which one move that keeps the total mass leads to this one, some of
/// them more than once. The total is at most 8, so any two towers may merge and none is born.
#[inline(always)]
pub(super) fn for_each(position: &Position, mut visit: impl FnMut(&Position)) {
    let visit = &mut visit;
    let earlier = position.with_turn(!position.side_to_move());
    let (board, variant, ours) = (earlier.board(), earlier.variant(), earlier.ours());
    let our_mass = board.mass_on(ours) as u8;
    for cell in ours {
        for mass in 1..=board.mass(cell) {
            // A route costs the same in both directions.
            let origins = travel::short_flood(board, cell, earlier.empty(), variant.reserve(mass), |_, _| ());
            for origin in origins & earlier.empty() {
                gather(&earlier, origin, Bitboard::of(cell), mass, visit);
            }
        }
        for units in 1..ours.len() as u8 {
            if variant.sown_units(board.mass(cell) + units) == units && (Bitboard::of(cell).beside() & ours).any() {
                for (cells, _) in Shapes::of(cell, units).within(ours) {
                    gather(&earlier, cell, cells, 1, visit);
                }
            }
        }
    }
    for mass in variant.burst_min..=our_mass {
        for parts in split::burst_counts(&earlier, mass) {
            let landed = ours & board.heavier_than(mass / parts - 1);
            for origin in landed.beside() & earlier.empty() {
                let beside = Bitboard::of(origin).beside() & landed;
                for cells in beside.subsets().filter(|cells| cells.len() == u32::from(parts)) {
                    gather(&earlier, origin, cells, mass / parts, visit);
                }
            }
        }
    }
}

/// Takes a part back from each of `cells` to `origin`. What stays behind may have been either side's.
#[inline(always)]
fn gather(position: &Position, origin: Cell, cells: Bitboard, part: u8, visit: &mut impl FnMut(&Position)) {
    let (board, side) = (position.board(), position.side_to_move());
    let whole = Tower::new(side, board.mass(origin) + part * cells.len() as u8);
    for captured in (cells & !board.of_mass(part)).subsets() {
        let mut earlier = position.with_tower(origin, whole);
        for cell in cells {
            let owner = if captured.has(cell) { !side } else { side };
            earlier = earlier.with_tower(cell, Tower::new(owner, board.mass(cell) - part));
        }
        visit(&earlier);
    }
}
