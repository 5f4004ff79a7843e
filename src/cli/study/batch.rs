//! What `analyse` and `review` share: the engine's arguments, and going on past bad input.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use crate::arena::selfplay::Workers;
use crate::cli::common::{LimitArgs, OptionArgs, VariantArg};
use crate::engine::Options;
use crate::rules::Variant;

#[derive(Args)]
pub(super) struct EngineArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    /// How many positions to search at once [default: one for each core]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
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
        Workers::new(self.threads.map(usize::from))
    }
}

/// Counts the items of a file, of which the bad ones are reported and skipped.
#[derive(Default)]
pub(super) struct Tally {
    pub done: u64,
    pub skipped: u64,
}

impl Tally {
    pub fn skip(&mut self, error: impl Display) {
        self.skipped += 1;
        remark(format_args!("error: {error}"));
    }

    /// Fails unless there was a `thing`, and every one was done.
    pub fn conclude(&self, thing: &str, source: &str) -> Result<()> {
        let Tally { done, skipped } = *self;
        ensure!(done + skipped > 0, "{source} holds no {thing}");
        ensure!(skipped == 0, "{skipped} of {} {thing}s could not be read", done + skipped);
        Ok(())
    }
}

/// A line on standard error. If that is closed, the results are still wanted.
pub(super) fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Whether writing to one path would replace the file at the other.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
