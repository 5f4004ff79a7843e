//! Proves that exactly one move forces the shortest win.

use std::ops::RangeInclusive;

use dualchess_core::rules::movegen::find_move;
use dualchess_core::rules::{Game, Position};
use dualchess_core::solve::{Answer, Prover, Stopped};

use super::{Kind, Puzzle, has_choices};

/// In moves.
pub(crate) const LONGEST: u8 = 12;
const PROOF_MEMORY: usize = 64 << 20;

/// What the proof of a candidate position has shown.
pub(super) enum Finding {
    /// It is not rated yet.
    Puzzle(Box<Puzzle>),
    /// It is won in time, but too soon, too plainly or in several ways.
    OtherWin,
    NoWin,
}

/// Proves, within about `nodes`, whether the position is a puzzle of one of these lengths.
pub(super) fn examine(position: &Position, lengths: &RangeInclusive<u8>, nodes: u64) -> Result<Finding, Stopped> {
    let mut prover = Prover::new(&Game::new(*position), None, PROOF_MEMORY, &|_| false);
    prover.meter.node_limit = nodes;
    for moves in 1..=*lengths.end() {
        let plies = 2 * moves - 1;
        if prover.within(plies)? != Answer::Yes {
            continue;
        }
        if !lengths.contains(&moves) || !has_choices(position) {
            return Ok(Finding::OtherWin);
        }
        let line = prover.line(plies, None);
        let mut wins = |mv| prover.move_wins_within(mv, plies).map(|answer| answer == Answer::Yes);
        let second_win = find_move(position, |mv| (mv != line[0]).then(|| wins(mv)).filter(|won| *won != Ok(false)));
        if second_win.transpose()?.is_some() {
            return Ok(Finding::OtherWin);
        }
        let puzzle = Puzzle { kind: Kind::Win, position: *position, moves: line.len().div_ceil(2), line, rating: 0 };
        return Ok(Finding::Puzzle(Box::new(puzzle)));
    }
    Ok(Finding::NoWin)
}
