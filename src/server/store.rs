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
/// The folders within the data folder.
const KINDS: [&str; 2] = ["games", "analyses"];

pub(super) struct Store {
    pub games: Folder,
    pub analyses: Folder,
}

impl Store {
    pub fn open(chosen: Option<&Path>) -> Result<Store> {
        let root = chosen.map(PathBuf::from).or_else(usual_folder).context("there is no home folder; give --data")?;
        let [games, analyses] = KINDS.map(|kind| Folder { path: root.join(kind) });
        let is_ours = |entry: fs::DirEntry| KINDS.iter().any(|kind| entry.file_name() == *kind);
        let prepare = || {
            games.create()?;
            if analyses.path.exists() {
                analyses.create()?;
            }
            // A folder that holds other things too is the user's to share, and nothing of ours lies open in it.
            if fs::read_dir(&root)?.flatten().all(is_ours) {
                make_private(&root).ok();
            }
            io::Result::Ok(())
        };
        let advice = || format!("cannot keep games in {}; give another folder with --data", root.display());
        prepare().with_context(advice)?;
        Ok(Store { games, analyses })
    }

    /// The owner's secret. It outlasts a restart, so that open pages find their way back in.
    pub fn token(&self) -> Result<String> {
        let (_lock, path) = (self.games.lock(), self.games.path.join("token"));
        match fs::read_to_string(&path) {
            Ok(kept) if kept.trim().len() == 2 * TOKEN_BYTES && is_hex(kept.trim()) => Ok(kept.trim().into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let token = random_hex::<TOKEN_BYTES>(&System)?;
                atomic::write(&path, &token)?;
                make_private(&path)?;
                Ok(token)
            }
            _ => bail!("cannot read a token from {}; move that file away, and a new one is made", path.display()),
        }
    }
}

/// JSON files of one kind, each named by its id.
pub(super) struct Folder {
    pub path: PathBuf,
}

impl Folder {
    fn file(&self, id: &str) -> PathBuf {
        self.path.join(format!("{id}.json"))
    }

    /// `ID.deleted` for the first time that an id is discarded, and then `ID.2.deleted` and so on.
    fn discarded_file(&self, id: &str, time: u64) -> PathBuf {
        self.path.join(if time == 1 { format!("{id}.deleted") } else { format!("{id}.{time}.deleted") })
    }

    /// The number of an id's latest discarded file; 0 if it has none.
    fn times_discarded(&self, id: &str) -> io::Result<u64> {
        let time = |entry: fs::DirEntry| match entry.file_name().to_str()?.strip_prefix(id)?.strip_suffix(".deleted")? {
            "" => Some(1),
            number => number.strip_prefix('.')?.parse::<u32>().ok().map(u64::from),
        };
        match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(0),
            entries => Ok(entries?.flatten().filter_map(time).max().unwrap_or(0)),
        }
    }
}

/// Takes away what other users may do with a file or a folder.
#[cfg(unix)]
fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    const FOR_OTHERS: u32 = 0o077;
    /// It marks a folder such as `/tmp`, which is meant for everybody.
    const STICKY: u32 = 0o1000;
    let mode = fs::metadata(path)?.permissions().mode();
    let made = match mode {
        _ if mode & FOR_OTHERS == 0 => Ok(()),
        _ if mode & STICKY != 0 => Err(io::Error::other("all users share it")),
        _ => fs::set_permissions(path, fs::Permissions::from_mode(mode & !FOR_OTHERS)),
    };
    made.map_err(|error| io::Error::new(error.kind(), format!("cannot make {} private: {error}", path.display())))
}

/// On Windows a user's application data is private already, and what is made in it inherits that.
#[cfg(not(unix))]
fn make_private(_path: &Path) -> io::Result<()> {
    Ok(())
}

impl Storage for Folder {
    fn create(&self) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.path)?;
        // It may have been there already, as after a copy.
        make_private(&self.path)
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

    fn set_discarded(&self, id: &str, discarded: bool) -> io::Result<bool> {
        let (listed, times) = (self.file(id), self.times_discarded(id)?);
        match (discarded, listed.exists()) {
            (true, true) => fs::rename(listed, self.discarded_file(id, times + 1))?,
            (false, true) if times > 0 => return Ok(false),
            (false, false) if times > 0 => fs::rename(self.discarded_file(id, times), listed)?,
            _ => {}
        }
        Ok(true)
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
