//! Games between two contestants, to see which is the stronger.

use anyhow::Result;
use dualchess_core::rules::{Game, Side, Variant};
use dualchess_core::search::Score;

use super::play::refereed;
use super::{Contestant, SearchLimit, Seat, Selfplay};
use crate::arena::adjudication::Resign;
use crate::arena::openings;
use crate::arena::referee::Conditions;

/// The most nodes with which the built-in engine judges an opening.
pub(crate) const JUDGE_NODES: u64 = 4000;
/// An opening is level if its score is within this of zero.
const LEVEL_SCORE: i32 = 100;
const MOST_TRIES: u64 = 8;

/// The judge's nodes for games at a limit. It need not see much further than the players, and would cost more than they.
pub(super) fn judge_nodes(players: &Contestant) -> u64 {
    players.limit().times(4).nodes.map_or(JUDGE_NODES, |nodes| nodes.min(JUDGE_NODES))
}

/// Opening `index` of a seed: the first of a few tries that is level, or else the most nearly so.
/// A decided opening gives each side one win, whoever is the stronger.
pub(crate) fn level_opening(seat: &mut Seat, variant: Variant, seed: u64, index: u64, nodes: u64) -> Result<Game> {
    let judge = Contestant::new(&[], SearchLimit::nodes(nodes))?;
    let mut judged = |attempt: u64| {
        let opening = openings::generate(variant, seed, index.wrapping_mul(MOST_TRIES) + attempt);
        let score = seat.take(&judge).think(&opening)?.score;
        anyhow::Ok((if let Some(Score::Cp(score)) = score { score.abs() } else { i32::MAX }, opening))
    };
    let mut best = judged(0)?;
    for attempt in 1..MOST_TRIES {
        if best.0 > LEVEL_SCORE {
            best = std::cmp::min_by_key(best, judged(attempt)?, |&(imbalance, _)| imbalance);
        }
    }
    Ok(best.1)
}

/// The half points, 0 to 4, that the first contestant scores from one level opening with both colours.
pub(super) fn pair_score(
    contestants: [&Contestant; 2],
    [ours, theirs]: &mut [Seat; 2],
    variant: Variant,
    seed: u64,
    pair: u64,
) -> Result<usize> {
    let opening = level_opening(ours, variant, seed, pair, judge_nodes(contestants[0]))?;
    let resign = Some(Resign { two_sided: true, ..Resign::default() });
    let conditions = Conditions { resign, max_moves: Selfplay::MAX_MOVES, ..Conditions::default() };
    let mut half_points = 0;
    for side in Side::BOTH {
        let mut players = [ours.take(contestants[0]), theirs.take(contestants[1])];
        players.rotate_left(side.index());
        let (result, _) =
            refereed(opening.clone(), &conditions, |game| players[game.position().side_to_move().index()].think(game))?;
        half_points += result.half_points(side);
    }
    Ok(half_points)
}
