//! The native part of the Python package. It converts values and calls the core; `dualchess/` has the rest.

// Each module uses only those declared before it.
mod errors;

mod convert;
mod fork;
mod symmetry;

mod task;
mod variant;

mod moves;
mod values;

mod board;

mod actions;
mod pgn;
mod search;

mod data;
mod engine;
mod solver;
mod state;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        actions::{MoveBuilder, action_images},
        board::Board,
        data::load_samples,
        engine::{Engine, declared_options},
        errors::{DataError, EngineError, Error, FenError, IllegalMoveError, PgnError, VariantError},
        moves::{LegalMoves, Move},
        pgn::{PgnReader, write_pgn},
        search::Search,
        solver::solve,
        state::{State, observation},
        values::{Outcome, Tower},
        variant::Variant,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn initialise(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let logger = pyo3_log::Logger::new(module.py(), pyo3_log::Caching::Loggers)?;
        // It fails only if the module is loaded again, and the first logger then stays.
        let _ = logger.filter(log::LevelFilter::Warn).set_prefix("dualchess").install();
        crate::fork::watch(module.py())
    }
}
