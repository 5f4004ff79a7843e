//! The few moves that decided a game.

use dualchess_core::rules::{Position, Side};

use super::Judgement;

const MOST: usize = 3;
/// A third moment must weigh this share of the first.
const WORTH_A_THIRD: f64 = 0.1;
/// A side that ends with less than this expected result has lost the game, whatever its record says.
const LOST: f64 = 0.35;
/// A lead of this much mass counts as 73% of the game, and each further one for less.
const LEAD_SCALE: f64 = 3.0;
/// Under this standing by mass, a side is beaten already, and what chances it then loses count ever less.
const BEATEN: f64 = 0.1;

/// Marks the loser's weightiest errors, or in a level game those of both sides.
pub(super) fn mark(moves: &mut [Judgement]) {
    let Some(end) = moves.last().map(Judgement::white_chances) else { return };
    let loser = [(Side::White, end), (Side::Black, end.opposite())].into_iter().find(|(_, own)| own.expected() < LOST);
    let counts = |judged: &Judgement| judged.verdict.is_error() && loser.is_none_or(|(side, _)| side == judged.side);
    let mut errors: Vec<_> =
        (0..moves.len()).filter(|&index| counts(&moves[index])).map(|index| (index, weight(&moves[index..]))).collect();
    errors.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (rank, &(index, weight)) in errors.iter().enumerate().take(MOST) {
        moves[index].is_moment = rank + 1 < MOST || weight >= WORTH_A_THIRD * errors[0].1;
    }
}

/// Beginners overlook most errors, and those decide nothing. So the first of these moves weighs what the opponent's
/// real answer left of its loss, and what its side never got back: in chances, and in the mass on the board.
fn weight(moves: &[Judgement]) -> f64 {
    let Judgement { best, lost, side, .. } = &moves[0];
    let below = |later: Option<f64>| later.map_or(*lost, |later| (best.chances.expected() - later).clamp(0.0, *lost));
    let chances = || moves.iter().skip(1).step_by(2).map(|answer| answer.played.chances.opposite().expected());
    let leads = moves.iter().skip(1).step_by(2).map(|answer| lead(&answer.position.after(answer.played.mv()), *side));
    let mass = leads.reduce(f64::max).map_or(0.0, |later| (lead(&moves[0].position, *side) - later).max(0.0));
    let still_open = (lead(&moves[0].position, *side) / BEATEN).min(1.0);
    still_open * below(chances().next()).midpoint(below(chances().reduce(f64::max))) + mass
}

/// How a side stands by mass alone, from 0 to 1.
fn lead(position: &Position, side: Side) -> f64 {
    let [own, other] = [side, !side].map(|side| f64::from(position.board().mass_on(position.board().side(side))));
    1.0 / (1.0 + ((other - own) / LEAD_SCALE).exp())
}
