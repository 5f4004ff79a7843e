//! A game and its present position.

use std::sync::Arc;

use dualchess_core::engine::{PERFT_DEPTH_LIMIT, divide};
use dualchess_core::eval::Worth;
use dualchess_core::explain::{Mark, Picture, numbered};
use dualchess_core::field::hits::Hits;
use dualchess_core::protocol::diagram;
use dualchess_core::rules::{self, Game, GameError, Position, PositionBuilder, Side, Spelling};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyIterator, PyString, PyType};

use crate::convert::{self, Plane};
use crate::errors::{FenError, IllegalMoveError, raise};
use crate::moves::{LegalMoves, Move, legal};
use crate::task;
use crate::values::{Outcome, Tower};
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

    /// The position with this signed mass on each cell, as `mass()` gives it.
    #[staticmethod]
    #[pyo3(signature = (mass, turn = true, variant = Variant::default(), *, halfmove_clock = 0, fullmove_number = 1))]
    fn from_mass(
        mass: Vec<Vec<i8>>,
        turn: bool,
        variant: Variant,
        halfmove_clock: u32,
        fullmove_number: u32,
    ) -> PyResult<Board> {
        let (Variant(variant), (files, ranks)) = (variant, variant.0.size());
        if mass.len() != usize::from(ranks) || mass.iter().any(|rank| rank.len() != usize::from(files)) {
            return Err(raise::<FenError>(format!("variant {variant} needs {ranks} ranks of {files} masses")));
        }
        let mut builder = PositionBuilder::new(variant);
        for (cell, mass) in convert::cells(&variant).zip(mass.concat()).filter(|&(_, mass)| mass != 0) {
            builder.put(cell, convert::side(mass > 0), mass.unsigned_abs());
        }
        builder.side_to_move(convert::side(turn)).quiet_plies(halfmove_clock).move_number(fullmove_number);
        Ok(Board(Game::new(builder.build().map_err(raise::<FenError>)?)))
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

    /// It starts at 1 and grows after Black's move.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().move_number()
    }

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

    /// Returns to the variant's start.
    fn reset(&mut self) {
        self.0 = Game::new(Position::start(*self.position().variant()));
    }

    fn copy(&self) -> Board {
        self.clone()
    }

    /// A new board of the position before all the moves.
    fn root(&self) -> Board {
        Board(Game::new(*self.0.start()))
    }

    /// Reads a legal move in either spelling.
    fn parse_move(&self, text: &Bound<'_, PyAny>) -> PyResult<Move> {
        Ok(Move::new(self.position(), legal(self.position(), text)?))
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

    /// How the game has ended, or `None` while it goes on. Draws need no claim.
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(Outcome)
    }

    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while the game goes on.
    fn result(&self) -> String {
        self.outcome().map_or("*".into(), |outcome| outcome.result())
    }

    /// Whether the position has stood at least so many times, this one included.
    #[pyo3(signature = (count = 3))]
    fn is_repetition(&self, count: usize) -> bool {
        1 + self.0.replay().filter(|(earlier, _)| earlier.hash() == self.zobrist_hash()).count() >= count
    }

    /// A hash of the towers and the side to move. It may change in another release.
    fn zobrist_hash(&self) -> u64 {
        self.position().hash()
    }

    fn tower_at(&self, cell: &str) -> PyResult<Option<Tower>> {
        Ok(self.position().tower(convert::cell(cell, self.position().variant())?).map(Tower::from))
    }

    /// Every tower by its cell, from a1.
    fn tower_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.position().towers().map(|(cell, tower)| (cell.to_string(), Tower::from(tower))).into_py_dict(py)
    }

    /// Puts a tower on a cell, or with `None` empties it.
    fn set_tower_at(&mut self, cell: &str, tower: Option<Tower>) -> PyResult<()> {
        let cell = convert::cell(cell, self.position().variant())?;
        self.edit(|builder| match tower {
            Some(Tower { mass, color }) => builder.put(cell, convert::side(color), mass),
            None => builder.remove(cell),
        })
    }

    /// The mass on each cell, by rank and file. White's is positive.
    fn mass<'py>(&self, py: Python<'py>) -> Plane<'py, i8> {
        convert::plane(py, self.position().variant(), convert::masses(self.position()).collect())
    }

    /// White's hits on each cell less Black's, by rank and file.
    fn balance<'py>(&self, py: Python<'py>) -> Plane<'py, i32> {
        let (hits, variant) = (Hits::new(self.position()), self.position().variant());
        convert::plane(py, variant, convert::cells(variant).map(|cell| hits.balance(cell, Side::White)).collect())
    }

    /// The number of move paths of so many plies, with the draw rules ignored.
    fn perft(this: &Bound<'_, Board>, depth: i64) -> PyResult<Option<u64>> {
        let (position, depth) =
            (*this.try_borrow()?.position(), convert::within("depth", depth, 0..=PERFT_DEPTH_LIMIT)?);
        task::run(this.py(), move |stop| divide(&position, depth, &|| stop.is_stopped(), &mut |_, _| ()))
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

    fn __str__(&self) -> String {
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Variant)) {
        let moves = self.0.start().spell_line(self.0.moves(), Spelling::Wire).join(" ");
        (py.get_type::<Board>(), (format!("{} moves {moves}", self.0.start()), self.variant()))
    }
}

/// Python would iterate over a text letter by letter.
fn each<'py>(moves: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    if moves.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err("expected a list of moves, not one str"));
    }
    moves.try_iter()
}

fn no_move_played() -> PyErr {
    PyIndexError::new_err("no move has been played")
}
