//! Plays games, and looks for a puzzle among the last moves of each.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use dualchess_core::rules::{Position, Symmetry, Variant};
use rustc_hash::FxHashSet;

use super::{Finding, Puzzle};
use crate::data::{Contestant, Seat, Selfplay};
use crate::work::Workers;

/// Some random moves make games shorter, and their endings more varied.
const RANDOM_SHARE: f64 = 0.1;
const MAX_MOVES: u32 = 80;
/// How many of the winner's turns in a row may have no win in time before a game is left.
const MOST_MISSES: usize = 2;
/// Mining gives up after this many games in a row without a puzzle.
const MOST_GAMES_WITHOUT_A_PUZZLE: u64 = 5000;

pub(crate) struct Miner {
    pub contestant: Contestant,
    pub variant: Variant,
    pub seed: u64,
    /// The numbers of moves that a puzzle may take.
    pub lengths: RangeInclusive<u8>,
    /// A candidate is dropped if its proof needs more nodes.
    pub proof_nodes: u64,
}

impl Miner {
    /// Hands `sink` so many puzzles, no two of them alike under a symmetry, each with its game's number.
    pub fn run(&self, count: u64, workers: Workers, mut sink: impl FnMut(&Puzzle, u64) -> Result<()>) -> Result<()> {
        let (mut seen, mut last_found) = (FxHashSet::default(), 0);
        let mine_game = |seat: &mut Seat, number| (number, self.mine_game(seat, number));
        workers.in_order(0.., mine_game, |(number, puzzle)| {
            if let Some(puzzle) = puzzle?.filter(|puzzle| seen.insert(canonical_hash(&puzzle.position))) {
                sink(&puzzle, number)?;
                last_found = number;
            } else if number - last_found >= MOST_GAMES_WITHOUT_A_PUZZLE {
                let found = seen.len();
                bail!(
                    "only {found} puzzles: {MOST_GAMES_WITHOUT_A_PUZZLE} games in a row held none that could be proved"
                );
            }
            Ok((seen.len() as u64) < count)
        })
    }

    /// The longest puzzle of one game.
    fn mine_game(&self, seat: &mut Seat, number: u64) -> Result<Option<Puzzle>> {
        // Long wins can be proved only among few towers, so games start from each number of home ranks in turn.
        let home_ranks = 1 + (number % u64::from(self.variant.parameter("home_ranks"))) as u16;
        let usual = Selfplay::new(self.contestant.clone(), self.variant.with("home_ranks", home_ranks)?, self.seed);
        let game = Selfplay { random_share: RANDOM_SHARE, max_moves: MAX_MOVES, ..usual }.play(seat, number)?;
        let turns: Vec<_> =
            game.replay().filter(|(position, _)| Some(position.side_to_move()) == game.winner).collect();

        let (mut longest, mut misses) = (None::<Box<Puzzle>>, 0);
        for (played, _) in turns.iter().rev().skip(usize::from(*self.lengths.start()) - 1) {
            let position = Position::new(self.variant, *played.board(), played.side_to_move())
                .with_counters(played.quiet_plies(), played.move_number());
            match Puzzle::examine(&position, &self.lengths, self.proof_nodes) {
                Ok(Finding::Puzzle(puzzle)) => longest = longest.into_iter().chain([puzzle]).max_by_key(|p| p.moves()),
                Ok(Finding::OtherWin) => misses = 0,
                Ok(Finding::NoWin) if misses + 1 < MOST_MISSES => misses += 1,
                Ok(Finding::NoWin) | Err(_) => break,
            }
        }
        Ok(longest.map(|puzzle| *puzzle))
    }
}

/// The same for positions that a symmetry maps onto one another.
fn canonical_hash(position: &Position) -> Option<u64> {
    Symmetry::all(position.variant()).map(|symmetry| symmetry.position(position).hash()).min()
}
