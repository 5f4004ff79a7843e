//! The data folder: one file a game or an analysis, and the owner's token. Several servers may share it.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use dualchess_board::Storage;
use dualchess_board::secret::{is_hex, random_hex};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use crate::machine::System;
use crate::storage::atomic;

const TOKEN_BYTES: usize = 16;

pub(super) struct Store {
    pub games: Folder,
    pub analyses: Folder,
}

impl Store {
    pub fn open(chosen: Option<&Path>) -> Result<Store> {
        let root = chosen.map(PathBuf::from).or_else(usual_folder).context("there is no home folder; give --data")?;
        let games = Folder { path: root.join("games") };
        let made = games.create();
        made.with_context(|| format!("cannot keep games in {}; give another folder with --data", root.display()))?;
        Ok(Store { games, analyses: Folder { path: root.join("analyses") } })
    }

    /// The owner's secret. It outlasts a restart, so that open pages find their way back in.
    pub fn token(&self) -> Result<String> {
        let (_lock, path) = (self.games.lock(), self.games.path.join("token"));
        match fs::read_to_string(&path) {
            Ok(kept) if kept.trim().len() == 2 * TOKEN_BYTES && is_hex(kept.trim()) => Ok(kept.trim().into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let token = random_hex::<TOKEN_BYTES>(&System)?;
                atomic::write(&path, &token)?;
                Ok(token)
            }
            _ => bail!("cannot read a token from {}; move that file away, and a new one is made", path.display()),
        }
    }
}

/// JSON files of one kind, each named by its id.
pub(super) struct Folder {
    path: PathBuf,
}

impl Folder {
    fn file(&self, id: &str) -> PathBuf {
        self.path.join(format!("{id}.json"))
    }
}

impl Storage for Folder {
    fn create(&self) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        // Tokens and invitations are secrets.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.path)
    }

    fn lock(&self) -> Option<Box<dyn Any>> {
        let file = File::options().create(true).write(true).truncate(false).open(self.path.join(".lock")).ok()?;
        file.lock().ok()?;
        Some(Box::new(file))
    }

    fn place_of(&self, id: &str) -> String {
        self.file(id).display().to_string()
    }

    fn read(&self, id: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.file(id)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    fn write(&self, id: &str, text: &str) -> io::Result<()> {
        atomic::write(&self.file(id), text)
    }

    fn write_undated(&self, id: &str, text: &str) -> io::Result<()> {
        let date = fs::metadata(self.file(id)).and_then(|metadata| metadata.modified());
        self.write(id, text)?;
        let file = File::options().write(true).open(self.file(id));
        // The content is safe, and a wrong date is not worth a warning.
        file.and_then(|file| file.set_modified(date?)).ok();
        Ok(())
    }

    /// A discarded file has another ending.
    fn set_discarded(&self, id: &str, discarded: bool) -> io::Result<bool> {
        let (listed, hidden) = (self.file(id), self.file(id).with_extension("deleted"));
        let (from, to) = if discarded { (listed, hidden) } else { (hidden, listed) };
        match from.exists() {
            true if !discarded && to.exists() => Ok(false),
            true => fs::rename(from, to).map(|()| true),
            false => Ok(true),
        }
    }

    fn newest_first(&self) -> io::Result<Vec<(u64, String)>> {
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
}

fn usual_folder() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    // On Windows the "cache" is the local application data, and the "data" the roaming one.
    Some(if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() }.join("dualchess"))
}
