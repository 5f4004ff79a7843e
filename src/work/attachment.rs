//! A file or a profile on its way to another machine.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use dualchess_core::engine::Profile;
use dualchess_core::rules::excerpt;
use serde::{Deserialize, Serialize};

use crate::machine::System;
use crate::storage::atomic;

/// In a unit, a path that begins with this lies in an attachment.
const PREFIX: &str = "attached:";

#[derive(Serialize, Deserialize)]
pub(super) struct Attachment {
    /// A checksum of the files, so a unit that names it names exactly the engine that is to play.
    pub attachment: String,
    /// Each file's contents in Base64, by its name.
    files: BTreeMap<String, String>,
}

impl Attachment {
    /// With the path by which a unit names it. It is `None` if the path is neither a file nor a profile.
    pub fn read(path: &Path) -> Result<Option<(Attachment, PathBuf)>> {
        let (folder, names) = match path.file_name().and_then(|name| name.to_str()) {
            // The name is kept, because an engine may be called after it.
            Some(name) if path.is_file() => (atomic::folder_of(path), vec![name]),
            _ if Profile::is_in(&System, path) => (path, Profile::FILES.to_vec()),
            _ => return Ok(None),
        };
        let mut files = BTreeMap::new();
        for (name, file) in names.iter().map(|name| (name, folder.join(name))).filter(|(_, file)| file.exists()) {
            let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            files.insert(name.to_string(), BASE64_STANDARD.encode(bytes));
        }
        let attachment = checksum(&files);
        let named = format!("{PREFIX}{attachment}/{}", if path.is_file() { names[0] } else { "" });
        Ok(Some((Attachment { attachment, files }, named.into())))
    }

    /// Writes the files into a new folder inside `root`.
    pub fn unpack(&self, root: &Path) -> Result<()> {
        ensure!(self.attachment == checksum(&self.files), "attachment {} is damaged", excerpt(&self.attachment));
        let folder = root.join(&self.attachment);
        fs::create_dir_all(&folder).map_err(|error| atomic::naming(&folder, &error))?;
        for (name, contents) in &self.files {
            ensure!(Path::new(name).file_name() == Some(name.as_ref()), "'{}' is not a file's name", excerpt(name));
            let (path, bytes) = (folder.join(name), BASE64_STANDARD.decode(contents)?);
            fs::write(&path, bytes).map_err(|error| atomic::naming(&path, &error))?;
            // It may be an engine's program.
            #[cfg(unix)]
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        }
        Ok(())
    }

    /// Where a path of a unit lies once its attachment is unpacked inside `root`, if it is in one.
    pub fn locate(path: &Path, root: &Path) -> Result<Option<PathBuf>> {
        let Some(inside) = path.to_str().and_then(|path| path.strip_prefix(PREFIX)) else { return Ok(None) };
        ensure!(root.join(inside).exists(), "attachment {} has not come", excerpt(inside));
        Ok(Some(root.join(inside)))
    }
}

fn checksum(files: &BTreeMap<String, String>) -> String {
    let mut checksum = crc32fast::Hasher::new();
    files.iter().flat_map(|(name, contents)| [name, contents]).for_each(|text| checksum.update(text.as_bytes()));
    format!("{:08x}", checksum.finalize())
}
