//! Games between two contestants, to see which is the stronger.

use anyhow::{Result, bail};
use dualchess_core::record::pgn::Note;
use dualchess_core::rules::{Game, Move, Side, Variant};

use super::contestant::Player;
use super::{Contestant, Seat, Selfplay};
use crate::arena::adjudication::Resign;
use crate::arena::clock::Clock;
use crate::arena::openings;
use crate::arena::played::{Ending, Fault, FaultKind};
use crate::arena::referee::{self, Conditions};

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
        let mut players: [&mut dyn referee::Player; 2] =
            [&mut ours.take(contestants[0])?, &mut theirs.take(contestants[1])?];
        players.rotate_left(side.index());
        let played = referee::play(&opening, players, &conditions, seed);
        if let Ending::Forfeit(_, fault) = played.ending {
            bail!(fault.detail);
        }
        half_points += played.result().half_points(side);
    }
    Ok(half_points)
}

impl referee::Player for Player<'_> {
    /// A player lasts for one game, so there is nothing to forget.
    fn new_game(&mut self, _: &Game) -> Result<(), Fault> {
        Ok(())
    }

    fn choose(&mut self, game: &Game, _: &[Option<Clock>; 2]) -> Result<(Move, Note), Fault> {
        let ply = self.think(game).map_err(|error| FaultKind::Crash.because(error))?;
        Ok((ply.played, ply.note()))
    }
}
