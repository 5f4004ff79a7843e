//! A file of self-play games.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dualchess_core::rules::Side;
use serde::Serialize;

use super::{PlayedGame, format};
use crate::run::journal::{Journal, Records};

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

/// What a file holds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Summary {
    pub games: u64,
    pub positions: u64,
    pub white_wins: u64,
    pub black_wins: u64,
    pub draws: u64,
    #[serde(skip)]
    pub last_number: Option<u64>,
}

impl Summary {
    fn add(&mut self, game: &PlayedGame) {
        self.games += 1;
        self.positions += game.sample_count() as u64;
        self.last_number = Some(game.number);
        *match game.winner {
            Some(Side::White) => &mut self.white_wins,
            Some(Side::Black) => &mut self.black_wins,
            None => &mut self.draws,
        } += 1;
    }
}

/// The writing end of a file whose games have rising numbers.
pub(crate) struct GameFile {
    journal: Journal,
    summary: Summary,
}

impl GameFile {
    /// Opens or creates the file, and has each game that it holds checked.
    pub fn open(path: &Path, mut check: impl FnMut(&PlayedGame) -> Result<()>) -> Result<GameFile> {
        let mut summary = Summary::default();
        let journal = Journal::open(path, |record| {
            let game = format::decode(record).map_err(io::Error::other)?;
            summary.add(&game);
            check(&game).map_err(io::Error::other)
        })?;
        Ok(GameFile { journal, summary })
    }

    pub fn summary(&self) -> Summary {
        self.summary
    }

    /// Skips a game that it has already, as it may of a unit that a kill cut short.
    pub fn add(&mut self, game: &PlayedGame) -> Result<()> {
        if Some(game.number) > self.summary.last_number {
            self.journal.append(&format::encode(game))?;
            self.summary.add(game);
        }
        Ok(())
    }
}
