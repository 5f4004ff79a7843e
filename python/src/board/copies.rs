//! A board's copies, pickles and images.

use dualchess_core::rules::{Game, Spelling};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyType};

use super::Board;
use crate::symmetry;
use crate::variant::Variant;

/// The number of the symmetry that reverses the ranks.
const FLIP_VERTICAL: i64 = 2;

#[pymethods]
impl Board {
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
