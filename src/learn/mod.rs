//! Better coefficients and networks: by fitting them to games, by playing, and by both in turn.

pub(crate) mod auto;
pub(crate) mod baseline;
pub(crate) mod engine;
pub(crate) mod fit;
pub(crate) mod generations;
pub(crate) mod policy;
mod selection;
pub(crate) mod spsa;
pub(crate) mod train;

use std::path::Path;

use anyhow::{Context, Result};
use dualchess_core::coefficients::Coefficients;

pub(crate) use selection::Selection;

use crate::storage::input;

/// `base` with the values of a coefficients file laid over it.
pub(crate) fn load(path: &Path, base: &Coefficients) -> Result<Coefficients> {
    let mut coefficients = base.clone();
    for warning in coefficients.overlay_toml(&input::lines(path)?.read_all()?).with_context(|| input::name_of(path))? {
        log::warn!("{}: {warning}", input::name_of(path));
    }
    Ok(coefficients)
}
