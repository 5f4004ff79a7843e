//! A run: work that the same command resumes, and that any other command is refused.
//!
//! It has a lock, a manifest, journals, and its own copy of the profile that it plays with.

mod build;
pub(crate) mod journal;
mod lock;
mod manifest;
mod upgrade;

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
pub(crate) use build::this_build;
use dualchess_core::engine::Profile;
pub(crate) use lock::Lock;
pub(crate) use manifest::{Manifest, Start, options_in_effect};
use serde_json::Value;

use crate::machine::System;
use crate::storage::runs::{LOCK, MANIFEST, RunKind};
use crate::storage::{Guard, atomic};

/// No other process can open the run while this value lives.
pub(crate) struct Run {
    kind: RunKind,
    /// Its folder, or the one file that it grows.
    path: PathBuf,
    manifest_path: PathBuf,
    manifest: Manifest,
    _lock: Lock,
}

impl Run {
    /// Creates or reopens the run in a folder. Its files are claimed in `guard`, and a new run is refused if any of
    /// them exists. `profile` is what the command would play with; a run that has begun keeps its own copy.
    pub fn open(path: &Path, wanted: Manifest, profile: Option<&Profile>, guard: &mut Guard) -> Result<Run> {
        let (kind, manifest_path) = (wanted.kind(), path.join(MANIFEST));
        Guard::check_unowned(path)?;
        kind.files().iter().chain(&[MANIFEST, LOCK]).try_for_each(|name| guard.run_output(&path.join(name)))?;
        // The files are looked for first, since a run that is just beginning writes its manifest before them.
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        if let Some(entry) = entries.find(|entry| kind.owns(&entry.file_name().to_string_lossy()))
            && !exists(&manifest_path)
        {
            return Err(foreign(&entry.path()));
        }
        fs::create_dir_all(path).map_err(|error| atomic::naming(path, &error))?;
        let lock = Lock::in_folder(path)?;
        let mut run = Run { kind, path: path.to_owned(), manifest_path, manifest: wanted, _lock: lock };
        let is_of_version_1 = exists(&run.manifest_path) && run.resume()?;
        if !exists(&run.manifest_path) {
            run.save()?;
            atomic::sync_folder_of(path).map_err(|error| atomic::naming(path, &error))?;
        }
        atomic::remove_stale_files(path);
        if let Some((profile, start)) = profile.zip(run.manifest.start.as_ref()) {
            let own = Profile { coefficients: start.coefficients_over(&profile.coefficients), ..profile.clone() };
            if !Profile::is_in(&System, &run.profile()) {
                own.write(&System, &run.profile())?;
            }
            if is_of_version_1 {
                upgrade::folder(path, kind, &own)?;
                run.save()?;
            }
        }
        Ok(run)
    }

    /// The run that grows one file, with its manifest beside that as `FILE.run.json`.
    pub fn beside(file: &Path, wanted: Manifest, guard: &mut Guard) -> Result<Run> {
        let (kind, manifest_path) = (wanted.kind(), Run::manifest_beside(file));
        guard.output(&manifest_path)?;
        let mut run = Run { kind, path: file.to_owned(), manifest_path, manifest: wanted, _lock: Lock::beside(file)? };
        match (holds_data(file), exists(&run.manifest_path)) {
            (true, true) => _ = run.resume()?,
            (true, false) => run.manifest.add_build(upgrade::UNKNOWN_BUILD.into(), "the start".into()),
            // The file has been removed, to begin again.
            (false, true) => {
                Manifest::read(&run.manifest_path, &run.manifest).map_err(|_| foreign(&run.manifest_path))?;
                run.save()?;
            }
            (false, false) => {}
        }
        Ok(run)
    }

    fn manifest_beside(file: &Path) -> PathBuf {
        atomic::with_suffix(file, &format!(".{MANIFEST}"))
    }

    /// The settings of the run in a folder, if it has one.
    pub fn stored_settings(path: &Path) -> Option<Value> {
        Some(crate::storage::runs::read_manifest(&path.join(MANIFEST)).ok()?["settings"].take())
    }

