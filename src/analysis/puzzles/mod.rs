//! Puzzles: positions from self-play in which only one move will do.

mod kind;
mod mining;
mod rating;
mod tactics;
mod themes;
mod wins;

pub(crate) use kind::Kind;
pub(crate) use mining::Miner;
pub(crate) use wins::LONGEST as LONGEST_WIN;

use anyhow::{Context, Result};
use clap::ValueEnum;
use dualchess_core::record::list::Entry;
use dualchess_core::rules::movegen::count_up_to;
use dualchess_core::rules::{Game, Move, Position, Spelling};

use wins::Finding;

/// With fewer moves to choose from, a guess would do.
const FEWEST_CHOICES: u64 = 6;

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub kind: Kind,
    pub position: Position,
    /// The solution against the best defence. A tactic's goes on after the last move that is asked for.
    pub line: Vec<Move>,
    /// How many moves the solver has to find.
    pub moves: usize,
    /// On the scale of the levels.
    pub rating: u32,
}

impl Puzzle {
    /// Its line in a position list.
    pub fn entry(&self, id: &str) -> Entry {
        let line = self.position.spell_line(&self.line, Spelling::Marked);
        Entry::new(Game::new(self.position))
            .with("id", id)
            .with("kind", self.kind)
            .with(self.kind.length_field(), self.moves)
            .with("bm", &line[0])
            .with("themes", self.themes().join(" "))
            .with("rating", self.rating)
            .with("line", line.join(" "))
    }
}

/// How much work it may take to establish a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// For the whole proof of a win.
    pub proof_nodes: u64,
    /// For each search of a tactic.
    pub search_nodes: u64,
}

impl Effort {
    /// Establishes and rates a listed puzzle afresh; `None` if it does not hold, or has another first move.
    pub fn check(self, entry: &Entry) -> Result<Option<Puzzle>> {
        let position = entry.game.position();
        let kind = entry.field("kind").map_or(Ok(Kind::Win), |name| Kind::from_str(name, true));
        let first = position.parse_move(entry.field("bm").context("it has no field 'bm'")?)?;
        let puzzle = match kind.map_err(anyhow::Error::msg)? {
            Kind::Win => {
                let moves = entry.field("win").and_then(|moves| moves.parse().ok());
                let moves = moves.filter(|moves| (1..=wins::LONGEST).contains(moves));
                let moves = moves.with_context(|| format!("it needs a field 'win' from 1 to {}", wins::LONGEST))?;
                match wins::examine(position, &(moves..=moves), self.proof_nodes) {
                    Ok(Finding::Puzzle(puzzle)) => Some(*puzzle),
                    _ => None,
                }
            }
            kind => tactics::Examiner::new(self.search_nodes)?.examine(position, kind)?,
        };
        puzzle.filter(|puzzle| puzzle.line[0] == first).map(|puzzle| puzzle.rated(self.proof_nodes)).transpose()
    }
}

fn has_choices(position: &Position) -> bool {
    count_up_to(position, FEWEST_CHOICES) >= FEWEST_CHOICES
}
