//! Where a match's games are kept: a PGN file, and a folder from which the match resumes.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use dualchess_core::record::pgn::{Reader, Record};
use dualchess_core::record::text::Lines;
use dualchess_core::rules::Variant;
use rustc_hash::FxHashSet;

use crate::run::folder::{RunDir, RunKind};
use crate::run::journal::{Journal, Records};
use crate::storage::atomic::{self, AtomicFile};
use crate::storage::{Guard, input, is_same};

const JOURNAL: &str = "games";
const GAMES: &str = "games.pgn";
/// The `Event` tag of every game.
pub(super) const EVENT: &str = "dualchess match";

/// A PGN file to which whole games are added.
pub(super) struct PgnFile {
    path: PathBuf,
    file: File,
    /// Whether the file holds older text, whose last line may be unfinished.
    needs_a_break: bool,
}

impl PgnFile {
    fn open(path: &Path) -> io::Result<PgnFile> {
        let file =
            File::options().create(true).append(true).open(path).map_err(|error| atomic::naming(path, &error))?;
        Ok(PgnFile { path: path.to_owned(), needs_a_break: holds_text(path), file })
    }

    pub(super) fn append(&mut self, record: &Record) -> io::Result<()> {
        let text = format!("{}{record}", if std::mem::take(&mut self.needs_a_break) { "\n" } else { "" });
        let before = self.file.metadata();
        self.file.write_all(text.as_bytes()).map_err(|error| {
            // Half a game would spoil the file for its readers.
            let _ = before.and_then(|before| self.file.set_len(before.len()));
            atomic::naming(&self.path, &error)
        })
    }
}

fn holds_text(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

pub(super) struct Storage {
    run: Option<RunDir>,
    journal: Option<Journal>,
    pgn: Option<PathBuf>,
}

impl Storage {
    pub(super) fn open(
        out: Option<&Path>,
        pgn: Option<&Path>,
        mut guard: Guard,
        settings: impl FnOnce() -> serde_json::Value,
    ) -> Result<Storage> {
        let pgn = pgn.filter(|pgn| out.is_none_or(|folder| !is_same(pgn, &folder.join(GAMES))));
        if let Some((folder, copy)) = out.zip(pgn)
            && holds_text(copy)
            && !holds_only_games_of(copy, folder)?
        {
            bail!(
                "{} holds more than this match's games, and with --out it would be replaced; give another file",
                copy.display()
            );
        }
        pgn.map(|pgn| guard.output(pgn)).transpose()?;
        let run = out.map(|folder| RunDir::open(folder, RunKind::Match, &settings(), &mut guard)).transpose()?;
        let storage = Storage { run, journal: None, pgn: pgn.map(Path::to_owned) };
        if let Some((_, copy)) = storage.copying() {
            // A place that cannot be written should show before the match, not after it.
            drop(AtomicFile::create(copy)?);
        }
        Ok(storage)
    }

    /// With a folder, the user's PGN file is a copy of the folder's.
    fn copying(&self) -> Option<(PathBuf, &Path)> {
        Some((self.run.as_ref()?.file(GAMES), self.pgn.as_deref()?))
    }

    /// The file that counted games go to. A folder's is begun afresh, and its journal fills it again.
    pub(super) fn pgn_file(&self) -> io::Result<Option<PgnFile>> {
        let Some(run) = &self.run else { return self.pgn.as_deref().map(PgnFile::open).transpose() };
        // A damaged journal must be found while the PGN file still holds its games.
        run.journal(JOURNAL, |_| Ok(()))?;
        atomic::write(&run.replaceable(GAMES, &format!("[Event \"{EVENT}\"]"))?, "")?;
        PgnFile::open(&run.file(GAMES)).map(Some)
    }

    /// Hands over each game that earlier runs have played, with its fixture's id.
    pub(super) fn resume(&mut self, mut accept: impl FnMut(u64, Record) -> Result<()>) -> Result<()> {
        let Some(run) = &self.run else { return Ok(()) };
        let mut accepted = Ok(());
        self.journal = Some(run.journal(JOURNAL, |bytes| {
            if accepted.is_ok() {
                let (id, record) = decode(bytes).map_err(io::Error::other)?;
                accepted = accept(id, record);
            }
            Ok(())
        })?);
        accepted
    }

    /// A journal's record is the fixture's id, as a little-endian `u64`, and then the game's PGN.
    pub(super) fn keep(&mut self, id: u64, record: &Record) -> io::Result<()> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        journal.append(&[&id.to_le_bytes(), record.to_string().as_bytes()].concat())
    }

    pub(super) fn close(self) -> io::Result<()> {
        let Some((games, copy)) = self.copying() else { return Ok(()) };
        let mut file = AtomicFile::create(copy)?;
        io::copy(&mut File::open(games)?, &mut file)?;
        file.commit()
    }
}

/// Whether a file holds games, and the journal in this folder has them all.
fn holds_only_games_of(pgn: &Path, folder: &Path) -> Result<bool> {
    let (journal, checksum) =
        (folder.join(JOURNAL).with_extension("journal"), |game: Record| crc32fast::hash(game.to_string().as_bytes()));
    if !journal.is_file() {
        return Ok(false);
    }
    let known: FxHashSet<u32> =
        Records::open(&journal)?.map(|bytes| Ok(checksum(decode(&bytes?)?.1))).collect::<Result<_>>()?;
    let Ok(mut games) = input::games(pgn, Variant::default()).map(Iterator::peekable) else { return Ok(false) };
    Ok(games.peek().is_some() && games.all(|game| game.is_ok_and(|game| known.contains(&checksum(game)))))
}

pub(super) fn decode(bytes: &[u8]) -> Result<(u64, Record)> {
    let (id, text) = bytes.split_first_chunk().context("a record is too short")?;
    let mut games = Reader::new(Lines::from_text("a record", str::from_utf8(text)?), Variant::default());
    Ok((u64::from_le_bytes(*id), games.next().context("a record holds no game")??))
}
