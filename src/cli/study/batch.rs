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

/// Logs what is odd about the options, once, however many engines and games use them.
#[derive(Default)]
pub(super) struct Warnings(Vec<Variant>);

impl Warnings {
    pub fn give(&mut self, options: &Options, variant: &Variant) {
        if !self.0.contains(variant) {
            self.0.push(*variant);
            options.warnings(variant).iter().for_each(|warning| log::warn!("{warning}"));
        }
    }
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

    /// The cores for a single position.
    pub fn cores(&self) -> usize {
        self.options.cores(self.workers())
    }
}
