//! The engine and the opening book: searches for it, and answers from it.

use super::{Engine, EngineError, Setup, TOP_LEVEL};
use crate::book::{Searched, Task};
use crate::rules::{Game, Move};
use crate::search::{Limits, Line, Report, StopHandle};

impl Engine {
    /// Makes a search that a book is waiting for, from an empty table.
    pub fn search_for_book(&mut self, task: &Task, limits: &Limits) -> Result<Searched, EngineError> {
        self.setup.set_option("OwnBook", "false")?;
        self.setup.set_new_game(Game::new(task.position()));
        let limits = match task {
            Task::Move(_, mv) => limits.among(vec![*mv]),
            Task::BestBut(_, known) => Limits { excluded_moves: known.clone(), ..limits.clone() },
        };
        let Report { depth, lines, .. } = self.search(&limits, &StopHandle::default())?;
        let searched = lines.into_iter().next().map(|line| Searched { score: line.score, depth, line: line.pv });
        searched.ok_or_else(|| EngineError(format!("the search found no new move in {}", task.position())))
    }
}

/// The book's move, if it is to be played or offered. A search without a limit is analysis, and never gets it.
/// An offer comes from the book even without `OwnBook`, since a short search misjudges which first moves are level.
pub(super) fn look_up(setup: &Setup, limits: &Limits) -> Option<Report> {
    let (options, game, position) = (setup.options(), setup.game(), setup.position());
    let is_weak = options.personality.level < TOP_LEVEL && !limits.balance;
    let is_wanted = limits.balance || (options.own_book && options.multipv == 1 && limits.mate.is_none());
    if !is_wanted || !(limits.is_limited() || is_weak) {
        return None;
    }
    let (book, seed) = (options.book_in(game)?, options.personality.seed);
    let only = limits.search_moves.as_ref().filter(|moves| moves.iter().any(|&mv| position.is_legal(mv)));
    let is_allowed = |mv: Move| only.is_none_or(|only| only.contains(&mv)) && !limits.excluded_moves.contains(&mv);
    let found = match limits.balance {
        true => book.by_balance(position, options.own_book.then_some(seed), is_allowed),
        false => Vec::from_iter(book.play(position, seed, is_allowed)),
    };
    let lacks_lines = found.len() < options.multipv && only.is_none() && (found.len() as u64) < position.perft(1);
    let depth = found.first().filter(|_| !lacks_lines)?.depth;
    let lines = found.into_iter().take(options.multipv).map(|Searched { score, line, .. }| Line::new(score, line));
    Some(Report { depth, seldepth: depth, nodes: 1, lines: lines.collect(), ..Report::default() })
}
