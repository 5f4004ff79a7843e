//! Files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let file = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(AtomicFile { path: path.to_owned(), file, temporary: None });
        }
        // A link stays a link: its target is replaced.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let mut builder = tempfile::Builder::new();
        builder.prefix(".dualchess-").suffix(".tmp");
        let (file, temporary) = builder.make_in(folder_of(&path), |path| File::create_new(path))?.into_parts();
        if let Some(metadata) = existing {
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
            drop(file);
            temporary.persist(&path).map_err(|failure| failure.error)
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

fn folder_of(path: &Path) -> &Path {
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
}
