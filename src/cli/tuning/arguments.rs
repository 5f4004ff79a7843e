//! The arguments that the tuners share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use dualchess_core::coefficients::Coefficients;

pub(super) use crate::cli::common::positive;
use crate::data::Contestant;
use crate::learn::{self, Selection};

// What is tuned, and from where.
#[derive(Args)]
pub(super) struct ChoiceArgs {
    /// Begin from the coefficients of this file [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    pub start: Option<PathBuf>,
    /// Change only these: coefficients, series, groups or patterns with *, joined by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Change none of these
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    freeze: Vec<String>,
}

impl ChoiceArgs {
    pub fn selection(&self) -> Result<Selection> {
        Selection::new(&self.only, &self.freeze)
    }

    pub fn start(&self, base: &Coefficients) -> Result<Coefficients> {
        self.start.as_deref().map_or_else(|| Ok(base.clone()), |path| learn::load(path, base))
    }

    /// The contestant with the starting coefficients, and those that are tuned. A run that an earlier
    /// release began in this folder goes on with that release's.
    pub fn for_run(&self, folder: &Path, contestant: &Contestant) -> Result<(Contestant, Selection)> {
        let (contestant, selection) = (contestant.with(&self.start(contestant.coefficients())?)?, self.selection()?);
        let Some(earlier) = contestant.earlier_coefficients(folder) else { return Ok((contestant, selection)) };
        Ok((contestant.with(&earlier.over(contestant.coefficients()))?, selection.filter(|id| earlier.has(id))))
    }
}

pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}
