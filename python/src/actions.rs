//! A move as a few actions from a fixed set, for learning agents. docs/agents.md numbers them.

use dualchess_core::rules::notation::{Continuation, Draft, Mark};
use dualchess_core::rules::{self, Cell, Game, Operation, Position};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::board::Board;
use crate::errors::{IllegalMoveError, raise};
use crate::moves::{Move, legal};
use crate::variant::Variant;
use crate::{convert, symmetry};

/// An origin and six parts of a sowing. No move that needs the closing action is as long.
pub const MOST_ACTIONS: usize = 7;
const MARKS: [Mark; 3] = [Mark::Stand, Mark::Merge, Mark::Remove];
/// One plane of cells for the origins of each operation, and one for the steps with each mark.
pub const PLANES: usize = Operation::ALL.len() + MARKS.len();

/// How the actions of a variant are numbered.
#[derive(Clone, Copy)]
struct Space(rules::Variant);

impl Space {
    fn on_cell(self, plane: usize, cell: Cell) -> usize {
        let (files, ranks) = self.0.size();
        (plane * usize::from(ranks) + usize::from(cell.rank())) * usize::from(files) + usize::from(cell.file())
    }

    fn child(self, mass: usize) -> usize {
        PLANES * usize::from(self.0.files() * self.0.ranks()) + mass - 1
    }

    /// It ends a move that could go on.
    fn close(self) -> usize {
        self.child(usize::from(self.0.parameter("max_child"))) + 1
    }

    fn actions(self, draft: &Draft) -> impl Iterator<Item = usize> {
        let on_cells = placed(draft).map(move |(plane, cell)| self.on_cell(plane, cell));
        on_cells.chain(draft.child.map(|mass| self.child(mass.into())))
    }
}

/// The plane and the cell of each of a draft's actions that names a cell.
pub fn placed(draft: &Draft) -> impl Iterator<Item = (usize, Cell)> {
    let steps = draft.steps.iter().map(|step| (Operation::ALL.len() + step.mark as usize, step.cell));
    [(draft.operation as usize, draft.origin)].into_iter().chain(steps)
}

/// The action that each action becomes under a symmetry.
#[pyfunction]
pub fn action_images(py: Python<'_>, symmetry: i64, variant: Variant) -> PyResult<Bound<'_, PyArray1<isize>>> {
    let (symmetry, space) = (symmetry::numbered(symmetry, &variant.0)?, Space(variant.0));
    let mut images: Vec<isize> = (0..=space.close() as isize).collect();
    for plane in 0..PLANES {
        for cell in convert::cells(&variant.0) {
            images[space.on_cell(plane, cell)] = space.on_cell(plane, symmetry.cell(cell, &variant.0)) as isize;
        }
    }
    Ok(PyArray1::from_vec(py, images))
}

/// The actions that make a legal move, with its cells in canonical order.
pub fn actions_of(position: &Position, mv: rules::Move) -> Vec<usize> {
    let (space, draft) = (Space(*position.variant()), position.draft(mv));
    let can_go_on = !draft.continuations(position).is_empty();
    space.actions(&draft).chain(can_go_on.then(|| space.close())).collect()
}

/// Builds one move of a board's present position, action by action. No allowed action leads to a dead end.
#[pyclass(module = "dualchess")]
#[derive(Clone)]
pub struct MoveBuilder {
    position: Position,
    pub draft: Option<Draft>,
    /// Each allowed action, and what it leads to.
    allowed: Vec<(usize, Continuation)>,
    made: Option<rules::Move>,
}

impl MoveBuilder {
    /// A builder that allows no action.
    pub fn closed(position: &Position) -> MoveBuilder {
        MoveBuilder { position: *position, draft: None, allowed: Vec::new(), made: None }
    }

    pub fn open(position: &Position) -> MoveBuilder {
        let mut builder = MoveBuilder::closed(position);
        builder.allow(position.beginnings(&Operation::ALL));
        builder
    }

    fn space(&self) -> Space {
        Space(*self.position.variant())
    }

    fn allow(&mut self, continuations: Vec<Continuation>) {
        let space = self.space();
        let numbered = |next: Continuation| Some((space.actions(&next.draft).last()?, next));
        self.allowed = continuations.into_iter().filter_map(numbered).collect();
    }
}

#[pymethods]
impl MoveBuilder {
    #[new]
    fn new(board: &Board) -> MoveBuilder {
        MoveBuilder::open(board.position())
    }

    /// The number of actions under a variant's rules.
    #[staticmethod]
    #[pyo3(signature = (variant = Variant::default()))]
    fn action_count(variant: Variant) -> usize {
        Space(variant.0).close() + 1
    }

    /// The actions that make a legal move on a board.
    #[staticmethod]
    fn encode(board: &Board, r#move: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        Ok(actions_of(board.position(), legal(board.position(), r#move)?))
    }

    /// The actions that have named a cell or a mass so far.
    #[getter]
    pub fn actions(&self) -> Vec<usize> {
        self.draft.iter().flat_map(|draft| self.space().actions(draft)).collect()
    }

    /// The move once it is complete, and `None` until then.
    #[getter(r#move)]
    fn complete(&self) -> Option<Move> {
        self.made.map(|mv| Move::new(&self.position, mv))
    }

    /// The actions that may come next, in rising order.
    pub fn legal_actions(&self) -> Vec<usize> {
        let mut actions: Vec<usize> = self.allowed.iter().map(|&(action, _)| action).collect();
        actions.sort_unstable();
        actions
    }

    /// 1 for each action that may come next, and 0 for the others.
    pub fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        let mut mask = vec![0; self.space().close() + 1];
        self.allowed.iter().for_each(|&(action, _)| mask[action] = 1);
        PyArray1::from_vec(py, mask)
    }

    /// Takes an action, and returns the move if that completes it.
    pub fn push(&mut self, action: i64) -> PyResult<Option<Move>> {
        let found = self.allowed.iter().find(|&&(allowed, _)| allowed as i64 == action);
        let refusal =
            || raise::<IllegalMoveError>(format!("action {action} is not allowed after '{}'", self.__str__()));
        let (action, chosen) = found.cloned().ok_or_else(refusal)?;
        let close = self.space().close();
        self.allow(if action == close { Vec::new() } else { chosen.draft.continuations(&self.position) });
        if self.allowed.is_empty() {
            self.made = chosen.draft.judge(&self.position).ok();
        } else if chosen.whole {
            self.allowed.push((close, chosen.clone()));
        }
        self.draft = Some(chosen.draft);
        Ok(self.complete())
    }

    fn copy(&self) -> MoveBuilder {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Board,), Vec<usize>) {
        let actions = self.made.map_or_else(|| self.actions(), |mv| actions_of(&self.position, mv));
        (py.get_type::<MoveBuilder>(), (Board(Game::new(self.position)),), actions)
    }

    fn __setstate__(&mut self, actions: Vec<i64>) -> PyResult<()> {
        actions.into_iter().try_for_each(|action| self.push(action).map(drop))
    }

    /// The text of the move so far.
    pub fn __str__(&self) -> String {
        self.draft.as_ref().map(|draft| draft.spell(rules::Spelling::Marked)).unwrap_or_default()
    }
}
