//! A board's moves, and the end of its game.

use std::sync::Arc;

use dualchess_core::engine::{PERFT_DEPTH_LIMIT, divide};
use dualchess_core::explain::numbered;
use dualchess_core::rules::movegen::find_move;
use dualchess_core::rules::{Game, Spelling};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use super::{Board, each, occurrences};
use crate::errors::{IllegalMoveError, raise};
use crate::moves::{LegalMoves, Move, legal};
use crate::values::Outcome;
use crate::{convert, fork, task};

#[pymethods]
impl Board {
    /// The legal moves of the present position. A later move does not change it.
    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves(Arc::new(*self.position()))
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        Move::line(self.0.start(), self.0.moves())
    }

    /// Forgets the moves, and keeps the position.
    fn clear_stack(&mut self) {
        self.0 = Game::new(*self.position());
    }

    /// Reads a legal move in either spelling.
    fn parse_move(&self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        Ok(Move::new(self.position(), legal(self.position(), text)?))
    }

    /// The legal move from one cell to another, if there is just one.
    fn find_move(&self, origin: &str, target: &str) -> PyResult<Move> {
        let (position, origin, target) = (self.position(), self.cell(origin)?, self.cell(target)?);
        let mut found = Vec::new();
        find_move(position, |mv| {
            found.extend(((mv.origin(), mv.target()) == (origin, target)).then_some(mv));
            (found.len() > 1).then_some(())
        });
        let spell = |mv| position.spell(mv, Spelling::Marked);
        Err(raise::<IllegalMoveError>(match found[..] {
            [mv] => return Ok(Move::new(position, mv)),
            [one, other, ..] => format!("both {} and {} lead from {origin} to {target}", spell(one), spell(other)),
            [] => format!("no legal move leads from {origin} to {target}"),
        }))
    }

    /// Plays a move, unless it is illegal. A game may run on past a draw.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        legal(self.position(), r#move).map(|mv| self.0.push(mv))
    }

    /// Reads a move in either spelling, plays it and returns it.
    fn push_san(&mut self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.parse_move(text).inspect(|played| self.0.push(played.mv))
    }

    /// The same as `push_san`.
    fn push_uci(&mut self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.push_san(text)
    }

    /// The same as `parse_move`.
    fn parse_san(&self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.parse_move(text)
    }

    /// The same as `parse_move`.
    fn parse_uci(&self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        self.parse_move(text)
    }

    /// Takes the last move back, and returns it.
    fn pop(&mut self) -> PyResult<Move> {
        let mv = self.0.undo().ok_or_else(no_move_played)?;
        Ok(Move::new(self.position(), mv))
    }

    /// The last move.
    fn peek(&self) -> PyResult<Move> {
        self.0.replay().last().map(|(before, mv)| Move::new(&before, mv)).ok_or_else(no_move_played)
    }

    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> bool {
        legal(self.position(), r#move).is_ok()
    }

    /// Whether a move eats, destroys or merges with an enemy tower.
    fn is_capture(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.position().taken_by(legal(self.position(), r#move)?).any())
    }

    /// Whether a move resets `halfmove_clock`, as every capture does.
    fn is_zeroing(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.is_capture(r#move)
    }

    /// A move in the wire spelling.
    fn uci(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.position().spell(legal(self.position(), r#move)?, Spelling::Wire))
    }

    /// The same as `san`, which names every cell.
    fn lan(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        self.san(r#move)
    }

    /// Plays a move, and returns its marked spelling.
    fn san_and_push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        let text = self.san(r#move)?;
        self.push(r#move).map(|()| text)
    }

    /// A move in the marked spelling, as it is written in this position.
    fn san(&self, r#move: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(self.position().spell(legal(self.position(), r#move)?, Spelling::Marked))
    }

    /// A line of moves from this position, with their numbers.
    fn variation_san(&self, moves: &Bound<'_, PyAny>) -> PyResult<String> {
        let mut line = Board(Game::new(*self.position()));
        each(moves)?.try_for_each(|mv| line.push(&mv?))?;
        Ok(numbered(self.position(), line.0.moves()))
    }

    /// How the game has ended, or `None` while it goes on. Draws need no claim, so `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome(&self, claim_draw: bool) -> Option<Outcome> {
        let _ = claim_draw;
        self.0.outcome().map(Outcome)
    }

    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.outcome(claim_draw).is_some()
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> String {
        self.outcome(claim_draw).map_or("*".into(), |outcome| outcome.result())
    }

    /// Whether the game is drawn already.
    fn can_claim_draw(&self) -> bool {
        self.0.outcome().is_some_and(|outcome| outcome.winner().is_none())
    }

    /// Whether the position has stood at least so many times, this one included.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        occurrences(&self.0) >= count
    }

    /// The number of move paths of so many plies, with the draw rules ignored.
    fn perft(this: &Bound<'_, Board>, depth: i64) -> PyResult<Option<u64>> {
        let (position, depth) =
            (*this.try_borrow()?.position(), convert::within("depth", depth, 0..=PERFT_DEPTH_LIMIT)?);
        task::run(this.py(), move |stop| divide(&position, depth, &|| fork::is_stopped(stop), &mut |_, _| ()))
    }
}

fn no_move_played() -> PyErr {
    PyIndexError::new_err("no move has been played")
}
