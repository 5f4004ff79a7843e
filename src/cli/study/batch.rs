//! What `analyse` and `review` share.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use dualchess_core::engine::Options;
use dualchess_core::rules::Variant;

use crate::cli::common::{LimitArgs, OptionArgs, ThreadsArg, VariantArg};
use crate::machine::Workers;

#[derive(Args)]
pub(super) struct EngineArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    options: OptionArgs,
}

impl EngineArgs {
    /// The engine's options, and the variant of whatever names none.
    pub fn load(&self) -> Result<(Options, Variant)> {
        let options = self.options.load()?;
        let variant = self.variant.given()?.unwrap_or(options.variant());
        Ok((options, variant))
    }

    pub fn workers(&self) -> Workers {
        self.threads.workers()
    }
}

/// Whether writing to one path would replace the file at the other.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
