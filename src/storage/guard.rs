//! Keeps a command's outputs off its inputs, off one another, and off the files of a run.

use std::io;
use std::path::{Path, PathBuf};

use dualchess_core::engine::Profile;
use same_file::Handle;

use super::{atomic, runs};

/// The files that a command reads, and those that it has said it will write. A command names all
/// its inputs, and then each output, before it does any work.
#[derive(Default)]
pub(crate) struct Guard {
    inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
}

impl Guard {
    /// `-` stands for standard input. A word that names no file does no harm.
    pub(crate) fn reading(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Guard {
        Guard::default().and(inputs)
    }

    /// More inputs. A folder stands for the tablebase or the profile in it.
    pub(crate) fn and(mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Guard {
        self.inputs.extend(inputs.into_iter().map(|path| path.as_ref().to_owned()));
        self
    }

    /// Claims a file that will be replaced or added to. Devices and pipes are always allowed.
    pub(crate) fn output(&mut self, path: &Path) -> io::Result<()> {
        Guard::check_unowned(path)?;
        atomic::check_writable(path).map_err(|error| atomic::naming(path, &error))?;
        self.run_output(path)
    }

    /// Fails if a run writes this file or folder, or one that holds it.
    pub(crate) fn check_unowned(path: &Path) -> io::Result<()> {
        match runs::owner_of(&destination(path)).or_else(|| runs::owner_of(&with_real_folder(path))) {
            Some(kind) => Err(refusal(path, &format!("it belongs to the '{}' run in its folder", kind.name()))),
            None => Ok(()),
        }
    }

    /// Claims one of the files of this command's own run.
    pub(crate) fn run_output(&mut self, path: &Path) -> io::Result<()> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(());
        }
        if let Some(input) = handle(path).and_then(|output| self.input_that_is(&output)) {
            return Err(refusal(path, &format!("{input} is an input, and would be overwritten")));
        }
        if let Some(other) = self.outputs.iter().find(|other| is_same(other, path)) {
            return Err(refusal(path, &format!("it is also written as {}", other.display())));
        }
        self.outputs.push(path.to_owned());
        Ok(())
    }

    /// Fails if standard output is one of the inputs, as after `>> input`.
    pub(crate) fn standard_output(&self) -> io::Result<()> {
        let output = Handle::stdout().ok().filter(|output| output.as_file().metadata().is_ok_and(|m| m.is_file()));
        match output.and_then(|output| self.input_that_is(&output)) {
            Some(input) => Err(io::Error::other(format!("{input} is both an input and standard output"))),
            None => Ok(()),
        }
    }

    /// The name of the input that is this file.
    fn input_that_is(&self, file: &Handle) -> Option<String> {
        let is_it = |path: &PathBuf| handle(path).as_ref() == Some(file);
        self.inputs.iter().find_map(|input| {
            if input == Path::new("-") && Handle::stdin().is_ok_and(|stdin| stdin == *file) {
                return Some("standard input".into());
            }
            let inside = input.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
            let inside = inside.filter(|path| path.extension().is_some_and(|extension| extension == "dtb"));
            let profile = Profile::FILES.map(|name| input.join(name));
            let mut files = std::iter::once(input.clone()).chain(inside).chain(profile);
            files.find(is_it).map(|path| path.display().to_string())
        })
    }
}

/// Whether two paths lead to one file, or will once it exists.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    destination(a) == destination(b) || handle(a).is_some_and(|a| handle(b) == Some(a))
}

/// Only an ordinary file is opened, since opening a pipe may block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The absolute path with links followed, as far as it exists.
pub(crate) fn destination(path: &Path) -> PathBuf {
    /// Links may lead in a circle.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(atomic::folder_of(link).join(link.read_link().ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(&target).unwrap_or(target).components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    resolved
}

/// The path with links followed in all but its last part.
fn with_real_folder(path: &Path) -> PathBuf {
    destination(atomic::folder_of(path)).join(path.file_name().unwrap_or_default())
}

fn refusal(path: &Path, reason: &str) -> io::Error {
    io::Error::other(format!("cannot write {}: {reason}", path.display()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_input_is_found_by_any_path_or_link() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("sub")).unwrap();
        fs::write(path("input"), "data").unwrap();
        fs::write(path("copy"), "data").unwrap();
        fs::hard_link(path("input"), path("hard")).unwrap();
        let mut aliases = vec!["input", "sub/../input", "hard"];
        #[cfg(unix)]
        for (target, link, alias) in [("input", "soft", "soft"), (".", "here", "here/input")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
            aliases.push(alias);
        }
        for (a, b) in aliases.iter().flat_map(|a| aliases.iter().map(move |b| (a, b))) {
            let refusal = Guard::reading([path(a)]).output(&path(b)).unwrap_err();
            assert!(refusal.to_string().contains("is an input"), "{a}, {b}: {refusal}");
        }
        fs::write(path("mass-2.dtb"), "table").unwrap();
        assert!(Guard::reading([folder.path()]).output(&path("mass-2.dtb")).is_err());
        Guard::reading([path("input"), path("absent"), path("")]).output(&path("copy")).unwrap();
    }

    #[test]
    fn two_outputs_cannot_be_one_file_even_before_it_exists() {
        let folder = tempfile::tempdir().unwrap();
        let mut guard = Guard::default();
        guard.output(&folder.path().join("run/out")).unwrap();
        guard.output(&folder.path().join("out")).unwrap();
        assert!(guard.output(&folder.path().join("run/../run/./out")).is_err());
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("out", folder.path().join("link")).unwrap();
            assert!(guard.output(&folder.path().join("link")).is_err());
            [0, 1].iter().for_each(|_| guard.output(Path::new("/dev/null")).unwrap());
        }
    }
}
