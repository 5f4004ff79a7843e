//! A generation's self-play on disk: one file of strong games, and one of the cheap games that branch off them.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::data::{Family, decode};
use crate::run::journal::Journal;

pub(super) fn strong_file(place: &Path) -> PathBuf {
    place.join("strong.dcg")
}

pub(super) fn cheap_file(place: &Path) -> PathBuf {
    place.join("cheap.dcg")
}

pub(super) struct Store {
    strong: Shelf,
    cheap: Shelf,
}

/// A file whose games have rising numbers.
struct Shelf {
    journal: Journal,
    games: u64,
    last: Option<u64>,
}

impl Store {
    pub fn open(place: &Path) -> Result<Store> {
        Ok(Store { strong: Shelf::open(&strong_file(place))?, cheap: Shelf::open(&cheap_file(place))? })
    }

    /// A family's strong game is written last, so these are whole.
    pub fn families(&self) -> u64 {
        self.strong.games
    }

    pub fn games(&self) -> u64 {
        self.strong.games + self.cheap.games
    }

    /// Skips a game that it has, as it may of the family that a kill cut short.
    pub fn add(&mut self, record: &[u8]) -> Result<()> {
        let number = decode(record)?.number;
        let shelf = if number.is_multiple_of(Family::NUMBERS) { &mut self.strong } else { &mut self.cheap };
        if Some(number) > shelf.last {
            shelf.journal.append(record)?;
            (shelf.games, shelf.last) = (shelf.games + 1, Some(number));
        }
        Ok(())
    }
}

impl Shelf {
    fn open(path: &Path) -> Result<Shelf> {
        let (mut games, mut last) = (0, None);
        let journal = Journal::open(path, |record| {
            (games, last) = (games + 1, Some(decode(record).map_err(io::Error::other)?.number));
            Ok(())
        })?;
        Ok(Shelf { journal, games, last })
    }
}
