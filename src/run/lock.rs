//! Keeps two processes from working on one folder or file.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

use crate::storage::runs::LOCK;
use crate::storage::{atomic, destination};

/// The system releases the lock however the process ends.
pub(crate) struct Lock {
    _file: Option<File>,
    /// A lock file that lies among the user's files, and so is removed afterwards.
    temporary: Option<PathBuf>,
}

impl Lock {
    pub(super) fn in_folder(folder: &Path) -> Result<Lock> {
        Ok(Lock { _file: Some(acquire(&folder.join(LOCK), folder)?), temporary: None })
    }

    /// For a file that is replaced again and again, and so cannot hold a lock itself. A device needs none.
    pub fn beside(file: &Path) -> Result<Lock> {
        if atomic::is_device(file) {
            return Ok(Lock { _file: None, temporary: None });
        }
        let path = atomic::with_suffix(&destination(file), &format!(".{LOCK}"));
        Ok(Lock { _file: Some(acquire(&path, file)?), temporary: Some(path) })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock file that stays does no harm.
        _ = self.temporary.as_ref().map(fs::remove_file);
    }
}

fn acquire(path: &Path, guarded: &Path) -> Result<File> {
    loop {
        let file = File::options().create(true).append(true).read(true).open(path);
        let file = file.map_err(|error| atomic::naming(guarded, &error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("{} is in use by a run that is still going", guarded.display()),
            // Some network file systems have no locks.
            Err(TryLockError::Error(error)) => {
                log::warn!("cannot lock {}: {error}", path.display());
                return Ok(file);
            }
        }
        // The last holder may have removed the file between our opening and our locking it.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            return Ok(file);
        }
    }
}
