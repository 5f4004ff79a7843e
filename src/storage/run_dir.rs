//! The folder of a long run, which the same command resumes and any other command is refused.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use dualchess_core::record::text::Lines;
use dualchess_core::rules::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::journal::Journal;

use super::{atomic, input};

const VERSION: u32 = 1;
const MANIFEST: &str = "run.json";
const LOCK: &str = "run.lock";
const JOURNAL_EXTENSION: &str = "journal";

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    kind: String,
    settings: Value,
}

/// A run's folder, which no other process can open while this value lives. Errors name the path.
pub(crate) struct RunDir {
    path: PathBuf,
    /// The system releases the lock however the process ends.
    _lock: File,
}

impl RunDir {
    /// Creates or reopens the folder. `kind` names the subcommand, and `settings` holds all that
    /// decides the results: not the number of threads, nor a length that may be extended.
    pub(crate) fn open(path: &Path, kind: &str, settings: &impl Serialize) -> io::Result<RunDir> {
        fs::create_dir_all(path).map_err(|error| atomic::naming(path, &error))?;
        let run = RunDir { path: path.to_owned(), _lock: lock(path)? };
        // Through text, so that numbers compare as they will be read back.
        let settings = serde_json::from_str(&serde_json::to_string(settings)?)?;
        let wanted = Manifest { version: VERSION, kind: kind.to_owned(), settings };
        if run.file(MANIFEST).exists() {
            run.check(&wanted)?;
        } else if run.holds_a_journal()? {
            return Err(run.refusal(&format!("it has a journal but no {MANIFEST}")));
        } else {
            atomic::write(&run.file(MANIFEST), serde_json::to_string_pretty(&wanted)? + "\n")?;
        }
        Ok(run)
    }

    /// The path of a file in the folder.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Opens or creates `NAME.journal`, and hands each record that it holds to `replay`.
    pub(crate) fn journal(&self, name: &str, replay: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<Journal> {
        Journal::open(&self.file(&format!("{name}.{JOURNAL_EXTENSION}")), replay)
    }

    fn holds_a_journal(&self) -> io::Result<bool> {
        let mut files = fs::read_dir(&self.path)?.flatten();
        Ok(files.any(|file| file.path().extension().is_some_and(|extension| extension == JOURNAL_EXTENSION)))
    }

    fn check(&self, wanted: &Manifest) -> io::Result<()> {
        let stored = input::lines(&self.file(MANIFEST)).and_then(Lines::read_all).map_err(io::Error::other)?;
        let stored: Manifest = serde_json::from_str(&stored)
            .map_err(|error| self.refusal(&format!("its {MANIFEST} is not a manifest: {error}")))?;
        let difference = if stored.version != VERSION {
            Some(format!("its format is version {}, and this program's is {VERSION}", stored.version))
        } else if stored.kind != wanted.kind {
            Some(format!("it was made by '{}', not '{}'", excerpt(&stored.kind), wanted.kind))
        } else {
            first_difference("", &stored.settings, &wanted.settings)
        };
        difference.map_or(Ok(()), |difference| Err(self.refusal(&difference)))
    }

    fn refusal(&self, reason: &str) -> io::Error {
        let path = self.path.display();
        io::Error::other(format!("{path} holds a different run: {reason}; repeat its command, or give another folder"))
    }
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
        let open = |kind, seed: u64| RunDir::open(folder.path(), kind, &json!({"openings": {"seed": seed}}));
        let refusal = |kind, seed| open(kind, seed).err().unwrap().to_string();
        let first = open("match", 1).unwrap();
        assert!(refusal("match", 1).contains("is in use"));
        drop(first);
        assert!(refusal("match", 2).contains("openings.seed was 1 and is now 2"));
        assert!(refusal("selfplay", 1).contains("made by 'match'"));
        open("match", 1).unwrap();
    }
}
