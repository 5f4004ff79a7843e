//! The package's exceptions.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, create_exception};

create_exception!(dualchess, Error, PyValueError, "The engine refuses some input.");
create_exception!(dualchess, FenError, Error, "A position is wrong.");
create_exception!(dualchess, IllegalMoveError, Error, "A move cannot be read, or is not legal.");
create_exception!(dualchess, VariantError, Error, "A variant is wrong.");
create_exception!(dualchess, PgnError, Error, "A game cannot be read from PGN, or written as it.");
create_exception!(dualchess, EngineError, Error, "An option or a limit is wrong.");
create_exception!(dualchess, DataError, Error, "Training data cannot be read.");

/// An exception with the engine's own message.
pub fn raise<Exception: PyTypeInfo>(error: impl Display) -> PyErr {
    // The alternate form adds the causes of an error that has some.
    PyErr::new::<Exception, _>(format!("{error:#}"))
}
