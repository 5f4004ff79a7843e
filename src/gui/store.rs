//! The data folder: one file a game or an analysis, and the owner's token. Several servers may share it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::secret::random_hex;
use super::{analysis, game};
use crate::storage::atomic;

const TOKEN_BYTES: usize = 16;
const LONGEST_ID: usize = 64;

pub(super) struct Store {
    pub games: Folder,
    pub analyses: Folder,
}

impl Store {
    pub fn open(chosen: Option<&Path>) -> Result<Store> {
        let root = chosen.map(PathBuf::from).or_else(usual_folder).context("there is no home folder; give --data")?;
        let games = Folder { path: root.join("games"), version: game::VERSION };
        let made = games.create();
        made.with_context(|| format!("cannot keep games in {}; give another folder with --data", root.display()))?;
        Ok(Store { games, analyses: Folder { path: root.join("analyses"), version: analysis::VERSION } })
    }

    /// The owner's secret. It outlasts a restart, so that open pages find their way back in.
    pub fn token(&self) -> Result<String> {
        let (_lock, path) = (self.games.lock(), self.games.path.join("token"));
        match fs::read_to_string(&path) {
            Ok(kept) if kept.trim().len() == 2 * TOKEN_BYTES && is_hex(kept.trim()) => Ok(kept.trim().into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let token = random_hex::<TOKEN_BYTES>()?;
                atomic::write(&path, &token)?;
                Ok(token)
            }
            _ => bail!("cannot read a token from {}; move that file away, and a new one is made", path.display()),
        }
    }
}

/// JSON files of one format, each named by its id.
#[derive(Clone)]
pub(super) struct Folder {
    path: PathBuf,
    version: u32,
}

impl Folder {
    pub fn create(&self) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        // Tokens and invitations are secrets.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.path)
    }

    /// Keeps other writers waiting until it is dropped. `None` where the file system has no locks.
    pub fn lock(&self) -> Option<File> {
        let file = File::options().create(true).write(true).truncate(false).open(self.path.join(".lock")).ok()?;
        file.lock().ok().map(|()| file)
    }

    /// `None` if there is no such file.
    pub fn read<T: DeserializeOwned>(&self, id: &str) -> Result<Option<T>> {
        let Ok(path) = self.path(id) else { return Ok(None) };
        let read = || {
            let content: serde_json::Value = match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                bytes => serde_json::from_slice(&bytes?)?,
            };
            let (found, known) = (&content["version"], self.version);
            ensure!(*found == known, "it has version {found}, and this program reads {known}");
            Ok(Some(serde_json::from_value(content)?))
        };
        read().with_context(|| format!("Cannot read {}", path.display()))
    }

    /// The caller holds the lock, and has read what this replaces.
    pub fn write(&self, id: &str, content: &impl Serialize) -> Result<()> {
        Ok(atomic::write(&self.path(id)?, serde_json::to_string(content)? + "\n")?)
    }

    /// Like [`Folder::write`], but the file keeps its date, and so its place in the list.
    pub fn write_undated(&self, id: &str, content: &impl Serialize) -> Result<()> {
        let date = fs::metadata(self.path(id)?).and_then(|metadata| metadata.modified());
        self.write(id, content)?;
        let file = File::options().write(true).open(self.path(id)?);
        // The content is safe, and a wrong date is not worth a warning.
        file.and_then(|file| file.set_modified(date?)).ok();
        Ok(())
    }

    /// Takes a file off the list by giving it another ending, or brings it back. Nothing is erased.
    pub fn set_discarded(&self, id: &str, discarded: bool) -> Result<()> {
        let (listed, hidden) = (self.path(id)?, self.path(id)?.with_extension("deleted"));
        let (from, to) = if discarded { (listed, hidden) } else { (hidden, listed) };
        if from.exists() {
            ensure!(discarded || !to.exists(), "A newer one has taken its place.");
            fs::rename(&from, to).with_context(|| format!("Cannot move {}", from.display()))?;
        }
        Ok(())
    }

    /// Each file's date, in seconds since 1970, and its id.
    pub fn newest_first(&self) -> io::Result<Vec<(u64, String)>> {
        let dated = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            Some((
                entry.metadata().ok()?.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default(),
                id,
            ))
        };
        let mut files: Vec<_> = fs::read_dir(&self.path)?.flatten().filter_map(dated).collect();
        files.sort_by(|a, b| b.cmp(a));
        Ok(files.into_iter().map(|(date, id)| (date.as_secs(), id)).collect())
    }

    /// An id comes from the page, so nothing but hexadecimal digits may reach a path.
    fn path(&self, id: &str) -> Result<PathBuf> {
        ensure!((1..=LONGEST_ID).contains(&id.len()) && is_hex(id), "An id is a few hexadecimal digits.");
        Ok(self.path.join(format!("{id}.json")))
    }
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn usual_folder() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    // On Windows the "cache" is the local application data, and the "data" the roaming one.
    Some(if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() }.join("dualchess"))
}
