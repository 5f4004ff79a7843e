//! Puzzles: positions from self-play in which exactly one move forces the shortest win.

mod mining;
mod themes;

pub(crate) use mining::Miner;

use dualchess_core::record::list::Entry;
use dualchess_core::rules::movegen::{count_up_to, find_move};
use dualchess_core::rules::{Game, Move, Position, Spelling};
use dualchess_core::solve::{Answer, Prover, Stopped};

/// With fewer moves to choose from, a guess would do.
const FEWEST_CHOICES: u64 = 6;
const PROOF_MEMORY: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub position: Position,
    /// The win against the longest defence.
    pub line: Vec<Move>,
}

/// What the proof of a candidate position has shown.
enum Finding {
    Puzzle(Box<Puzzle>),
    /// It is won in time, but too soon, too plainly or in several ways.
    OtherWin,
    NoWin,
}

impl Puzzle {
    /// The moves that the win takes.
    pub fn moves(&self) -> usize {
        self.line.len().div_ceil(2)
    }

    /// Its line in a position list.
    pub fn entry(&self, id: &str) -> Entry {
        let line = self.position.spell_line(&self.line, Spelling::Marked);
        Entry::new(Game::new(self.position))
            .with("id", id)
            .with("win", self.moves())
            .with("bm", &line[0])
            .with("themes", self.themes().join(" "))
            .with("grade", self.grade())
            .with("line", line.join(" "))
    }

    /// Proves, within about `nodes`, whether the position is a puzzle of one of these lengths.
    fn examine(position: &Position, lengths: &std::ops::RangeInclusive<u8>, nodes: u64) -> Result<Finding, Stopped> {
        let mut prover = Prover::new(&Game::new(*position), None, PROOF_MEMORY, &|_| false);
        prover.meter.node_limit = nodes;
        for moves in 1..=*lengths.end() {
            let plies = 2 * moves - 1;
            if prover.within(plies)? != Answer::Yes {
                continue;
            }
            if !lengths.contains(&moves) || count_up_to(position, FEWEST_CHOICES) < FEWEST_CHOICES {
                return Ok(Finding::OtherWin);
            }
            let line = prover.line(plies, None);
            let mut wins = |mv| prover.move_wins_within(mv, plies).map(|answer| answer == Answer::Yes);
            let second_win =
                find_move(position, |mv| (mv != line[0]).then(|| wins(mv)).filter(|won| *won != Ok(false)));
            if second_win.transpose()?.is_some() {
                return Ok(Finding::OtherWin);
            }
            return Ok(Finding::Puzzle(Box::new(Puzzle { position: *position, line })));
        }
        Ok(Finding::NoWin)
    }
}
