//! What `analyse` and `review` share.

use anyhow::Result;
use clap::Args;
use dualchess_core::engine::Options;
use dualchess_core::rules::Variant;

use crate::cli::common::{LimitArgs, OptionArgs, ThreadsArg, VariantArg};
use crate::storage::Guard;
use crate::work::Workers;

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

    /// Guards the files that these arguments name.
    pub fn guard(&self) -> Guard {
        Guard::reading(self.variant.file()).and(self.options.files())
    }

    pub fn workers(&self) -> Workers {
        self.threads.workers()
    }
}
