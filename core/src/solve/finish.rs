//! Finds a move that ends the game at once, without listing the others.

use std::ops::ControlFlow;

use super::meter::{Meter, Stopped};
use crate::cpu::dispatched;
use crate::rules::movegen::split::{self, Landing, SOW_LIMIT, Shapes};
use crate::rules::movegen::{chains, find_move, travel};
use crate::rules::{Bitboard, Cell, Move, Position};

dispatched! {
    /// A move after which the opponent has no tower or no move.
    pub(super) fn finishing_move(position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stopped> = find;
}

#[inline(always)]
fn find(position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stopped> {
    let targets = position.theirs() & !blockable(position);
    if targets.is_empty() {
        return find_move(position, |mv| attempt(position, mv, meter)).transpose();
    }
    if targets.len() as usize > SOW_LIMIT {
        return Ok(None);
    }
    for origin in position.ours() {
        if let Some(found) = journey(position, origin, targets, meter) {
            return found.map(Some);
        }
        if let Some(found) = split(position, origin, targets, meter) {
            return found.map(Some);
        }
    }
    Ok(None)
}

/// What ends the looking, if anything does.
type Found = Option<Result<Move, Stopped>>;

#[inline(always)]
fn attempt(position: &Position, mv: Move, meter: &mut Meter) -> Found {
    if finishes(position, mv) { Some(Ok(mv)) } else { meter.count_work(4).err().map(Err) }
}

/// The enemy towers that might be left standing with no move. A unit can always move or eat; any
/// other tower only stops if each cell beside it comes to hold something too heavy to merge with.
#[inline(always)]
fn blockable(position: &Position) -> Bitboard {
    let (board, variant) = (position.board(), position.variant());
    let mut blockable = Bitboard::EMPTY;
    let candidates = position.theirs() & !board.of_mass(1);
    if candidates.is_empty() {
        return blockable;
    }
    let heaviest = position.ours().into_iter().map(|cell| board.mass(cell)).max().unwrap_or(0);
    for cell in candidates {
        let arriving = match (Bitboard::of(cell).beside() & position.empty()).len() {
            0 => variant.max_mass,
            1 => heaviest,
            // Only the parts of a split fill several cells.
            _ => heaviest / 2,
        };
        if board.mass(cell) + arriving > variant.max_mass {
            blockable = blockable.with(cell);
        }
    }
    blockable
}

#[inline(always)]
fn finishes(position: &Position, mv: Move) -> bool {
    !position.after(mv).has_legal_move()
}

/// A finishing journey that takes all of `targets`.
#[inline(always)]
fn journey(position: &Position, origin: Cell, targets: Bitboard, meter: &mut Meter) -> Found {
    let (mass, edible) = (position.board().mass(origin), chains::edible(position, origin));
    let near = Bitboard::within(origin, position.variant().reserve(mass));
    let goes_on = mass > 1 && !(targets & !edible).several() && (near & edible).any();
    if !goes_on && (targets.several() || (near & targets).is_empty()) {
        return None;
    }
    let reach = travel::reach(position, origin);
    if let Some(target) = (targets & reach).first().filter(|_| !targets.several()) {
        let merge = travel::mergeable(position, mass).has(target).then(|| Move::merge(origin, target));
        let eat = edible.has(target).then(|| Move::eat(origin, targets, target));
        if let found @ Some(_) = merge.into_iter().chain(eat).find_map(|mv| attempt(position, mv, meter)) {
            return found;
        }
    }
    let mut found = None;
    if goes_on && (reach & edible).any() && targets.len() <= u32::from(position.variant().max_eats) + 1 {
        chains::for_each(position, origin, |chain| {
            let left = targets & !chain.eaten;
            let ends = if left.is_empty() { chain.stops | chain.merges } else { left & chain.merges };
            if !left.several() {
                found = ends
                    .into_iter()
                    .map(|end| Move::eat(origin, chain.eaten, end))
                    .find_map(|mv| attempt(position, mv, meter));
            }
            found = found.or_else(|| meter.count_work(1).err().map(Err));
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
    found
}

/// A finishing split that lands on all of `targets`.
#[inline(always)]
fn split(position: &Position, origin: Cell, targets: Bitboard, meter: &mut Meter) -> Found {
    let (side, units) = (position.side_to_move(), position.variant().sown_units(position.board().mass(origin)));
    let mut found = None;
    let mut consider = |mv: Move, cells: Bitboard, landing: Landing| {
        if found.is_none() && (targets & !cells).is_empty() {
            found = landing.decisions(mv, cells).find_map(|mv| attempt(position, mv, meter));
        }
    };
    if units > 0 && (targets & !Bitboard::within(origin, units)).is_empty() {
        let landing = Landing::new(position, side, 1);
        Shapes::of(origin, units)
            .within(landing.allowed())
            .for_each(|(cells, sowing)| consider(sowing, cells, landing));
    }
    if (targets & !Bitboard::of(origin).beside()).is_empty() {
        split::for_each_burst(position, side, origin, |cells, landing| {
            consider(Move::burst(origin, cells), cells, landing);
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Board, Side, Tower, Variant};

    /// A few towers, and often a black one in the corner behind a wall, which may have a gap.
    fn crowded_position(rng: &mut fastrand::Rng) -> Position {
        let (files, most, eats, splits) = (rng.u8(3..=6), rng.u8(8..=15), rng.u8(1..=4), rng.u8(2..=8));
        let rules = format!("files={files},ranks=3,home_ranks=1,max_mass={most},max_eats={eats}");
        let variant: Variant = format!("{rules},sow_min={splits},burst_min={splits}").parse().unwrap();
        let mut board = Board::EMPTY;
        let mut put = |side, mass, file, rank| board.set(Cell::new(file, rank).unwrap(), Tower::new(side, mass));
        let heaviest = if rng.bool() { 4 } else { most };
        for side in [Side::Black, Side::Black, Side::White, Side::White, Side::White] {
            put(side, rng.u8(0..=heaviest), rng.u8(..files), rng.u8(..3));
        }
        if rng.bool() {
            put(Side::Black, rng.u8(2..=3), 0, 0);
            for (file, rank) in [(0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (2, 1), (1, 2)] {
                put(Side::White, if rng.u8(..6) == 0 { 0 } else { most - rng.u8(..2) }, file, rank);
            }
        }
        Position::new(variant, board, Side::White)
    }

    #[test]
    fn it_agrees_with_trying_every_move() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut wipes, mut blocks) = (0, 0);
        for position in (0..10_000).map(|_| crowded_position(&mut rng)).filter(|position| !position.is_wiped_out()) {
            let finishing = Vec::from_iter(position.legal_moves().into_iter().filter(|&mv| finishes(&position, mv)));
            let found = find(&position, &mut Meter::new(&|_| false)).unwrap();
            assert!(found.map_or(finishing.is_empty(), |mv| finishing.contains(&mv)), "{position:?}");
            if let Some(mv) = found {
                *(if position.after(mv).is_wiped_out() { &mut wipes } else { &mut blocks }) += 1;
            }
        }
        assert!(wipes > 1000 && blocks > 20, "{wipes} and {blocks}");
    }
}
