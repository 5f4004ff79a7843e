//! What a list says that the search should find.

use dualchess_core::record::list::Entry;
use dualchess_core::rules::{Move, excerpt};
use dualchess_core::search::{Line, Score};

pub(super) struct Expectation {
    /// The field `bm`: any of these is the right move.
    best_moves: Option<Vec<Move>>,
    /// The field `win`: there is a win in so many moves.
    win: Option<i32>,
}

impl Expectation {
    pub fn of(entry: &Entry) -> Result<Expectation, String> {
        let read_moves = |field: &str| {
            let words = field.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let moves: Result<Vec<Move>, _> = words.map(|word| entry.game.position().parse_move(word)).collect();
            Some(moves.map_err(|error| format!("bm: {error}"))?)
                .filter(|moves| !moves.is_empty())
                .ok_or_else(|| "bm: no move is given".to_owned())
        };
        let read_length = |field: &str| {
            let moves = field.parse().ok().filter(|&moves| moves > 0);
            moves.ok_or_else(|| format!("win: '{}' is not a number of moves", excerpt(field)))
        };
        Ok(Expectation {
            best_moves: entry.field("bm").map(read_moves).transpose()?,
            win: entry.field("win").map(read_length).transpose()?,
        })
    }

    /// Whether the best line is all that was expected; `None` if nothing was.
    pub fn is_met_by(&self, best: Option<&Line>) -> Option<bool> {
        let right_move = self.best_moves.as_ref().map(|moves| best.is_some_and(|line| moves.contains(&line.pv[0])));
        let wins_within = |most, line: &Line| matches!(line.score, Score::Mate(moves) if (1..=most).contains(&moves));
        let in_time = self.win.map(|most| best.is_some_and(|line| wins_within(most, line)));
        right_move.into_iter().chain(in_time).reduce(|one, other| one && other)
    }
}
