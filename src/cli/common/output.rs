//! Results on standard output. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// Whoever read standard output has closed it, as `head` does. The program then ends quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub(crate) struct ClosedPipe;

/// Prints text as it is, and flushes it.
pub(crate) fn print(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a value as one line of JSON.
pub(crate) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    say!("{}", serde_json::to_string(value)?)
}

/// Like `println!`, but returns a `Result`.
macro_rules! say {
    () => {
        $crate::cli::common::print("\n")
    };
    ($($format:tt)+) => {
        $crate::cli::common::print(format!($($format)+) + "\n")
    };
}

pub(crate) use say;
