//! The shortest win, for callers that want only its line.

use super::meter::Stopped;
use super::prover::{Answer, MOST_MOVES, Prover};
use super::tablebase::Tablebase;
use crate::rules::{Game, Move};

const MEMORY: usize = 128 << 20;

/// What a search for the shortest win has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The win against the longest defence. It is never empty, but ends early if time ran out after the proof.
    pub line: Option<Vec<Move>>,
    /// How many moves that win takes.
    pub moves: u32,
    pub nodes: u64,
    /// If not, the lack of a line proves that there is no such win.
    pub stopped: bool,
}

/// Finds the side to move's shortest win of at most `most_moves`, among those that begin with one
/// of the legal `first_moves` if they are given. `stopped` is asked now and then, with the nodes so far.
pub fn shortest_win(
    game: &Game,
    most_moves: u32,
    first_moves: Option<&[Move]>,
    tablebase: Option<&Tablebase>,
    stopped: &dyn Fn(u64) -> bool,
) -> Attempt {
    let mut prover = Prover::new(game, tablebase, MEMORY, stopped);
    let found = if game.outcome().is_some() { Ok(None) } else { deepen(&mut prover, most_moves, first_moves) };
    let (moves, line) = found.clone().unwrap_or_default().unzip();
    Attempt { line, moves: moves.unwrap_or(0), nodes: prover.meter.nodes, stopped: found.is_err() }
}

fn deepen(
    prover: &mut Prover,
    most_moves: u32,
    first_moves: Option<&[Move]>,
) -> Result<Option<(u32, Vec<Move>)>, Stopped> {
    let mut hopeful: Vec<Option<Move>> =
        first_moves.map_or(vec![None], |moves| moves.iter().copied().map(Some).collect());
    for plies in (1..2 * most_moves.min(MOST_MOVES) as u8).step_by(2) {
        for first in std::mem::take(&mut hopeful) {
            match if let Some(mv) = first { prover.move_wins_within(mv, plies)? } else { prover.within(plies)? } {
                Answer::Yes => {
                    let line = prover.line(plies, first);
                    return if line.is_empty() { Err(Stopped) } else { Ok(Some((plies.div_ceil(2).into(), line))) };
                }
                Answer::NotInTime => hopeful.push(first),
                Answer::Never => {}
            }
        }
    }
    if most_moves > MOST_MOVES && !hopeful.is_empty() { Err(Stopped) } else { Ok(None) }
}
