//! A move, and the legal moves of a position.

use std::sync::Arc;

use dualchess_core::rules::movegen::{count_moves, find_move};
use dualchess_core::rules::{self, Position, Spelling};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::errors::{IllegalMoveError, raise};
use crate::symmetry;
use crate::variant::Variant;

/// The moves that an iterator makes at first. Few positions have more, but some have hundreds of millions.
const FIRST_BATCH: usize = 4096;
const MOST_SHOWN: u64 = 12;

/// A move. It comes from a board: see `Board.legal_moves` and `Board.parse_move`.
///
/// Two moves are equal when the rules call them the same move.
#[pyclass(module = "dualchess", frozen, from_py_object)]
#[derive(Clone)]
pub struct Move {
    pub mv: rules::Move,
    /// Where it is legal. A move's text depends on the board.
    position: Arc<Position>,
}

impl Move {
    /// The move must be legal.
    pub fn new(position: &Position, mv: rules::Move) -> Move {
        Move { mv, position: Arc::new(*position) }
    }

    pub fn line(start: &Position, line: &[rules::Move]) -> Vec<Move> {
        start.along(line).map(|(position, mv)| Move::new(&position, mv)).collect()
    }
}

/// Reads an argument that is a move or its text, and checks that it is legal.
pub fn legal(position: &Position, given: &Bound<'_, PyAny>) -> PyResult<rules::Move> {
    if let Ok(given) = given.cast::<Move>() {
        let given = given.get();
        if position.is_legal(given.mv) {
            return Ok(given.mv);
        }
        // Reading its text finds the reason.
        let refusal = position.parse_move(&given.san()).err().map(|error| error.to_string());
        let fallback = || format!("illegal move '{}': it belongs to another position", given.san());
        return Err(raise::<IllegalMoveError>(refusal.unwrap_or_else(fallback)));
    }
    let text = given.cast::<PyString>().map_err(|_| PyTypeError::new_err("expected a Move or a str"))?;
    position.parse_move(&text.to_string_lossy()).map_err(raise::<IllegalMoveError>)
}

#[pymethods]
impl Move {
    /// The letter of its operation: R, G, B, T, S or N.
    #[getter]
    fn operation(&self) -> char {
        self.mv.operation().letter()
    }

    /// The cell of the tower that acts; for a birth, the child's.
    #[getter]
    fn origin(&self) -> String {
        self.mv.origin().to_string()
    }

    /// Its last cell.
    #[getter]
    fn target(&self) -> String {
        self.mv.target().to_string()
    }

    /// All its cells, in the order in which they are written.
    #[getter]
    fn cells(&self) -> Vec<String> {
        self.position.move_cells(self.mv).iter().map(ToString::to_string).collect()
    }

    /// The marked spelling, as in PGN: `Tc3-d3xd4+e4`.
    fn san(&self) -> String {
        self.position.spell(self.mv, Spelling::Marked)
    }

    /// The wire spelling, as in the protocol and JSON: `Tc3d3xd4me4`.
    fn uci(&self) -> String {
        self.position.spell(self.mv, Spelling::Wire)
    }

    /// The same move on the board that `Board.transform` gives.
    fn transform(&self, symmetry: i64) -> PyResult<Move> {
        let symmetry = symmetry::numbered(symmetry, self.position.variant())?;
        Ok(Move::new(&symmetry.position(&self.position), symmetry::move_image(symmetry, &self.position, self.mv)))
    }

    /// The same move on the board that `Board.swap_colours` gives. It is equal to this one, and written alike.
    fn swap_colours(&self) -> Move {
        Move::new(&symmetry::swapped_position(&self.position), self.mv)
    }

    fn __str__(&self) -> String {
        self.san()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.san())
    }

    fn __eq__(&self, other: &Move) -> bool {
        self.mv == other.mv
    }

    fn __hash__(&self) -> u64 {
        self.mv.bits()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let board = board_of(py, &self.position)?;
        (board.get_type().getattr("parse_move")?, (board, self.uci())).into_pyobject(py)
    }
}

/// Pickles hold a position as a board.
fn board_of<'py>(py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyAny>> {
    py.import("dualchess")?.getattr("Board")?.call1((position.to_string(), Variant(*position.variant())))
}

/// The legal moves of a position. It can be counted, searched and indexed without making a list.
#[pyclass(module = "dualchess", frozen, sequence)]
pub struct LegalMoves(pub Arc<Position>);

#[pymethods]
impl LegalMoves {
    fn __len__(&self) -> usize {
        count_moves(&self.0) as usize
    }

    /// The same as `len`.
    fn count(&self) -> usize {
        self.__len__()
    }

    fn __bool__(&self) -> bool {
        self.0.has_legal_move()
    }

    fn __contains__(&self, given: &Bound<'_, PyAny>) -> bool {
        legal(&self.0, given).is_ok()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Move> {
        let index = usize::try_from(index).ok().or_else(|| self.__len__().checked_add_signed(index));
        let found = index.and_then(|index| batch(&self.0, index, 1).pop());
        let mv = found.ok_or_else(|| PyIndexError::new_err("there are not so many legal moves"))?;
        Ok(Move { mv, position: Arc::clone(&self.0) })
    }

    fn __iter__(&self) -> MoveIterator {
        MoveIterator { position: Arc::clone(&self.0), batch: Vec::new().into_iter(), made: 0, has_more: true }
    }

    fn __repr__(&self) -> String {
        let (first, count) = (batch(&self.0, 0, MOST_SHOWN as usize), count_moves(&self.0));
        let texts: Vec<_> = first.into_iter().map(|mv| self.0.spell(mv, Spelling::Marked)).collect();
        let rest = if count > MOST_SHOWN { format!(" and {} more", count - MOST_SHOWN) } else { String::new() };
        format!("<LegalMoves {}{rest}>", texts.join(" "))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.import("builtins")?.getattr("getattr")?, (board_of(py, &self.0)?, "legal_moves")).into_pyobject(py)
    }
}

/// At most `count` legal moves, after the first `skipped`.
fn batch(position: &Position, mut skipped: usize, count: usize) -> Vec<rules::Move> {
    let mut moves = Vec::with_capacity(count.min(128));
    find_move(position, |mv| {
        match skipped.checked_sub(1) {
            Some(fewer) => skipped = fewer,
            None => moves.push(mv),
        }
        (moves.len() == count).then_some(())
    });
    moves
}

#[pyclass(module = "dualchess")]
struct MoveIterator {
    position: Arc<Position>,
    batch: std::vec::IntoIter<rules::Move>,
    made: usize,
    has_more: bool,
}

#[pymethods]
impl MoveIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Move>> {
        if self.batch.len() == 0 && self.has_more {
            py.check_signals()?;
            // Each batch doubles the number made, so skipping the earlier ones takes linear time in all.
            let wanted = self.made.max(FIRST_BATCH);
            self.batch = batch(&self.position, self.made, wanted).into_iter();
            self.made += self.batch.len();
            self.has_more = self.batch.len() == wanted;
        }
        Ok(self.batch.next().map(|mv| Move { mv, position: Arc::clone(&self.position) }))
    }
}
