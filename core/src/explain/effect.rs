//! What a searched line comes to: the mass that it wins, and its weightiest deed.

use super::words::{Names, a_tower, counted, listed};
use crate::plan::Goal;
use crate::rules::Spelling::Marked;
use crate::rules::{Move, Operation, Position, Side};
use crate::search::{Line, Score};

/// A sentence speaks of no later ply: the end of a long line is guesswork.
pub(super) const HORIZON: usize = 6;

/// Less mass than this explains nothing.
pub(super) const NOTABLE_MASS: i32 = 2;

/// What the takes of a line come to for the side that begins it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Exchange {
    /// The change in its mass less the opponent's, without births.
    pub gain: i32,
    /// The plies up to the last take that is counted.
    pub plies: usize,
}

impl Exchange {
    /// The takes within the horizon, and those that follow them without a pause. A gain or a loss that the rest
    /// of the line undoes counts for nothing.
    pub fn of(position: &Position, line: &[Move]) -> Exchange {
        let (mut near, mut gain) = (Exchange::default(), 0);
        for (ply, (before, mv)) in position.along(line).enumerate() {
            if before.taken_by(mv).any() || mv.eaten().any() {
                gain += if ply % 2 == 0 { before.swing(mv) } else { -before.swing(mv) };
                if ply < HORIZON || ply == near.plies {
                    near = Exchange { gain, plies: ply + 1 };
                }
            }
        }
        if gain.signum() == near.gain.signum() { near } else { Exchange::default() }
    }
}

/// The move, among those that the side which begins a line makes within the horizon, that takes the most mass.
pub(super) fn greatest_take(position: &Position, line: &[Move]) -> Option<(usize, Position, Move)> {
    let own = position.along(line).take(HORIZON - 1).step_by(2).enumerate();
    let takes =
        own.map(|(index, (before, mv))| (index, before, mv)).filter(|(_, before, mv)| before.taken_by(*mv).any());
    takes.min_by_key(|(_, before, mv)| std::cmp::Reverse(before.board().mass_on(before.taken_by(*mv))))
}

/// What the first move of a line achieves, as a clause that is addressed to `you`; `None` if nothing shows.
pub(super) fn effect(position: &Position, line: &Line, you: Side) -> Option<String> {
    let (mv, victims) =
        (line.pv[0], |before: &Position, mv| Names { position: before, you }.towers(before.taken_by(mv)));
    let centre = |(index, (before, mv)): (usize, (Position, Move))| {
        Some((index as u64, Goal::Centre.site(&before, mv))).filter(|(_, cells)| cells.any())
    };
    let centre = position.along(&line.pv).take(HORIZON).step_by(2).enumerate().find_map(centre);
    let now = match centre {
        _ if position.taken_by(mv).any() => Some(format!("takes {}", victims(position, mv))),
        Some((0, cells)) => Some(format!("builds a centre on {}", listed(cells))),
        _ if mv.operation() == Operation::Birth => Some(format!("gives birth to {}", a_tower(mv.child_mass()))),
        _ => None,
    };
    let wins_mass = Exchange::of(position, &line.pv).gain > 0;
    let later = match (line.score, greatest_take(position, &line.pv), centre) {
        (Score::Mate(1), ..) => return Some("wins on the spot".into()),
        (Score::Mate(moves @ 2..), ..) => Some(format!("forces a win in {}", counted(moves.unsigned_abs(), "move"))),
        (_, Some((1.., before, take)), _) if wins_mass => {
            Some(format!("leads to {}, taking {}", before.spell(take, Marked), victims(&before, take)))
        }
        (.., Some((moves @ 1.., cells))) if now.is_none() => {
            Some(format!("leads to a centre on {} in {}", listed(cells), counted(moves, "more move")))
        }
        _ => None,
    };
    [now, later].into_iter().flatten().reduce(|now, later| format!("{now}, and {later}"))
}
