//! A tower, and the end of a game.

use dualchess_core::record::pgn::GameResult;
use dualchess_core::rules;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::convert;

/// A stack of one colour.
#[pyclass(module = "dualchess", frozen, eq, hash, get_all, from_py_object)]
#[derive(Clone, Copy, PartialEq, Hash)]
pub struct Tower {
    pub mass: u8,
    pub color: bool,
}

impl From<rules::Tower> for Tower {
    fn from(tower: rules::Tower) -> Tower {
        Tower { mass: tower.mass(), color: convert::color(tower.side()) }
    }
}

#[pymethods]
impl Tower {
    #[new]
    fn new(mass: u8, color: bool) -> Tower {
        Tower { mass, color }
    }

    fn __repr__(&self) -> String {
        format!("Tower({}, {})", self.mass, if self.color { "WHITE" } else { "BLACK" })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (u8, bool)) {
        (py.get_type::<Tower>(), (self.mass, self.color))
    }
}

/// How a game has ended. Its `str` is a sentence.
#[pyclass(module = "dualchess", frozen, eq)]
#[derive(PartialEq)]
pub struct Outcome(pub rules::Outcome);

#[pymethods]
impl Outcome {
    #[new]
    fn new(termination: &str, winner: Option<bool>) -> PyResult<Outcome> {
        let side = convert::side(winner.unwrap_or_default());
        let all = [
            rules::Outcome::NoTowers { winner: side },
            rules::Outcome::NoMoves { winner: side },
            rules::Outcome::Repetition,
            rules::Outcome::QuietLimit,
        ];
        let found = all.map(Outcome).into_iter().find(|one| (one.termination(), one.winner()) == (termination, winner));
        found.ok_or_else(|| crate::errors::Error::new_err("no game ends with this termination and this winner"))
    }

    /// `no_towers`, `no_moves`, `repetition` or `quiet_limit`.
    #[getter]
    fn termination(&self) -> &'static str {
        match self.0 {
            rules::Outcome::NoTowers { .. } => "no_towers",
            rules::Outcome::NoMoves { .. } => "no_moves",
            rules::Outcome::Repetition => "repetition",
            rules::Outcome::QuietLimit => "quiet_limit",
        }
    }

    /// `WHITE`, `BLACK`, or `None` for a draw.
    #[getter]
    fn winner(&self) -> Option<bool> {
        self.0.winner().map(convert::color)
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(&self) -> String {
        GameResult::from(self.0).to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&'static str, Option<bool>)) {
        (py.get_type::<Outcome>(), (self.termination(), self.winner()))
    }
}
