//! Reading a file of self-play games.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{PlayedGame, format};
use crate::run::journal::Records;

/// What the names of such files end with.
pub(crate) const EXTENSION: &str = "dcg";

/// The games of a file, one at a time. Errors name the file and the place.
pub(crate) struct Games {
    path: PathBuf,
    records: Records,
    count: u64,
}

impl Games {
    pub fn open(path: &Path) -> Result<Games> {
        Ok(Games { path: path.to_owned(), records: Records::open(path)?, count: 0 })
    }

    /// After the last game: whether the file ends in the middle of another.
    pub fn is_torn(&self) -> bool {
        self.records.is_torn()
    }
}

impl Iterator for Games {
    type Item = Result<PlayedGame>;

    fn next(&mut self) -> Option<Result<PlayedGame>> {
        let record = self.records.next()?;
        self.count += 1;
        let place = || format!("cannot read game {} of {}", self.count, self.path.display());
        Some(record.map_err(anyhow::Error::from).and_then(|record| format::decode(&record).with_context(place)))
    }
}
