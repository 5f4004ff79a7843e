//! Going on past the bad items of a file.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Result, ensure};

/// Counts the items of a file, of which the bad ones are reported and skipped.
#[derive(Default)]
pub(crate) struct ItemCount {
    pub done: u64,
    pub skipped: u64,
}

impl ItemCount {
    pub fn skip(&mut self, error: impl Display) {
        self.skipped += 1;
        remark(format_args!("error: {error}"));
    }

    /// Fails unless there was a `thing`, and every one was done.
    pub fn conclude(&self, thing: &str, source: &str) -> Result<()> {
        let ItemCount { done, skipped } = *self;
        ensure!(done + skipped > 0, "{source} holds no {thing}");
        ensure!(skipped == 0, "{skipped} of {} {thing}s got no answer", done + skipped);
        Ok(())
    }
}

/// A line on standard error. If that is closed, the results are still wanted.
pub(crate) fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}
