//! A game and its present position.

mod copies;
mod play;
mod towers;

use dualchess_core::eval::Worth;
use dualchess_core::explain::{Mark, Picture};
use dualchess_core::protocol::diagram;
use dualchess_core::rules::{self, Cell, Game, GameError, Position, PositionBuilder};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyString};

use crate::convert;
use crate::errors::{FenError, IllegalMoveError, raise};
use crate::moves::legal;
use crate::variant::Variant;

/// A position with the moves that led to it.
///
/// `fen` is `startpos` or a FEN, then optionally `moves` and some moves. Wherever a move is an argument, its text
/// in either spelling will do too. A change to the position itself, such as `set_tower_at`, forgets the moves.
#[pyclass(module = "dualchess", from_py_object)]
#[derive(Clone)]
pub struct Board(pub Game);

impl Board {
    pub fn position(&self) -> &Position {
        self.0.position()
    }

    fn edit(&mut self, change: impl FnOnce(&mut PositionBuilder) -> &mut PositionBuilder) -> PyResult<()> {
        let mut builder = PositionBuilder::from(*self.position());
        self.0 = Game::new(change(&mut builder).build().map_err(raise::<FenError>)?);
        Ok(())
    }

    fn cell(&self, name: &str) -> PyResult<Cell> {
        convert::cell(name, self.position().variant())
    }

    /// The first move is drawn as the best, and lies on top.
    pub fn picture(&self, moves: &[rules::Move], worth: Option<Worth>, caption: Option<String>) -> String {
        let mark = |(index, &mv)| (mv, if index == 0 { Mark::Best } else { Mark::Other });
        let caption = caption.or_else(|| Some(self.0.outcome()?.to_string()));
        let caption = caption.unwrap_or_else(|| format!("{} to move", self.position().side_to_move()));
        let arrows = moves.iter().enumerate().rev().map(mark).collect();
        Picture { position: self.position(), worth, arrows, caption }.to_string()
    }

    pub fn all_legal(&self, moves: &Bound<'_, PyAny>) -> PyResult<Vec<rules::Move>> {
        each(moves)?.map(|mv| legal(self.position(), &mv?)).collect()
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = "startpos", variant = Variant::default()))]
    fn new(fen: &str, variant: Variant) -> PyResult<Board> {
        Game::parse(fen, variant.0).map(Board).map_err(|error| match error {
            GameError::Move { .. } => raise::<IllegalMoveError>(error),
            _ => raise::<FenError>(error),
        })
    }

    #[getter]
    fn variant(&self) -> Variant {
        Variant(*self.position().variant())
    }

    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        convert::color(self.position().side_to_move())
    }

    #[setter]
    fn set_turn(&mut self, turn: bool) -> PyResult<()> {
        self.edit(|builder| builder.side_to_move(convert::side(turn)))
    }

    /// The plies since the last take.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().quiet_plies()
    }

    #[setter]
    fn set_halfmove_clock(&mut self, plies: u32) -> PyResult<()> {
        self.edit(|builder| builder.quiet_plies(plies))
    }

    /// It starts at 1 and grows after Black's move.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

    #[setter]
    fn set_fullmove_number(&mut self, number: u32) -> PyResult<()> {
        self.edit(|builder| builder.move_number(number))
    }

    /// The plies since the start of the game, by the move number.
    fn ply(&self) -> u64 {
        2 * u64::from(self.fullmove_number() - 1) + u64::from(!self.turn())
    }

    fn fen(&self) -> String {
        self.position().to_string()
    }

    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Board::new(fen, self.variant()).map(|board| *self = board)
    }

    /// The first field of the FEN: the towers.
    fn board_fen(&self) -> String {
        self.fen().split(' ').take(1).collect()
    }

    /// Sets the towers, and keeps the turn and the counters.
    fn set_board_fen(&mut self, fen: &str) -> PyResult<()> {
        let fen = self.fen().replacen(&self.board_fen(), fen, 1);
        self.0 = Game::new(Position::from_fen(&fen, *self.position().variant()).map_err(raise::<FenError>)?);
        Ok(())
    }

    /// The FEN without its counters, which is what a repetition compares.
    fn epd(&self) -> String {
        self.fen().split(' ').take(2).collect::<Vec<_>>().join(" ")
    }

    /// Returns to the variant's start.
    fn reset(&mut self) {
        self.0 = Game::new(Position::start(*self.position().variant()));
    }

    /// A hash of the towers and the side to move. It may change in another release.
    fn zobrist_hash(&self) -> u64 {
        self.position().hash()
    }

    /// The board as SVG, with an arrow for each of some legal moves. The first is green.
    #[pyo3(signature = (arrows = None, caption = None))]
    fn svg(&self, arrows: Option<&Bound<'_, PyAny>>, caption: Option<String>) -> PyResult<String> {
        let moves = arrows.map(|moves| self.all_legal(moves)).transpose()?;
        Ok(self.picture(&moves.unwrap_or_default(), None, caption))
    }

    fn _repr_svg_(&self) -> String {
        self.picture(&[], None, None)
    }

    pub fn __str__(&self) -> String {
        diagram(self.position())
    }

    fn __repr__(&self) -> String {
        match self.variant() {
            variant if variant == Variant::default() => format!("Board('{}')", self.fen()),
            variant => format!("Board('{}', '{}')", self.fen(), variant.0),
        }
    }

    fn __eq__(&self, other: &Board) -> bool {
        self.position() == other.position()
    }
}

/// How many times the present position has stood, this one included.
pub fn occurrences(game: &Game) -> usize {
    1 + game.replay().filter(|(earlier, _)| earlier.hash() == game.position().hash()).count()
}

/// Python would iterate over a text letter by letter.
fn each<'py>(moves: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if moves.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected a list of moves, not one str"));
    }
    moves.try_iter()
}
