//! The program without a subcommand.

use std::io;
use std::process;

use anyhow::{Context, Result};
use dualchess_core::protocol::Session;

use super::common::{ClosedPipe, print};
use crate::machine::{Background, System};

/// Speaks the protocol on standard input and output.
pub(super) fn speak() -> Result<()> {
    // A client can restart an engine that has died, but would wait for ever on a dead search.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        process::exit(1);
    }));
    // A search may be the first to find the client gone, while the main thread waits for a command.
    let write = |lines: &str| match print(lines) {
        Ok(()) => {}
        Err(error) if error.is::<ClosedPipe>() => process::exit(0),
        Err(error) => {
            log::error!("{error:#}");
            process::exit(1);
        }
    };
    Session::new(&System, Background::new, write).serve(io::stdin()).context("cannot read standard input")
}
