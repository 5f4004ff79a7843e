//! The data folder: one file a game, and the owner's token.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::game::{Saved, VERSION};
use super::secret::random_hex;
use crate::storage::atomic;

const TOKEN_BYTES: usize = 16;

pub(super) struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn open(chosen: Option<&Path>) -> Result<Store> {
        let folder = chosen.map(PathBuf::from).or_else(usual_folder).context("there is no home folder; give --data")?;
        let mut builder = fs::DirBuilder::new();
        // It holds the token and the invitations.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let made = builder.recursive(true).create(folder.join("games"));
        made.with_context(|| format!("cannot keep games in {}; give another folder with --data", folder.display()))?;
        Ok(Store { folder })
    }

    /// The owner's secret. It outlasts a restart, so that open pages find their way back in.
    pub fn token(&self) -> Result<String> {
        let path = self.folder.join("games").join("token");
        let kept = fs::read_to_string(&path).unwrap_or_default();
        if kept.len() == 2 * TOKEN_BYTES && is_hex(&kept) {
            return Ok(kept);
        }
        let token = random_hex::<TOKEN_BYTES>()?;
        atomic::write(&path, &token)?;
        Ok(token)
    }

    pub fn save(&self, id: &str, saved: &Saved) -> Result<()> {
        Ok(atomic::write(&self.path(id)?, serde_json::to_string(saved)? + "\n")?)
    }

    pub fn load(&self, id: &str) -> Result<Saved> {
        let path = self.path(id)?;
        let read = || {
            let saved: serde_json::Value = serde_json::from_slice(&fs::read(&path)?)?;
            ensure!(
                saved["version"] == VERSION,
                "it has version {}, and this program reads {VERSION}",
                saved["version"]
            );
            Ok(serde_json::from_value(saved)?)
        };
        if !path.exists() {
            bail!("There is no such game.");
        }
        read().with_context(|| format!("Cannot read {}", path.display()))
    }

    /// When each game was last saved, and its id.
    pub fn newest_first(&self) -> io::Result<Vec<(SystemTime, String)>> {
        let game = |entry: fs::DirEntry| {
            Some((
                entry.metadata().ok()?.modified().ok()?,
                entry.file_name().to_str()?.strip_suffix(".json")?.to_owned(),
            ))
        };
        let mut games: Vec<_> = fs::read_dir(self.folder.join("games"))?.flatten().filter_map(game).collect();
        games.sort_by(|a, b| b.cmp(a));
        Ok(games)
    }

    /// An id comes from the page, so nothing but hexadecimal digits may reach a path.
    fn path(&self, id: &str) -> Result<PathBuf> {
        ensure!(is_hex(id), "There is no such game.");
        Ok(self.folder.join("games").join(format!("{id}.json")))
    }
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn usual_folder() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    // On Windows this is the local application data, and the other the roaming one.
    Some(if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() }.join("dualchess"))
}
