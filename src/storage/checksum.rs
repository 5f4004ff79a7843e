//! Tells whether the files that a run depends on are still the same.

use std::path::Path;

use dualchess_core::engine::Profile;

/// The CRC-32 of every file that ends with its own, as a network does. The first release stored it for any network.
pub(crate) const SELF_CHECKED: u32 = 0x2144_df1c;

/// Of a file, or of the profile in a folder. It is `None` for anything else.
pub(crate) fn of(path: &Path) -> Option<u32> {
    if path.is_dir() {
        let parts = Profile::FILES.map(|name| of_file(&path.join(name)));
        let bytes: Vec<u8> = parts.into_iter().flatten().flat_map(u32::to_le_bytes).collect();
        return path.join(Profile::CHANCES).is_file().then(|| crc32fast::hash(&bytes));
    }
    of_file(path)
}

fn of_file(path: &Path) -> Option<u32> {
    let bytes = path.is_file().then(|| std::fs::read(path).ok())??;
    match crc32fast::hash(&bytes) {
        SELF_CHECKED => bytes.last_chunk().copied().map(u32::from_le_bytes),
        checksum => Some(checksum),
    }
}
