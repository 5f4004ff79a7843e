//! The folder of a long run, which the same command resumes and any other command is refused.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use dualchess_core::engine::Profile;
use dualchess_core::record::text::Lines;
use dualchess_core::rules::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::journal::Journal;
use crate::storage::Guard;

use crate::storage::{atomic, input};

const VERSION: u32 = 1;
const MANIFEST: &str = "run.json";
const LOCK: &str = "run.lock";
const JOURNAL_EXTENSION: &str = "journal";

/// The subcommands that keep a run in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunKind {
    Match,
    Selfplay,
    Spsa,
    Auto,
    Engine,
}

impl RunKind {
    const ALL: [RunKind; 5] = [RunKind::Match, RunKind::Selfplay, RunKind::Spsa, RunKind::Auto, RunKind::Engine];

    /// As the manifest spells it.
    fn name(self) -> &'static str {
        ["match", "selfplay", "tune spsa", "tune auto", "tune engine"][self as usize]
    }

    /// The files that it writes, beside the manifest and the lock.
    fn files(self) -> &'static [&'static str] {
        match self {
            RunKind::Match => &["games.journal", "games.pgn"],
            RunKind::Selfplay => &["games.dcg", "games.pgn"],
            RunKind::Spsa => &["steps.journal", "coefficients.toml", "progress.svg"],
            RunKind::Auto => &["progress.journal", "coefficients.toml", "progress.svg"],
            RunKind::Engine => {
                &["progress.journal", "progress.svg", Profile::COEFFICIENTS, Profile::NETWORK, Profile::CHANCES]
            }
        }
    }
}

/// The name of the kind of run whose folder holds this file, if it is one that the run writes.
pub(crate) fn owner_of(file: &Path) -> Option<&'static str> {
    let (name, manifest) = (file.file_name()?.to_str()?, Manifest::read(atomic::folder_of(file)).ok()?);
    let kind = RunKind::ALL.into_iter().find(|kind| kind.name() == manifest.kind)?;
    [MANIFEST, LOCK].iter().chain(kind.files()).any(|own| *own == name).then(|| kind.name())
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    kind: String,
    settings: Value,
}

impl Manifest {
    fn read(folder: &Path) -> io::Result<Manifest> {
        let path = folder.join(MANIFEST);
        // Reading a pipe might never end.
        let stored = if path.is_file() {
            input::own_lines(&path).and_then(Lines::read_all).map_err(io::Error::other)?
        } else {
            String::new()
        };
        serde_json::from_str(&stored)
            .map_err(|error| refusal(folder, &format!("its {MANIFEST} is not a manifest: {error}")))
    }
}

/// A run's folder, which no other process can open while this value lives. Errors name the path.
pub(crate) struct RunDir {
    path: PathBuf,
    /// The system releases the lock however the process ends.
    _lock: File,
}

impl RunDir {
    /// Creates or reopens the folder. `settings` holds all that decides the results: not the number
    /// of threads, nor a length that may be extended. The run's files are claimed in `guard`, and a
    /// new run is refused if any of them exists.
    pub(crate) fn open(path: &Path, kind: RunKind, settings: &impl Serialize, guard: &mut Guard) -> io::Result<RunDir> {
        let files = || kind.files().iter().map(|name| path.join(name));
        files().chain([path.join(MANIFEST), path.join(LOCK)]).try_for_each(|file| guard.run_output(&file))?;
        // The file is looked for first, since a run that is just beginning writes its manifest before it.
        if let Some(file) = files().find(|file| file.symlink_metadata().is_ok())
            && !RunDir::exists(path)
        {
            return Err(RunDir::foreign(&file));
        }
        fs::create_dir_all(path).map_err(|error| atomic::naming(path, &error))?;
        let run = RunDir { path: path.to_owned(), _lock: lock(path)? };
        // Through text, so that numbers compare as they will be read back.
        let settings = serde_json::from_str(&serde_json::to_string(settings)?)?;
        let wanted = Manifest { version: VERSION, kind: kind.name().to_owned(), settings };
        if RunDir::exists(path) {
            run.check(&wanted)?;
            atomic::remove_stale_files(path);
        } else {
            atomic::write(&run.file(MANIFEST), serde_json::to_string_pretty(&wanted)? + "\n")?;
            atomic::sync_folder_of(path).map_err(|error| atomic::naming(path, &error))?;
        }
        Ok(run)
    }

