//! Plays games, and looks for a puzzle in each.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use dualchess_core::eval::UNIT;
use dualchess_core::rules::{Position, Symmetry, Variant};
use rustc_hash::FxHashSet;

use super::tactics::Examiner;
use super::wins::{self, Finding};
use super::{Effort, Kind, Puzzle};
use crate::data::{Contestant, Seat, Selfplay};
use crate::work::Workers;

/// Some random moves make games shorter, and their endings more varied.
const RANDOM_SHARE: f64 = 0.1;
/// Tactics need games that stay open, so theirs begin with few random moves.
const RANDOM_PLIES: u32 = 4;
const MAX_MOVES: u32 = 80;
/// How many of the winner's turns in a row may have no win in time before a game is left.
const MOST_MISSES: usize = 2;
/// Mining gives up after this many games in a row without a puzzle.
const MOST_GAMES_WITHOUT_A_PUZZLE: u64 = 5000;
/// A tactic must first stand searches of so many nodes, which spares most of the deep ones.
const SCREEN_NODES: [u64; 2] = [1000, 12_000];
/// Where the game's own search scored outside this, no move or any move will do.
const OPEN_SCORES: RangeInclusive<i32> = -4 * UNIT..=40 * UNIT;

pub(crate) struct Miner {
    pub contestant: Contestant,
    pub variant: Variant,
    pub seed: u64,
    pub kind: Kind,
    /// The numbers of moves that a win may take.
    pub lengths: RangeInclusive<u8>,
    pub least_rating: u32,
    pub effort: Effort,
}

impl Miner {
    /// Hands `sink` so many puzzles, no two of them alike under a symmetry, each with its game's number.
    pub fn run(&self, count: u64, workers: Workers, mut sink: impl FnMut(&Puzzle, u64) -> Result<()>) -> Result<()> {
        let (mut seen, mut last_found) = (FxHashSet::default(), 0);
        let mine_game = |seat: &mut Seat, number| match self.kind {
            Kind::Win => (number, self.mine_win(seat, number)),
            _ => (number, self.mine_tactic(seat, number)),
        };
        workers.in_order(0.., mine_game, |(number, puzzle)| {
            if let Some(puzzle) = puzzle?.filter(|puzzle| seen.insert(canonical_hash(&puzzle.position))) {
                sink(&puzzle, number)?;
                last_found = number;
            } else if number - last_found >= MOST_GAMES_WITHOUT_A_PUZZLE {
                let found = seen.len();
                bail!("only {found} puzzles: {MOST_GAMES_WITHOUT_A_PUZZLE} games in a row held none");
            }
            Ok((seen.len() as u64) < count)
        })
    }

    /// The first tactic of one game.
    fn mine_tactic(&self, seat: &mut Seat, number: u64) -> Result<Option<Puzzle>> {
        let usual = Selfplay::new(self.contestant.clone(), self.variant, self.seed);
        // A random move often leaves mass to be won.
        let random_share = if self.kind == Kind::Mass { RANDOM_SHARE } else { 0.0 };
        let game =
            Selfplay { random_plies: RANDOM_PLIES, random_share, max_moves: MAX_MOVES, ..usual }.play(seat, number)?;
        let [first_screen, second_screen] = SCREEN_NODES.map(Examiner::new);
        let (mut first_screen, mut second_screen, mut follows_a_take) = (first_screen?, second_screen?, false);
        for (position, ply) in game.replay() {
            let could_take_back = std::mem::replace(&mut follows_a_take, position.taken_by(ply.played).any());
            if let (Some(best), Some(score)) = (ply.best, ply.score)
                && OPEN_SCORES.contains(&score.value())
                // Taking back is too plain to be a puzzle.
                && !(self.kind == Kind::Mass && could_take_back && position.taken_by(best).any())
                && self.kind.may_begin_with(&position, best)
                && first_screen.examine(&position, self.kind)?.is_some()
                && let Some(candidate) = second_screen.examine(&position, self.kind)?
                && (self.least_rating == 0 || self.if_hard_enough(Some(candidate))?.is_some())
                && let Some(puzzle) = Examiner::new(self.effort.search_nodes)?.examine(&position, self.kind)?
            {
                return self.if_hard_enough(Some(puzzle));
            }
        }
        Ok(None)
    }

    fn if_hard_enough(&self, puzzle: Option<Puzzle>) -> Result<Option<Puzzle>> {
        let rated = puzzle.map(|puzzle| puzzle.rated(self.effort.proof_nodes)).transpose()?;
        Ok(rated.filter(|puzzle| puzzle.rating >= self.least_rating))
    }

    /// The longest win among the last moves of one game.
    fn mine_win(&self, seat: &mut Seat, number: u64) -> Result<Option<Puzzle>> {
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
            match wins::examine(&position, &self.lengths, self.effort.proof_nodes) {
                Ok(Finding::Puzzle(puzzle)) => longest = longest.into_iter().chain([puzzle]).max_by_key(|p| p.moves),
                Ok(Finding::OtherWin) => misses = 0,
                Ok(Finding::NoWin) if misses + 1 < MOST_MISSES => misses += 1,
                Ok(Finding::NoWin) | Err(_) => break,
            }
        }
        self.if_hard_enough(longest.map(|puzzle| *puzzle))
    }
}

/// The same for positions that a symmetry maps onto one another.
fn canonical_hash(position: &Position) -> Option<u64> {
    Symmetry::all(position.variant()).map(|symmetry| symmetry.position(position).hash()).min()
}
