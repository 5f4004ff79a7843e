//! What a list says that the search should find.

use dualchess_core::record::list::{Entry, moves_in};
use dualchess_core::rules::{Move, excerpt};
use dualchess_core::search::{Line, Score};

pub(super) struct Expectation {
    /// The field `bm`: any of these is the right move.
    best_moves: Option<Vec<Move>>,
    /// The field `am`: all of these are wrong.
    avoid_moves: Option<Vec<Move>>,
    /// The field `win`, or EPD's `dm`: there is a win in this many moves.
    win: Option<i32>,
}

impl Expectation {
    pub fn of(entry: &Entry) -> Result<Expectation, String> {
        let read_moves = |key: &str| {
            let moves = entry.values(key).flat_map(moves_in).map(|word| entry.game.position().parse_move(word));
            let moves: Vec<Move> = moves.collect::<Result<_, _>>().map_err(|error| format!("{key}: {error}"))?;
            match entry.field(key) {
                Some(_) if moves.is_empty() => Err(format!("{key}: no move is given")),
                field => Ok(field.map(|_| moves)),
            }
        };
        let read_length = |key: &str| {
            let field = entry.field(key)?;
            let moves = field.parse().ok().filter(|&moves| moves > 0);
            Some(moves.ok_or_else(|| format!("{key}: '{}' is not a number of moves", excerpt(field))))
        };
        let win = read_length("win").or_else(|| read_length("dm")).transpose()?;
        Ok(Expectation { best_moves: read_moves("bm")?, avoid_moves: read_moves("am")?, win })
    }

    /// Whether the best line is all that was expected; `None` if nothing was.
    pub fn is_met_by(&self, best: Option<&Line>) -> Option<bool> {
        let is_among = |moves: &Vec<Move>| best.is_some_and(|line| moves.contains(&line.pv[0]));
        let wins_within = |most, line: &Line| matches!(line.score, Score::Mate(moves) if (1..=most).contains(&moves));
        let demands = [
            self.best_moves.as_ref().map(is_among),
            self.avoid_moves.as_ref().map(|moves| !is_among(moves)),
            self.win.map(|most| best.is_some_and(|line| wins_within(most, line))),
        ];
        demands.into_iter().flatten().reduce(|one, other| one && other)
    }
}
