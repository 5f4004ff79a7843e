//! The one loop, which plays, learns, confirms by match and keeps, and its learners.

pub(crate) mod chances;
mod coefficients;
mod confirm;
pub(crate) mod fit;
mod generations;
mod method;
pub(crate) mod network;
mod progress;
mod publish;
mod selection;
mod spsa;

use std::path::Path;

use anyhow::{Context, Result};
use dualchess_core::coefficients::Coefficients;
pub(crate) use generations::{Observer, Summary, Tuner};
pub(crate) use method::Method;
pub(crate) use progress::{Generation, Subject};
pub(crate) use selection::Selection;
pub(crate) use spsa::{Schedule, can_tune};

use crate::storage::input;

/// A learner has nothing to learn from. The loop then goes on with what it has.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct TooLittleData(String);

/// `None` in place of the error that there was too little data.
fn unless_starved<T>(learned: Result<T>) -> Result<Option<T>> {
    match learned {
        Err(error) if error.is::<TooLittleData>() => Ok(None),
        learned => learned.map(Some),
    }
}

/// `base` with the values of a coefficients file laid over it.
pub(crate) fn load(path: &Path, base: &Coefficients) -> Result<Coefficients> {
    let mut coefficients = base.clone();
    coefficients.overlay_toml(&input::lines(path)?.read_all()?).with_context(|| input::name_of(path))?;
    Ok(coefficients)
}