    /// Whether the folder holds a run.
    pub(crate) fn exists(path: &Path) -> bool {
        path.join(MANIFEST).symlink_metadata().is_ok()
    }

    /// The settings of the run in a folder, if it has one.
    pub(crate) fn settings(path: &Path) -> Option<Value> {
        Some(Manifest::read(path).ok()?.settings)
    }

    /// The error for a file that has the name of one of a run's, but is somebody else's.
    pub(crate) fn foreign(file: &Path) -> io::Error {
        let file = file.display();
        io::Error::other(format!("{file} is not of this run, and would be replaced; move it, or give another folder"))
    }

    /// The path of a file that the run is about to replace. It is an error if the file holds
    /// something that does not begin as the run's own would.
    pub(crate) fn replaceable(&self, name: &str, beginning: &str) -> io::Result<PathBuf> {
        let (path, mut head) = (self.file(name), Vec::new());
        if path.is_file() {
            File::open(&path)?.take(beginning.len() as u64).read_to_end(&mut head)?;
        }
        if beginning.as_bytes().starts_with(&head) { Ok(path) } else { Err(RunDir::foreign(&path)) }
    }

    /// The path of a file in the folder.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Opens or creates `NAME.journal`, and hands each record that it holds to `replay`.
    pub(crate) fn journal(&self, name: &str, replay: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<Journal> {
        Journal::open(&self.file(&format!("{name}.{JOURNAL_EXTENSION}")), replay)
    }

    fn check(&self, wanted: &Manifest) -> io::Result<()> {
        let stored = Manifest::read(&self.path)?;
        let difference = if stored.version != VERSION {
            Some(format!("its format is version {}, and this program's is {VERSION}", stored.version))
        } else if stored.kind != wanted.kind {
            Some(format!("it was made by '{}', not '{}'", excerpt(&stored.kind), wanted.kind))
        } else {
            first_difference("", &stored.settings, &wanted.settings)
        };
        difference.map_or(Ok(()), |difference| Err(refusal(&self.path, &difference)))
    }
}

fn refusal(folder: &Path, reason: &str) -> io::Error {
    let folder = folder.display();
    io::Error::other(format!("{folder} holds a different run: {reason}; repeat its command, or give another folder"))
}

fn lock(folder: &Path) -> io::Result<File> {
    let path = folder.join(LOCK);
    let file = File::options().create(true).append(true).read(true).open(&path);
    let file = file.map_err(|error| atomic::naming(&path, &error))?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            return Err(io::Error::other(format!("{} is in use by a run that is still going", folder.display())));
        }
        // Some network file systems have no locks.
        Err(TryLockError::Error(error)) => log::warn!("cannot lock {}: {error}", path.display()),
    }
    Ok(file)
}

fn first_difference(name: &str, stored: &Value, wanted: &Value) -> Option<String> {
    let inner = |key: &dyn std::fmt::Display| if name.is_empty() { key.to_string() } else { format!("{name}.{key}") };
    match (stored, wanted) {
        _ if stored == wanted => None,
        (Value::Object(old), Value::Object(new)) => {
            old.keys().chain(new.keys()).find_map(|key| first_difference(&inner(key), &stored[key], &wanted[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| first_difference(&inner(&(index + 1)), &old[index], &new[index]))
        }
        _ => Some(format!("{name} was {} and is now {}", excerpt(&stored.to_string()), excerpt(&wanted.to_string()))),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_same_run_reopens_a_folder_and_only_one_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let open = |kind, seed: u64| {
            RunDir::open(folder.path(), kind, &json!({"openings": {"seed": seed}}), &mut Guard::default())
        };
        let refusal = |kind, seed| open(kind, seed).err().unwrap().to_string();
        let first = open(RunKind::Match, 1).unwrap();
        assert!(refusal(RunKind::Match, 1).contains("is in use"));
        drop(first);
        assert!(refusal(RunKind::Match, 2).contains("openings.seed was 1 and is now 2"));
        assert!(refusal(RunKind::Selfplay, 1).contains("made by 'match'"));
        open(RunKind::Match, 1).unwrap();
    }
}
