//! What a move comes to once the opponent has replied. The planner looks no deeper.

use crate::coefficients::Coefficients;
use crate::coefficients::planning::{PLANNER_CENTRE, PLANNER_FORK};
use crate::eval::threats::Tension;
use crate::eval::{SCORE_LIMIT, UNIT};
use crate::ratings::listable_moves;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Move, Operation, Position, Side};

/// The greediest take of so many enemy towers is played out.
const TAKERS: usize = 4;

/// A move with what it comes to, in hundredths of a unit of mass.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub mv: Move,
    /// What it wins, less what the best reply wins back. A birth wins nothing: it can wait, so it
    /// is no reason to leave a plan.
    pub net: i32,
    /// What a double hit promises for the move after.
    pub hope: i32,
}

impl Outcome {
    pub fn new(position: &Position, mv: Move, coefficients: &Coefficients) -> Outcome {
        let (side, after) = (position.side_to_move(), position.after(mv));
        if !after.has_legal_move() {
            return Outcome { mv, net: SCORE_LIMIT, hope: 0 };
        }
        let tension = Tension::new(&after);
        let harm = harm(&tension, coefficients);
        let hope = if harm == 0 { fork(&tension, !side) * coefficients[PLANNER_FORK] * UNIT / 100 } else { 0 };
        Outcome { mv, net: gain(position, mv, coefficients) - harm, hope }
    }

    pub fn worth(self) -> i32 {
        self.net + self.hope
    }
}

/// What the side to move can win at once. A hit on a centre counts like a check, guarded or not.
fn harm(tension: &Tension, coefficients: &Coefficients) -> i32 {
    let (position, victim) = (&tension.position, !tension.position.side_to_move());
    if tension.victims(victim).is_empty() {
        return 0;
    }
    let check = if checked(tension, victim).any() { coefficients[PLANNER_CENTRE] } else { 0 };
    let on_one_cell = tension.worst_loss(position.theirs()) * UNIT + check;
    let played_out = |take: Move| {
        let after = position.after(take);
        if after.ours().is_empty() {
            return SCORE_LIMIT;
        }
        gain(position, take, coefficients) - Tension::new(&after).worst_loss(after.theirs()) * UNIT
    };
    greediest_takes(position).into_iter().map(played_out).fold(on_one_cell, i32::max)
}

/// The towers of a side's centre that are hit, but for catapult shots that cost more than they win.
pub(super) fn checked(tension: &Tension, side: Side) -> Bitboard {
    let hit = tension.victims(side) & centres(tension.position.board(), side);
    hit.into_iter().filter(|&cell| tension.loss(cell) > 0 || tension.hits_directly(cell, !side)).collect()
}

fn greediest_takes(position: &Position) -> Vec<Move> {
    let mut by_origin = [None; 64];
    for take in listable_moves(position).into_iter().filter(|&mv| position.taken_by(mv).any()) {
        let best = &mut by_origin[take.origin().index()];
        *best = (*best).max(Some((position.taken_by(take) == position.theirs(), position.swing(take), take)));
    }
    let mut takes: Vec<_> = by_origin.into_iter().flatten().collect();
    takes.sort_unstable();
    takes.into_iter().rev().take(TAKERS).map(|(.., take)| take).collect()
}

/// The mass that a move wins, and the worth of any centre that it breaks, the mover's own included.
fn gain(position: &Position, mv: Move, coefficients: &Coefficients) -> i32 {
    let (side, after) = (position.side_to_move(), position.after(mv));
    let breaks = |side| i32::from(centres(position.board(), side).any() && centres(after.board(), side).is_empty());
    let mass = if mv.operation() == Operation::Birth { 0 } else { position.swing(mv) };
    mass * UNIT + (breaks(!side) - breaks(side)) * coefficients[PLANNER_CENTRE]
}

/// The second greatest loss that threatens a side: it can see to only one.
fn fork(tension: &Tension, side: Side) -> i32 {
    let loose = tension.loose(side);
    loose.into_iter().map(|saved| tension.worst_loss(loose.without(saved))).min().unwrap_or(0)
}
