//! How a bad move loses a tower.

use dualchess_core::eval::UNIT;
use dualchess_core::rules::{Move, Position};
use dualchess_core::search::{Line, Score};

/// In a one-sided game the chances hardly move. Giving away a tower is still an error there, if it costs this much.
const COSTLY: i32 = 4 * UNIT;
/// The opponent's move, the answer, and the opponent's next.
const REFUTATION_PLIES: usize = 3;

/// The replies up to the one that wins mass, if the line `played` has such a thing. They are looked for
/// further if the move is known to be `bad`, and otherwise only if it is costly.
pub fn refutation<'a>(position: &Position, best: &Line, played: &'a Line, bad: bool) -> &'a [Move] {
    let plies = match (best.score, played.score) {
        (Score::Mate(..=0), _) | (_, Score::Mate(1..)) => 0,
        (_, Score::Mate(_)) => REFUTATION_PLIES,
        _ if bad => REFUTATION_PLIES,
        (Score::Cp(best), Score::Cp(score)) => usize::from(best - score >= COSTLY),
        (Score::Mate(_), Score::Cp(_)) => 0,
    };
    let replies = &played.pv[1..played.pv.len().min(1 + plies)];
    let line: Vec<_> = position.after(played.pv[0]).along(replies).collect();
    let gain = |last: usize| {
        line[..=last].iter().zip([1, -1, 1]).map(|((position, mv), sign)| sign * position.swing(*mv)).sum::<i32>()
    };
    let last = (0..line.len()).step_by(2).find(|&ply| line[ply].0.taken_by(line[ply].1).any() && gain(ply) > 0);
    last.map_or(&[], |last| &replies[..=last])
}
