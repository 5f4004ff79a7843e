//! Training data as users name it: files of self-play games, folders of them, or PGN.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use dualchess_core::record::pgn;
use dualchess_core::record::text::{Lines, TextError};
use dualchess_core::rules::Variant;
use rustc_hash::FxHashSet;

use crate::arena::played::was_decided_off_the_board;
use crate::data::{EXTENSION, Games, PlayedGame};
use crate::storage::input;

/// How a file of self-play games begins, whatever its name.
const SIGNATURE: &[u8] = b"dualchess journal";

/// Hands over every game, one at a time. A folder stands for all the self-play files in and under
/// it, or for its PGN files if it has none. A game that comes again, in whatever file or format, is left out.
/// If a variant is given, games of any other are skipped, and PGN without a `Variant` tag is of it.
pub(crate) fn for_each_game(
    paths: &[PathBuf],
    variant: Option<Variant>,
    take: impl FnMut(PlayedGame) -> Result<()>,
) -> Result<()> {
    for_each_game_opening(paths, variant, input::lines, take)
}

/// Like [`for_each_game`], with the caller's own way to open a PGN file.
pub(crate) fn for_each_game_opening(
    paths: &[PathBuf],
    variant: Option<Variant>,
    open: impl Fn(&Path) -> Result<Lines, TextError>,
    mut take: impl FnMut(PlayedGame) -> Result<()>,
) -> Result<()> {
    let (mut seen_files, mut seen_games) = (FxHashSet::default(), FxHashSet::default());
    let mut next_number = 0;
    for path in paths {
        for file in files_of(path)? {
            if !seen_files.insert(fs::canonicalize(&file).unwrap_or_else(|_| file.clone())) {
                continue;
            }
            let (known, mut games) = (seen_games.len(), 0);
            let mut take = |game: PlayedGame| {
                let is_wanted = variant.is_none_or(|wanted| wanted == *game.start.variant());
                games += usize::from(is_wanted);
                if is_wanted && seen_games.insert(game.fingerprint()) { take(game) } else { Ok(()) }
            };
            if is_selfplay(&file) {
                read_selfplay(&file, &mut take)?;
            } else {
                let games = pgn::Reader::new(open(&file)?, variant.unwrap_or_default());
                read_pgn(&file, games, &mut next_number, &mut take)?;
            }
            // Short games repeat by chance, so only what looks like a copy is worth a word.
            let repeats = games - (seen_games.len() - known);
            if repeats > 0 && 2 * repeats >= games {
                log::warn!("games of {} that repeat an earlier one are left out: {repeats}", file.display());
            }
        }
    }
    Ok(())
}

/// Every file that these paths may stand for, to keep outputs off them.
pub(crate) fn files(paths: &[PathBuf]) -> Vec<PathBuf> {
    // A folder that cannot be listed is reported when it is read.
    let under = |path: &PathBuf| if path.is_dir() { files_under(path).unwrap_or_default() } else { vec![path.clone()] };
    paths.iter().flat_map(under).collect()
}

/// The self-play and PGN files in and under a folder.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    collect(folder, &mut FxHashSet::default(), &mut files)
        .with_context(|| format!("cannot list {}", folder.display()))?;
    files.retain(|file| has_extension(file, EXTENSION) || has_extension(file, "pgn"));
    Ok(files)
}

fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = files_under(path)?;
    let extension = if files.iter().any(|file| has_extension(file, EXTENSION)) { EXTENSION } else { "pgn" };
    files.retain(|file| has_extension(file, extension));
    ensure!(!files.is_empty(), "{} holds no .{EXTENSION} or .pgn file; `selfplay --out` makes them", path.display());
    files.sort();
    Ok(files)
}

fn collect(folder: &Path, visited: &mut FxHashSet<PathBuf>, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    // Links may lead in a circle.
    if visited.insert(fs::canonicalize(folder)?) {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                path if path.is_dir() => collect(&path, visited, files)?,
                path => files.push(path),
            }
        }
    }
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn is_selfplay(path: &Path) -> bool {
    let mut head = [0; SIGNATURE.len()];
    // Looking into a pipe would use up its beginning.
    let has_head = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok();
    has_extension(path, EXTENSION) || (has_head && head == SIGNATURE)
}

fn read_selfplay(path: &Path, take: &mut impl FnMut(PlayedGame) -> Result<()>) -> Result<()> {
    let mut games = Games::open(path)?;
    games.try_for_each(|game| take(game?))?;
    if games.is_torn() {
        log::warn!("the last game of {} is cut short or damaged, and is left out", path.display());
    }
    Ok(())
}

fn read_pgn(
    path: &Path,
    games: pgn::Reader,
    next_number: &mut u64,
    take: &mut impl FnMut(PlayedGame) -> Result<()>,
) -> Result<()> {
    let (mut unfinished, mut forfeited, mut bad) = (0, 0, 0);
    let (first_number, mut games) = (*next_number, games.peekable());
    while let Some(record) = games.next() {
        *next_number += 1;
        match record {
            // A file without one readable game is the wrong file.
            Err(error) if games.peek().is_none() && bad + 1 == *next_number - first_number => return Err(error.into()),
            Err(error) => {
                log::warn!("{error}; the game is left out");
                bad += 1;
            }
            Ok(record) if record.result.is_some() && was_decided_off_the_board(&record) => forfeited += 1,
            Ok(record) => match PlayedGame::from_record(&record, *next_number - 1) {
                Some(game) => take(game)?,
                None => unfinished += 1,
            },
        }
    }
    for (count, which) in [(unfinished, "have no result"), (forfeited, "were lost on time or by a fault")] {
        if count > 0 {
            log::warn!("games of {} that {which} are left out: {count}", path.display());
        }
    }
    Ok(())
}
