//! Files that are replaced whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

/// A temporary file's name is these two, with random letters between them.
const PREFIX: &str = ".dualchess-";
const SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;

/// A file that takes its place only on [`AtomicFile::commit`]; dropped, it leaves no trace.
/// Its errors name the path.
pub(crate) struct AtomicFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// `None` for a device or a pipe, which must be written in place.
    temporary: Option<TempPath>,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> io::Result<AtomicFile> {
        AtomicFile::begin(path).map_err(|error| naming(path, &error))
    }

    fn begin(path: &Path) -> io::Result<AtomicFile> {
        check_writable(path)?;
        if is_device(path) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(AtomicFile { path: path.to_owned(), file, temporary: None });
        }
        // A link stays a link: its target is replaced.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        remove_stale_files(folder_of(&path));
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(SUFFIX);
        let (file, temporary) = builder.make_in(folder_of(&path), create_locked)?.into_parts();
        if let Ok(metadata) = fs::metadata(&path) {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(AtomicFile { path, file: BufWriter::new(file), temporary: Some(temporary) })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        let AtomicFile { path, file, temporary } = self;
        let finish = || {
            let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            let Some(temporary) = temporary else { return Ok(()) };
            file.sync_all()?;
            // The file stays open, and so locked, until it has its name.
            temporary.persist(&path).map_err(|failure| failure.error)?;
            sync_folder_of(&path)
        };
        finish().map_err(|error| naming(&path, &error))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| naming(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| naming(&self.path, &error))
    }
}

/// Replaces a file with these contents.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref())?;
    file.commit()
}

/// Renaming would replace a write-protected file as readily as any other.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() && metadata.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is write-protected"))
        }
        Ok(metadata) if metadata.is_file() => File::options().write(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Whether the path is anything but an ordinary file or the place for one, such as a pipe.
pub(crate) fn is_device(path: &Path) -> bool {
    fs::metadata(path).map_or_else(|_| is_windows_device(path), |metadata| !metadata.is_file())
}

/// The path of a file that goes with another: its whole name, and more.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Such as `NUL`, which has no metadata.
fn is_windows_device(path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_)) && path.file_name().is_none()
}

/// The lock shows that the file's writer is alive; the system releases it however that ends.
fn create_locked(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    // Where there are no locks, no file is taken for stale either.
    if file.lock().is_ok() && !path.exists() {
        // Another process removed it before it was locked. This error has another name tried.
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// Removes the temporary files that killed processes have left in a folder.
pub(crate) fn remove_stale_files(folder: &Path) {
    // Once for each folder, or writing many files into one would take quadratic time.
    static CLEANED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEANED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX));
        if letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::options().write(true).open(entry.path())
            && file.try_lock().is_ok()
            && let Err(error) = fs::remove_file(entry.path())
        {
            log::debug!("cannot remove {}: {error}", entry.path().display());
        }
    }
}

/// Makes a new name outlast a power cut.
pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    // Windows cannot open a folder so, and some file systems cannot sync one.
    match File::open(folder_of(path)).map_or(Ok(()), |folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        synced => synced,
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The same error, with the file that could not be written in its message.
pub(crate) fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_replaces_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        write(&path, "old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"abandoned").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        write(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_protected_file_stays() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut permissions = file.as_file().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        assert_eq!(write(file.path(), "new").unwrap_err().kind(), io::ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&file).unwrap(), b"");
    }

    #[test]
    fn a_write_removes_what_a_killed_writer_left_but_not_a_live_one_or_a_look_alike() {
        let folder = tempfile::tempdir().unwrap();
        let [stale, live, other] = [".dualchess-aB3xYz.tmp", ".dualchess-Live00.tmp", ".dualchess-my-notes.tmp"]
            .map(|name| folder.path().join(name));
        let _writer = create_locked(&live).unwrap();
        fs::write(&stale, "half").unwrap();
        fs::write(&other, "mine").unwrap();
        write(&folder.path().join("file"), "new").unwrap();
        assert_eq!([stale, live, other].map(|path| path.exists()), [false, true, true]);
    }
}
