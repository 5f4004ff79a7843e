//! Tells whether the files that a run depends on are still the same.

use std::path::Path;

use dualchess_core::engine::Profile;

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
    Some(of_bytes(&path.is_file().then(|| std::fs::read(path).ok())??))
}

/// All files that end with their own CRC-32, as networks do, have the same CRC-32. Those are known by their last word.
pub(crate) fn of_bytes(bytes: &[u8]) -> u32 {
    let stated = bytes.split_last_chunk().map(|(body, &last)| (body, u32::from_le_bytes(last)));
    stated.filter(|&(body, sum)| crc32fast::hash(body) == sum).map_or_else(|| crc32fast::hash(bytes), |(_, sum)| sum)
}
