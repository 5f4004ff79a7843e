//! What a learning agent acts on and sees: a game with the move so far, and its planes. docs/agents.md lists them.

use std::sync::Arc;

use dualchess_core::rules::notation::Draft;
use dualchess_core::rules::{self, Cell, Game, Side};
use numpy::ndarray::{Array3, s};
use numpy::{IntoPyArray, PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::actions::{MoveBuilder, PLANES, placed};
use crate::board::{Board, occurrences};
use crate::convert;
use crate::errors::{IllegalMoveError, raise};
use crate::moves::Move;
use crate::values::Outcome;

type Planes<'py> = Bound<'py, PyArray3<f32>>;

fn planes<'py>(py: Python<'py>, game: &Game, draft: Option<&Draft>, color: Option<bool>) -> Planes<'py> {
    let (position, variant) = (game.position(), game.position().variant());
    let viewer = color.map_or(position.side_to_move(), convert::side);
    let masses = usize::from(variant.parameter("max_mass"));
    let (first_action, last_cell) = (2 * masses, 2 * masses + PLANES);
    let constants = [
        f32::from(viewer == position.side_to_move()),
        f32::from(occurrences(game) > 1),
        // A board may be set up, or run on, past the limit.
        (position.quiet_plies() as f32 / f32::from(variant.parameter("quiet_limit"))).min(1.0),
    ];
    let mut planes = Array3::zeros((variant.ranks().into(), variant.files().into(), last_cell + 1 + constants.len()));
    for (plane, value) in (last_cell + 1..).zip(constants) {
        planes.slice_mut(s![.., .., plane]).fill(value);
    }
    let mut mark = |plane: usize, cell: Cell| planes[(cell.rank().into(), cell.file().into(), plane)] = 1.0;
    for (cell, tower) in position.towers() {
        mark(usize::from(tower.side() != viewer) * masses + usize::from(tower.mass()) - 1, cell);
    }
    let named = draft.into_iter().flat_map(placed).inspect(|&(plane, cell)| mark(first_action + plane, cell));
    if let Some((_, cell)) = named.last() {
        mark(last_cell, cell);
    }
    planes.into_pyarray(py)
}

/// The environments' planes of a board, as `color` sees it, or else the side to move.
#[pyfunction]
#[pyo3(signature = (board, color = None))]
pub fn observation<'py>(py: Python<'py>, board: &Board, color: Option<bool>) -> Planes<'py> {
    planes(py, &board.0, None, color)
}

/// A game, and the actions of its next move so far. A copy shares its memory with the original until one acts.
#[pyclass(module = "dualchess")]
#[derive(Clone)]
pub struct State {
    game: Arc<Game>,
    builder: Arc<MoveBuilder>,
    outcome: Option<rules::Outcome>,
}

impl State {
    fn of(game: Arc<Game>) -> State {
        let (position, outcome) = (game.position(), game.outcome());
        // A drawn position still has legal moves, but an agent has no more to do.
        let builder = if outcome.is_some() { MoveBuilder::closed(position) } else { MoveBuilder::open(position) };
        State { builder: Arc::new(builder), outcome, game }
    }
}

#[pymethods]
impl State {
    #[new]
    fn new(board: Board) -> State {
        State::of(Arc::new(board.0))
    }

    /// A new board of the game, with its whole moves.
    fn board(&self) -> Board {
        Board(Game::clone(&self.game))
    }

    /// The side that acts next. It keeps the turn until its move is whole.
    #[getter]
    fn turn(&self) -> bool {
        convert::color(self.game.position().side_to_move())
    }

    /// The actions of the move so far.
    #[getter]
    fn actions(&self) -> Vec<usize> {
        self.builder.actions()
    }

    /// The actions that may come next, in rising order; none when the game is over.
    fn legal_actions(&self) -> Vec<usize> {
        self.builder.legal_actions()
    }

    /// 1 for each action that may come next, and 0 for the others.
    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        self.builder.mask(py)
    }

    /// The planes as `color` sees them, or else the side to move.
    #[pyo3(signature = (color = None))]
    fn observation<'py>(&self, py: Python<'py>, color: Option<bool>) -> Planes<'py> {
        planes(py, &self.game, self.builder.draft.as_ref(), color)
    }

    /// Takes an action. If that completes a move, it plays the move and returns it.
    fn push(&mut self, action: i64) -> PyResult<Option<Move>> {
        if let Some(outcome) = self.outcome {
            return Err(raise::<IllegalMoveError>(format!("action {action} comes after the game's end: {outcome}")));
        }
        let made = Arc::make_mut(&mut self.builder).push(action)?;
        if let Some(made) = &made {
            Arc::make_mut(&mut self.game).push(made.mv);
            *self = State::of(Arc::clone(&self.game));
        }
        Ok(made)
    }

    /// A new state, after an action.
    fn child(&self, action: i64) -> PyResult<State> {
        let mut child = self.clone();
        child.push(action).map(|_| child)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome.map(Outcome)
    }

    fn is_game_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// 1 if this side has won, -1 if it has lost, and otherwise 0.
    fn reward(&self, color: bool) -> f64 {
        let of = |winner: Side| if winner == convert::side(color) { 1.0 } else { -1.0 };
        self.outcome.and_then(rules::Outcome::winner).map_or(0.0, of)
    }

    fn copy(&self) -> State {
        self.clone()
    }

    fn __copy__(&self) -> State {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> State {
        self.clone()
    }

    /// The history counts, since it decides repetitions.
    fn __eq__(&self, other: &State) -> bool {
        self.game == other.game && self.builder.draft == other.builder.draft
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Board,), Vec<usize>) {
        (py.get_type::<State>(), (self.board(),), self.actions())
    }

    fn __setstate__(&mut self, actions: Vec<i64>) -> PyResult<()> {
        actions.into_iter().try_for_each(|action| self.push(action).map(drop))
    }

    /// The board, and below it the text of the move so far.
    fn __str__(&self) -> String {
        format!("{}\n{}", self.board().__str__(), self.builder.__str__()).trim_end().into()
    }

    fn __repr__(&self) -> String {
        let so_far = self.builder.draft.as_ref().map(|_| format!(", after {}", self.builder.__str__()));
        format!("<State {}{}>", self.game.position(), so_far.unwrap_or_default())
    }
}
