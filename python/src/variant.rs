//! A version of the rules.

use std::path::PathBuf;

use dualchess_core::rules;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::convert;
use crate::errors::{VariantError, raise};

/// A version of the rules, from a built-in name, `key=value` pairs or the path of a TOML file.
#[pyclass(module = "dualchess", frozen, eq, hash)]
#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub struct Variant(pub rules::Variant);

/// Every argument that is a variant may be its text instead.
impl FromPyObject<'_, '_> for Variant {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Variant> {
        if let Ok(variant) = given.cast::<Variant>() {
            return Ok(*variant.get());
        }
        let text: PathBuf = given.extract().map_err(|_| PyTypeError::new_err("expected a Variant, a str or a path"))?;
        dualchess::shell::variant(&text.to_string_lossy()).map(Variant).map_err(raise::<VariantError>)
    }
}

#[pymethods]
impl Variant {
    #[new]
    #[pyo3(signature = (rules = Variant::default()))]
    fn new(rules: Variant) -> Variant {
        rules
    }

    /// The board's width.
    #[getter]
    fn files(&self) -> u8 {
        self.0.files()
    }

    /// The board's height.
    #[getter]
    fn ranks(&self) -> u8 {
        self.0.ranks()
    }

    /// The names of the cells from a1, rank by rank, which is the order of a flattened array.
    #[getter]
    fn cells(&self) -> Vec<String> {
        convert::cells(&self.0).map(|cell| cell.to_string()).collect()
    }

    /// Every parameter's value, by name.
    #[getter]
    fn parameters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.parameters().into_py_dict(py)
    }

    /// The board's symmetries: eight if it is square, and otherwise four. The first changes nothing.
    #[getter]
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let class = py.import("dualchess")?.getattr("Symmetry")?;
        (0..rules::Symmetry::all(&self.0).count()).map(|number| class.call1((number,))).collect()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Variant('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Variant>(), (self.__str__(),))
    }
}
