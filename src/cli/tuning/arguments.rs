//! The arguments that the tuners share.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use crate::cli::common::OptionArgs;
pub(super) use crate::cli::common::positive;
use crate::learn::Selection;

// What is tuned, and from where.
#[derive(Args)]
pub(super) struct ChoiceArgs {
    /// Begin from this coefficients file or profile [default: the built-in engine]
    #[arg(long, value_name = "PATH")]
    start: Option<PathBuf>,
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

    /// Adds the option that loads the start, so that it means just what it does when the engine plays.
    pub fn add_start(&self, options: &mut OptionArgs) -> Result<()> {
        let Some(start) = &self.start else { return Ok(()) };
        let option = if start.is_dir() { "Profile" } else { "Coefficients" };
        let is_given = options.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option));
        ensure!(!is_given, "--start and the option {option} both say where to begin; give one of them");
        options.options.push((option.into(), start.to_string_lossy().into()));
        Ok(())
    }
}

pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}
