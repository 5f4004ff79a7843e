//! Games between two contestants, to see which is the stronger.

use anyhow::Result;
use dualchess_core::rules::{Side, Variant};

use super::play::refereed;
use super::{Contestant, Seat, Selfplay};
use crate::arena::adjudication::Resign;
use crate::arena::openings;
use crate::arena::referee::Conditions;

/// The half points, 0 to 4, that the first contestant scores from one opening with both colours.
pub(crate) fn pair_score(
    contestants: [&Contestant; 2],
    [ours, theirs]: &mut [Seat; 2],
    variant: Variant,
    seed: u64,
    pair: u64,
) -> Result<usize> {
    let opening = openings::generate(variant, seed, pair);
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
