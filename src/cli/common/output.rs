//! Results on standard output. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

/// Whoever read standard output has closed it, as `head` does. The program then ends quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub(crate) struct ClosedPipe;

/// What a failure to print does to the running command.
enum OnFailure {
    End,
    /// The command goes on, and the first failure waits here.
    Defer(Option<anyhow::Error>),
}

static ON_FAILURE: Mutex<OnFailure> = Mutex::new(OnFailure::End);

/// Runs a command that has files to write, so that losing standard output does not end it. From then
/// on it prints nothing, and the failure is its result if it has no other.
pub(crate) fn outliving_stdout(command: impl FnOnce() -> Result<()>) -> Result<()> {
    let replace = |new| std::mem::replace(&mut *ON_FAILURE.lock().unwrap_or_else(PoisonError::into_inner), new);
    replace(OnFailure::Defer(None));
    command()?;
    if let OnFailure::Defer(Some(error)) = replace(OnFailure::End) { Err(error) } else { Ok(()) }
}

/// Prints text as it is, and flushes it.
pub(crate) fn print(text: impl Display) -> Result<()> {
    let text = text.to_string();
    match &mut *ON_FAILURE.lock().unwrap_or_else(PoisonError::into_inner) {
        OnFailure::End => return write(&text),
        OnFailure::Defer(failure @ None) => *failure = write(&text).err(),
        OnFailure::Defer(Some(_)) => {}
    }
    Ok(())
}

fn write(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => ClosedPipe.into(),
        _ => anyhow::Error::new(error).context("cannot write to standard output"),
    })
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
