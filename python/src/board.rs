//! A game and its present position.

use std::collections::BTreeMap;
use std::sync::Arc;

use dualchess_core::engine::{PERFT_DEPTH_LIMIT, divide};
use dualchess_core::eval::Worth;
use dualchess_core::explain::{Mark, Picture, numbered};
use dualchess_core::field::hits::{Hits, hit_by};
use dualchess_core::protocol::diagram;
use dualchess_core::rules::movegen::find_move;
use dualchess_core::rules::{self, Bitboard, Cell, Game, GameError, Position, PositionBuilder, Side, Spelling};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBool, PyDict, PyIterator, PyString, PyType};

use crate::convert::{self, Plane};
use crate::errors::{FenError, IllegalMoveError, raise};
use crate::moves::{LegalMoves, Move, legal};
use crate::values::{Outcome, Tower};
use crate::variant::Variant;
use crate::{fork, symmetry, task};

/// The number of the symmetry that reverses the ranks.
const FLIP_VERTICAL: i64 = 2;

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

    /// Forgets the moves, and keeps the position.
    fn clear_stack(&mut self) {
        self.0 = Game::new(*self.position());
    }

    /// A copy with all the moves, with none if `stack` is false, or with the last so many.
    #[pyo3(signature = (*, stack = Stack(usize::MAX)))]
    fn copy(&self, stack: Stack) -> Board {
        let Some(dropped @ 1..) = self.0.moves().len().checked_sub(stack.0) else { return self.clone() };
        let start = self.0.replay().nth(dropped).map_or(*self.position(), |(before, _)| before);
        Board(symmetry::played(start, self.0.moves()[dropped..].iter().copied()))
    }

    fn __copy__(&self) -> Board {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Board {
        self.clone()
    }

    /// A new board of the whole game, turned or reflected by a `Symmetry`.
    fn transform(&self, symmetry: i64) -> PyResult<Board> {
        Ok(Board(symmetry::game_image(symmetry::numbered(symmetry, self.position().variant())?, &self.0)))
    }

    /// A new board of the whole game, in which each side has the other's towers and turns.
    fn swap_colours(&self) -> Board {
        Board(symmetry::swapped_game(&self.0))
    }

    /// A new board with the ranks reversed and the colours swapped.
    fn mirror(&self) -> PyResult<Board> {
        self.swap_colours().transform(FLIP_VERTICAL)
    }

    /// `transform`, in place.
    fn apply_transform(&mut self, symmetry: i64) -> PyResult<()> {
        self.transform(symmetry).map(|board| *self = board)
    }

    /// `mirror`, in place.
    fn apply_mirror(&mut self) -> PyResult<()> {
        self.mirror().map(|board| *self = board)
    }

    /// A new board of the position before all the moves.
    fn root(&self) -> Board {
        Board(Game::new(*self.0.start()))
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

    /// A hash of the towers and the side to move. It may change in another release.
    fn zobrist_hash(&self) -> u64 {
        self.position().hash()
    }

    fn tower_at(&self, cell: &str) -> PyResult<Option<Tower>> {
        Ok(self.position().tower(self.cell(cell)?).map(Tower::from))
    }

    fn color_at(&self, cell: &str) -> PyResult<Option<bool>> {
        Ok(self.tower_at(cell)?.map(|tower| tower.color))
    }

    fn tower_count(&self) -> usize {
        self.position().towers().count()
    }

    /// Every tower by its cell, from a1.
    fn tower_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.position().towers().map(|(cell, tower)| (cell.to_string(), Tower::from(tower))).into_py_dict(py)
    }

    /// Puts a tower on a cell, or with `None` empties it.
    fn set_tower_at(&mut self, cell: &str, tower: Option<Tower>) -> PyResult<()> {
        let cell = self.cell(cell)?;
        self.edit(|builder| match tower {
            Some(Tower { mass, color }) => builder.put(cell, convert::side(color), mass),
            None => builder.remove(cell),
        })
    }

    /// Empties a cell, and returns what stood there.
    fn remove_tower_at(&mut self, cell: &str) -> PyResult<Option<Tower>> {
        let tower = self.tower_at(cell)?;
        self.set_tower_at(cell, None).map(|()| tower)
    }

    /// Replaces all the towers with these, by cell.
    fn set_tower_map(&mut self, towers: BTreeMap<String, Tower>) -> PyResult<()> {
        let mut builder = PositionBuilder::from(*self.position());
        for (cell, _) in self.position().towers() {
            builder.remove(cell);
        }
        for (name, Tower { mass, color }) in towers {
            builder.put(self.cell(&name)?, convert::side(color), mass);
        }
        self.0 = Game::new(builder.build().map_err(raise::<FenError>)?);
        Ok(())
    }

    /// The cells on which the tower on this one could take: a tower of the mass that stands there, or else a unit.
    fn attacks(&self, cell: &str) -> PyResult<Vec<String>> {
        Ok(names(hit_by(self.position(), self.cell(cell)?)))
    }

    /// The cells of a side's towers that attack a cell.
    fn attackers(&self, color: bool, cell: &str) -> PyResult<Vec<String>> {
        Ok(names(Hits::new(self.position()).on(self.cell(cell)?, convert::side(color))))
    }

    fn is_attacked_by(&self, color: bool, cell: &str) -> PyResult<bool> {
        Ok(!self.attackers(color, cell)?.is_empty())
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
        task::run(this.py(), move |stop| divide(&position, depth, &|| fork::is_stopped(stop), &mut |_, _| ()))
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

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Variant)) {
        let moves = self.0.start().spell_line(self.0.moves(), Spelling::Wire).join(" ");
        (py.get_type::<Board>(), (format!("{} moves {moves}", self.0.start()), self.variant()))
    }
}

/// How many moves a copy keeps. In Python it is a count, or a flag for all or none.
struct Stack(usize);

impl FromPyObject<'_, '_> for Stack {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Stack> {
        let is_all = given.cast::<PyBool>().is_ok_and(|flag| flag.is_true());
        Ok(Stack(if is_all { usize::MAX } else { given.extract()? }))
    }
}

/// How many times the present position has stood, this one included.
pub fn occurrences(game: &Game) -> usize {
    1 + game.replay().filter(|(earlier, _)| earlier.hash() == game.position().hash()).count()
}

fn names(cells: Bitboard) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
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
