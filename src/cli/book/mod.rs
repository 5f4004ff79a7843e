//! `book`: build an opening book, and read it.

mod build;
mod show;

use std::path::Path;

use anyhow::Result;
use dualchess_core::book::Book;

pub(super) use self::show::Table;
use crate::storage::input;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Build(build::Arguments),
    Show(show::Arguments),
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Build(arguments) => arguments.run(),
            Command::Show(arguments) => arguments.run(),
        }
    }
}

/// The path `default` is the built-in book.
fn open(path: &Path) -> Result<Book> {
    if path == Path::new("default") && !path.exists() {
        return Ok(Book::clone(Book::shipped()));
    }
    Ok(Book::read(input::lines(path)?)?)
}
