//! Which files belong to a run, so that no other command replaces them.

use std::path::Path;

use dualchess_core::engine::Profile;

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const LOCK: &str = "run.lock";
/// How the name of each generation's folder begins.
pub(crate) const GENERATION: &str = "generation-";

/// The subcommands that keep a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunKind {
    Match,
    Selfplay,
    Spsa,
    Auto,
    Engine,
    Book,
}

impl RunKind {
    pub fn named(name: &str) -> Option<RunKind> {
        use RunKind::*;
        [Match, Selfplay, Spsa, Auto, Engine, Book].into_iter().find(|kind| kind.name() == name)
    }

    /// As the manifest spells it.
    pub fn name(self) -> &'static str {
        ["match", "selfplay", "tune spsa", "tune auto", "tune engine", "book build"][self as usize]
    }

    pub fn is_tuner(self) -> bool {
        matches!(self, RunKind::Spsa | RunKind::Auto | RunKind::Engine)
    }

    /// The files that it writes in its folder, beside the manifest and the lock.
    pub fn files(self) -> &'static [&'static str] {
        match self {
            RunKind::Match => &["games.journal", "games.pgn"],
            RunKind::Selfplay => &["games.dcg", "games.pgn"],
            RunKind::Spsa | RunKind::Auto | RunKind::Engine => {
                &["progress.journal", "progress.svg", Profile::COEFFICIENTS, Profile::NETWORK, Profile::CHANCES]
            }
            RunKind::Book => &[],
        }
    }

    /// The folder, inside its own, with the profile that it began from.
    pub fn start_folder(self) -> &'static str {
        if self.is_tuner() { "generation-00" } else { "run.profile" }
    }

    /// Whether it writes an entry of this name in its folder.
    pub fn owns(self, name: &str) -> bool {
        self.files().contains(&name) || name == self.start_folder() || (self.is_tuner() && name.starts_with(GENERATION))
    }
}

/// The kind of run that writes this file, or a folder that holds it.
pub(super) fn owner_of(file: &Path) -> Option<RunKind> {
    file.ancestors().find_map(|entry| {
        let (name, manifest) = (entry.file_name()?.to_str()?, super::atomic::folder_of(entry).join(MANIFEST));
        let manifest = read_manifest(&manifest).ok()?;
        let kind = RunKind::named(manifest["kind"].as_str()?)?;
        ([MANIFEST, LOCK].contains(&name) || kind.owns(name)).then_some(kind)
    })
}

/// A manifest of any version.
pub(crate) fn read_manifest(path: &Path) -> anyhow::Result<serde_json::Value> {
    // Reading a pipe might never end.
    anyhow::ensure!(path.is_file(), "there is no such file");
    Ok(serde_json::from_str(&super::input::own_lines(path)?.read_all()?)?)
}
