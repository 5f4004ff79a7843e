//! Where a match's games are kept: a PGN file, and a folder from which the match resumes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use dualchess_core::record::pgn::{Reader, Record};
use dualchess_core::rules::Variant;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::manifest::are_the_same;
use super::unit::Pgn;
use crate::run::journal::{Journal, Records};
use crate::run::{Manifest, Run, holds_data};
use crate::storage::atomic::{self, AtomicFile};
use crate::storage::{Guard, input, is_same};

const JOURNAL: &str = "games.journal";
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
    fn open(path: &Path) -> Result<PgnFile> {
        if holds_data(path) {
            check_encoding(path).with_context(|| format!("cannot add games to {}", path.display()))?;
        }
        let file =
            File::options().create(true).append(true).open(path).map_err(|error| atomic::naming(path, &error))?;
        Ok(PgnFile { path: path.to_owned(), needs_a_break: holds_data(path), file })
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

/// Games are written in UTF-8, and no reader could take a file that changes its encoding half-way.
fn check_encoding(path: &Path) -> Result<()> {
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        let line = line?;
        ensure!(
            str::from_utf8(&line).is_ok() && !line.contains(&0),
            "it is not UTF-8; convert it, or give another file"
        );
    }
    Ok(())
}

pub(super) struct Storage {
    run: Option<Run>,
    journal: Option<Journal>,
    /// The ids of the games in the journal.
    kept: FxHashSet<u64>,
    pgn: Option<PathBuf>,
}

impl Storage {
    pub(super) fn open(
        out: Option<&Path>,
        pgn: Option<&Path>,
        mut guard: Guard,
        manifest: impl FnOnce() -> Result<Manifest>,
    ) -> Result<Storage> {
        let pgn = pgn.filter(|pgn| out.is_none_or(|folder| !is_same(pgn, &folder.join(GAMES))));
        if let Some((folder, copy)) = out.zip(pgn)
            && holds_data(copy)
            && !holds_only_games_of(copy, folder)?
        {
            bail!(
                "{} holds more than this match's games, and with --out it would be replaced; give another file",
                copy.display()
            );
        }
        pgn.map(|pgn| guard.output(pgn)).transpose()?;
        let run = out.map(|folder| Run::open(folder, manifest()?, None, &mut guard)).transpose()?;
        let storage = Storage { run, journal: None, kept: FxHashSet::default(), pgn: pgn.map(Path::to_owned) };
        if let Some((_, copy)) = storage.copying() {
            // A place that cannot be written should show before the match, not after it.
            drop(AtomicFile::create(copy)?);
        }
        Ok(storage)
    }

    pub(super) fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// Refuses to add games if other programs have played those that the folder holds.
    pub(super) fn go_on_with(&mut self, programs: impl FnOnce() -> Value) -> Result<()> {
        let Some(run) = &self.run else { return Ok(()) };
        let (programs, games) = (programs(), run.file(GAMES));
        ensure!(
            run.last_build().is_none_or(|stored| are_the_same(stored, &programs)),
            "this match was begun by another build of an engine, and two builds' games must not share one Elo; \
             `dualchess stats {}` reports the {} games that it has, and another --out begins a new match",
            games.display(),
            self.kept.len()
        );
        self.record_programs(programs)
    }

    /// Only the first that play are recorded, since no others may follow them.
    pub(super) fn record_programs(&mut self, programs: Value) -> Result<()> {
        let run = self.run.as_mut().filter(|run| run.last_build().is_none());
        run.map_or(Ok(()), |run| run.record_build(programs, "the start".into()))
    }

    /// With a folder, the user's PGN file is a copy of the folder's.
    fn copying(&self) -> Option<(PathBuf, &Path)> {
        Some((self.run.as_ref()?.file(GAMES), self.pgn.as_deref()?))
    }

    /// The file that counted games go to. A folder's is begun afresh, and its journal fills it again.
    pub(super) fn pgn_file(&self) -> Result<Option<PgnFile>> {
        let Some(run) = &self.run else { return self.pgn.as_deref().map(PgnFile::open).transpose() };
        // A damaged journal must be found while the PGN file still holds its games.
        Journal::open(&run.file(JOURNAL), |_| Ok(()))?;
        atomic::write(&run.replaceable(GAMES, &format!("[Event \"{EVENT}\"]"))?, "")?;
        PgnFile::open(&run.file(GAMES)).map(Some)
    }

    /// Hands over each game that earlier runs have played, with its fixture's id.
    pub(super) fn resume(&mut self, mut accept: impl FnMut(u64, Record) -> Result<()>) -> Result<()> {
        let Some(run) = &self.run else { return Ok(()) };
        let mut accepted = Ok(());
        self.journal = Some(Journal::open(&run.file(JOURNAL), |bytes| {
            if accepted.is_ok() {
                let (id, record) = decode(bytes).map_err(io::Error::other)?;
                self.kept.insert(id);
                accepted = accept(id, record);
            }
            Ok(())
        })?);
        accepted
    }

    /// A journal's record is the fixture's id, as a little-endian `u64`, and then the game's PGN.
    pub(super) fn keep(&mut self, id: u64, record: &Record) -> Result<()> {
        if let Some(journal) = self.journal.as_mut().filter(|_| !self.kept.contains(&id)) {
            journal.append(&[&id.to_le_bytes(), record.to_string().as_bytes()].concat())?;
            self.kept.insert(id);
        }
        Ok(())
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
    let (journal, checksum) = (folder.join(JOURNAL), |game: Record| crc32fast::hash(game.to_string().as_bytes()));
    if !journal.is_file() {
        return Ok(false);
    }
    let known: FxHashSet<u32> =
        Records::open(&journal)?.map(|bytes| Ok(checksum(decode(&bytes?)?.1))).collect::<Result<_>>()?;
    let Ok(mut games) = input::own_lines(pgn).map(|lines| Reader::new(lines, Variant::default()).peekable()) else {
        return Ok(false);
    };
    Ok(games.peek().is_some() && games.all(|game| game.is_ok_and(|game| known.contains(&checksum(game)))))
}

pub(super) fn decode(bytes: &[u8]) -> Result<(u64, Record)> {
    let (id, text) = bytes.split_first_chunk().context("a record is too short")?;
    Ok((u64::from_le_bytes(*id), Pgn::parse(str::from_utf8(text)?)?.0))
}
