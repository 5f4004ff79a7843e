//! The network file. All numbers are little-endian.
//!
//! The signature, the version (2 bytes), the length of the variant's text (2), that text, every
//! weight (2 each) row by row, and a CRC-32 (4) of all that.

use std::io::Read;

use std::sync::{Arc, LazyLock};

use super::Network;
use super::layout::{CHANNELS, ROWS};

const SIGNATURE: &[u8] = b"dualchess network\n";
const VERSION: u16 = 1;
const WEIGHT_BYTES: usize = 2 * ROWS * CHANNELS;
const LONGEST: usize = WEIGHT_BYTES + 1024;

/// Why a network was refused.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a dualchess network; `dualchess train` makes them")]
    Foreign,
    #[error("it is a network of version {0}, and this release reads version {VERSION}")]
    Version(u16),
    #[error("the network is damaged: it is cut short, too long, or fails its checksum")]
    Damaged,
}

impl Network {
    /// The embedded network, unpacked on first use.
    pub fn shipped() -> Arc<Network> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(include_bytes!("../../../data/standard.dcn"))
                    .expect("a test reads the embedded network"),
            )
        });
        SHIPPED.clone()
    }

    pub fn load(input: impl Read) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        input.take(LONGEST as u64).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Foreign)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        match u16::from_le_bytes(version) {
            VERSION => read_body(bytes, rest).ok_or(NetworkError::Damaged),
            other => Err(NetworkError::Version(other)),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let variant = self.variant.to_string();
        let mut bytes =
            [SIGNATURE, &VERSION.to_le_bytes(), &(variant.len() as u16).to_le_bytes(), variant.as_bytes()].concat();
        bytes.extend(self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// `body` is what follows the version in `file`.
fn read_body(file: &[u8], body: &[u8]) -> Option<Network> {
    let (&length, body) = body.split_first_chunk()?;
    let (variant, body) = body.split_at_checked(u16::from_le_bytes(length).into())?;
    let (weights, &checksum) = body.split_last_chunk()?;
    if weights.len() != WEIGHT_BYTES
        || crc32fast::hash(&file[..file.len() - checksum.len()]) != u32::from_le_bytes(checksum)
    {
        return None;
    }
    let (weights, _) = weights.as_chunks();
    let variant = std::str::from_utf8(variant).ok()?.parse().ok()?;
    Some(Network::from_fn(variant, |row, channel| i16::from_le_bytes(weights[row * CHANNELS + channel])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_comes_back_whole_or_is_refused_with_the_cause() {
        let bytes = Network::shipped().to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), *Network::shipped());
        let changed = |index: usize| {
            let mut bytes = bytes.clone();
            bytes[index] ^= 2;
            Network::from_bytes(&bytes)
        };
        assert!(matches!(changed(0), Err(NetworkError::Foreign)));
        assert!(matches!(changed(SIGNATURE.len()), Err(NetworkError::Version(3))));
        assert!(matches!(changed(bytes.len() / 2), Err(NetworkError::Damaged)));
        for length in (SIGNATURE.len()..60).chain([bytes.len() - 1]) {
            assert!(matches!(Network::from_bytes(&bytes[..length]), Err(NetworkError::Damaged)));
        }
    }
}
