//! The legal moves one at a time, for callers that may stop early. A position can have hundreds of
//! millions, which no list could hold.

use std::ops::ControlFlow;

use super::split::{self, Landing, Shapes};
use super::{birth, chains, travel};
use crate::rules::{Bitboard, Cell, Move, Position};

/// Visits the legal moves in the order of the full list, until `visit` returns something.
pub fn find_move<T>(position: &Position, mut visit: impl FnMut(Move) -> Option<T>) -> Option<T> {
    let mut found = None;
    for_each_until(position, &mut |mv| {
        found = visit(mv);
        found.is_some()
    });
    found
}

type Visitor<'a> = &'a mut dyn FnMut(Move) -> bool;

/// Returns whether `is_last` ended it.
fn for_each_until(position: &Position, is_last: Visitor) -> bool {
    if position.is_wiped_out() {
        return false;
    }
    let mut towers = position.ours().into_iter();
    let mut ended = towers.any(|origin| journeys(position, origin, is_last) || splits(position, origin, is_last));
    birth::for_each(position, position.side_to_move(), |mass, cells| {
        ended = ended || cells.into_iter().any(|cell| is_last(Move::birth(cell, mass)));
    });
    ended
}

fn journeys(position: &Position, origin: Cell, is_last: Visitor) -> bool {
    let (mass, reach) = (position.board().mass(origin), travel::reach(position, origin));
    let steps = (reach & position.empty()).into_iter().map(|target| Move::travel(origin, target));
    let merges = (reach & travel::mergeable(position, mass)).into_iter().map(|target| Move::merge(origin, target));
    let mut ended = steps.chain(merges).any(&mut *is_last);
    let victims = reach & chains::edible(position, origin);
    if mass == 1 {
        return ended || victims.into_iter().any(|target| is_last(Move::eat(origin, Bitboard::of(target), target)));
    } else if !ended && victims.any() {
        chains::for_each(position, origin, |chain| {
            ended = (chain.stops | chain.merges).into_iter().any(|end| is_last(Move::eat(origin, chain.eaten, end)));
            if ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
    ended
}

fn splits(position: &Position, origin: Cell, is_last: Visitor) -> bool {
    let (side, units) = (position.side_to_move(), position.variant().sown_units(position.board().mass(origin)));
    let landing = Landing::new(position, side, 1);
    let mut decide = |landing: Landing, split, cells| landing.decisions(split, cells).any(&mut *is_last);
    let mut ended = units > 0
        && Shapes::of(origin, units).within(landing.allowed()).any(|(cells, sowing)| decide(landing, sowing, cells));
    split::for_each_burst(position, side, origin, |cells, landing| {
        ended = ended || decide(landing, Move::burst(origin, cells), cells);
    });
    ended
}

#[cfg(test)]
mod tests {
    use super::super::count_up_to;
    use super::*;
    use crate::rules::samples;

    #[test]
    fn the_stream_and_the_bounded_count_agree_with_the_list() {
        for position in samples::scattered(5, 300) {
            let moves = position.legal_moves();
            for most in [1, moves.len() / 2 + 1, moves.len() + 1] {
                let mut seen = Vec::new();
                find_move(&position, |mv| {
                    seen.push(mv);
                    (seen.len() == most).then_some(())
                });
                assert_eq!(seen, moves[..most.min(moves.len())], "{position:?}");
                assert_eq!(count_up_to(&position, most as u64), seen.len() as u64, "{position:?}");
            }
        }
    }
}
