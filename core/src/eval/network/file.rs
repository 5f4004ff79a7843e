//! The network file. All numbers are little-endian.
//!
//! The signature, the version (2 bytes), the length of the variant's text (2), that text, every
//! weight (2 each) row by row, and a CRC-32 (4) of all that. In version 2 the weights go on with
//! the policy head: its rows, then their biases. A network without one is written as version 1.

use std::io::Read;

use super::layout::{CHANNELS, ROWS};
use super::{Network, POLICY_ROWS, PolicyHead};

const SIGNATURE: &[u8] = b"dualchess network\n";
const VERSION: u16 = 2;
const WEIGHT_BYTES: usize = 2 * ROWS * CHANNELS;
const POLICY_BYTES: usize = 2 * POLICY_ROWS * (CHANNELS + 1);
const LONGEST: usize = WEIGHT_BYTES + POLICY_BYTES + 1024;

/// Why a network was refused.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a dualchess network; `dualchess train` makes them")]
    Foreign,
    #[error("it is a network of version {0}, and this release reads versions up to {VERSION}")]
    Version(u16),
    #[error("the network is damaged: it is cut short, too long, or fails its checksum")]
    Damaged,
}

impl Network {
    pub fn load(input: impl Read) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        input.take(LONGEST as u64).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(NetworkError::Foreign)?;
        let (&version, rest) = rest.split_first_chunk().ok_or(NetworkError::Damaged)?;
        match u16::from_le_bytes(version) {
            version @ 1..=VERSION => read_body(bytes, rest, version == VERSION).ok_or(NetworkError::Damaged),
            other => Err(NetworkError::Version(other)),
        }
    }

    /// The checksum that its file ends with.
    pub fn checksum(&self) -> u32 {
        self.to_bytes().last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (variant, version) = (self.variant.to_string(), if self.has_policy() { VERSION } else { 1 });
        let mut bytes =
            [SIGNATURE, &version.to_le_bytes(), &(variant.len() as u16).to_le_bytes(), variant.as_bytes()].concat();
        bytes.extend(self.rows.iter().flat_map(|row| row.0).flat_map(i16::to_le_bytes));
        if let Some(PolicyHead { rows, biases }) = &self.policy {
            bytes.extend(rows.iter().flat_map(|row| row.0).chain(biases.iter().copied()).flat_map(i16::to_le_bytes));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// `body` is what follows the version in `file`.
fn read_body(file: &[u8], body: &[u8], has_policy: bool) -> Option<Network> {
    let (&length, body) = body.split_first_chunk()?;
    let (variant, body) = body.split_at_checked(u16::from_le_bytes(length).into())?;
    let (weights, &checksum) = body.split_last_chunk()?;
    if weights.len() != WEIGHT_BYTES + usize::from(has_policy) * POLICY_BYTES
        || crc32fast::hash(&file[..file.len() - checksum.len()]) != u32::from_le_bytes(checksum)
    {
        return None;
    }
    let (weights, _) = weights.as_chunks();
    let variant = std::str::from_utf8(variant).ok()?.parse().ok()?;
    let weight = |row, channel| i16::from_le_bytes(weights[row * CHANNELS + channel]);
    let policy =
        |row, channel| if channel < CHANNELS { weight(ROWS + row, channel) } else { weight(ROWS + POLICY_ROWS, row) };
    Some(Network { policy: has_policy.then(|| PolicyHead::from_fn(policy)), ..Network::from_fn(variant, weight) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn version_1_is_the_same_weights_without_a_policy() {
        let network = Network::from_fn(Variant::default(), |row, channel| (row * 7 + channel * 131) as i16);
        let mut bytes = b"dualchess network\n\x01\0\x08\0standard".to_vec();
        bytes.extend((0..10_323).flat_map(|row| *network.row(row)).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
        assert_eq!(network.to_bytes(), bytes);
    }

    #[test]
    fn a_file_comes_back_whole_or_is_refused_with_the_cause() {
        let bytes = Network::shipped().to_bytes();
        assert_eq!(Network::from_bytes(&bytes).unwrap(), *Network::shipped());
        let changed = |index: usize| {
            let mut bytes = bytes.clone();
            bytes[index] ^= 1;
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