    /// Takes the stored manifest if it is of the same run. Returns whether it was of version 1.
    fn resume(&mut self) -> Result<bool> {
        let refusal = |cause: String| {
            let place = if self.kind == RunKind::Book { "file" } else { "folder" };
            anyhow!(
                "{} holds a different run: {cause}; repeat its command, or give another {place}",
                self.path.display()
            )
        };
        let (stored, is_of_version_1) =
            Manifest::read(&self.manifest_path, &self.manifest).map_err(|error| refusal(format!("{error:#}")))?;
        if let Some(difference) = stored.difference(&self.manifest) {
            return Err(refusal(difference));
        }
        self.manifest = stored;
        Ok(is_of_version_1)
    }

    /// Checks that a journal, or the folder that holds it, is a part of this run: of the same settings, but for those
    /// that are `free`. Returns the journal's path and the builds that played it.
    pub fn check_part(&self, part: &Path, free: &[&str]) -> Result<(PathBuf, Vec<Value>)> {
        let journal = if part.is_dir() { part.join(self.kind.files()[0]) } else { part.to_owned() };
        let check = || {
            File::open(&journal)?;
            let path = atomic::folder_of(&journal).join(MANIFEST);
            ensure!(exists(&path), "only its {MANIFEST} tells how it was played; copy the part's whole folder");
            let (mut manifest, is_of_version_1) = Manifest::read(&path, &self.manifest)?;
            free.iter().for_each(|key| manifest.adopt(key, &self.manifest));
            let edit = || upgrade::edited_coefficient(&path, self.start().filter(|_| is_of_version_1)?);
            match manifest.difference(&self.manifest).or_else(edit) {
                Some(difference) => bail!("it is of a different run: {difference}"),
                None => Ok(manifest.builds().cloned().collect()),
            }
        };
        let builds = check().with_context(|| format!("cannot absorb {}", part.display()))?;
        Ok((journal, builds))
    }

    /// The build that played the run's latest games.
    pub fn last_build(&self) -> Option<&Value> {
        self.manifest.builds().last()
    }

    /// Records the build that plays `from` here on, and warns if another has played so far.
    pub fn record_build(&mut self, build: impl Into<Value>, from: String) -> Result<()> {
        let build = build.into();
        match self.last_build() {
            Some(last) if *last == build => return Ok(()),
            Some(last) => log::warn!(
                "{} was made by another build ({}), which may play differently; from {from} on it is made by {}, as {} records",
                self.path.display(),
                last.as_str().unwrap_or_default(),
                build.as_str().unwrap_or_default(),
                self.manifest_path.display()
            ),
            None => {}
        }
        self.manifest.add_build(build, from);
        self.save()
    }

    /// The engine that the run began with, if it plays in this process.
    pub fn start(&self) -> Option<&Start> {
        self.manifest.start.as_ref()
    }

    /// The folder of its own copy of the profile that it began with.
    pub fn profile(&self) -> PathBuf {
        self.file(self.kind.start_folder())
    }

    /// The path of a file in its folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// The path of a file that the run is about to replace. It is an error if the file holds something that does not
    /// begin as the run's own would.
    pub fn replaceable(&self, name: &str, beginning: &str) -> Result<PathBuf> {
        let (path, mut head) = (self.file(name), Vec::new());
        if path.is_file() {
            File::open(&path)?.take(beginning.len() as u64).read_to_end(&mut head)?;
        }
        if beginning.as_bytes().starts_with(&head) { Ok(path) } else { Err(foreign(&path)) }
    }

    fn save(&self) -> Result<()> {
        Ok(atomic::write(&self.manifest_path, serde_json::to_string_pretty(&self.manifest)? + "\n")?)
    }
}

/// A broken link exists too.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(crate) fn holds_data(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
}

/// The error for a file that has the name of one of a run's, but is somebody else's.
fn foreign(file: &Path) -> anyhow::Error {
    anyhow!("{} is not of this run, and would be replaced; move it, or give another --out", file.display())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_same_run_reopens_a_folder_and_only_one_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let open = |kind, seed: u64| {
            let manifest = Manifest::new(kind, &json!({"openings": {"seed": seed}}), None).unwrap();
            Run::open(folder.path(), manifest, None, &mut Guard::default())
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
