//! The file of one total mass. Its format is set out in `docs/internals/formats.md`.

use std::ops::Range;
use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::CLOSED_MASS;
use crate::host::ThreadPool;
use crate::rules::Variant;
use crate::solve::parallel::{CHUNK, map_chunks};

const MAGIC: &[u8; 8] = b"DUALTB\r\n";
const VERSION: u32 = 1;

/// The entries that are compressed together, and unpacked together when one is first asked for.
const BLOCK: usize = 1 << 16;
const _: () = assert!(BLOCK == CHUNK, "each thread packs whole blocks");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub variant: Variant,
    pub mass: u8,
    /// 0 in a finished table; otherwise the distance at which the build goes on.
    pub next_ply: u8,
    pub entries: usize,
}

/// How hard to compress, as a level of Deflate.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Quick = 1,
    Thorough = 7,
}

pub(super) struct MassTable {
    pub header: Header,
    file: Vec<u8>,
    blocks: Vec<Block>,
}

struct Block {
    packed: Range<usize>,
    /// Holds `None` if the block cannot be unpacked.
    values: OnceLock<Option<Vec<u8>>>,
}

/// The contents of a table's file.
pub(super) fn encode(
    header: Header,
    effort: Effort,
    pool: &ThreadPool,
    values: impl Fn(Range<usize>) -> Vec<u8> + Sync,
) -> Vec<u8> {
    let blocks = map_chunks(header.entries, pool, |entries| compress_to_vec(&values(entries), effort as u8));
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    file.extend(header.variant.parameters().flat_map(|(_, value)| value.to_le_bytes()));
    file.extend([header.mass, header.next_ply]);
    file.extend((header.entries as u64).to_le_bytes());
    for block in blocks {
        file.extend((block.len() as u32).to_le_bytes());
        file.extend(block);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

impl MassTable {
    /// Checks a file's contents. The error is the cause alone.
    pub fn decode(file: Vec<u8>) -> Result<MassTable, String> {
        let mut rest = file.strip_prefix(MAGIC).ok_or("it is not a tablebase file")?;
        let version = u32::from_le_bytes(take(&mut rest)?);
        if version != VERSION {
            return Err(format!("its format is version {version}, and this program reads version {VERSION}"));
        }
        let (mut rest, checksum) = rest.split_last_chunk().ok_or(CUT_SHORT)?;
        let end = file.len() - checksum.len();
        if crc32fast::hash(&file[..end]) != u32::from_le_bytes(*checksum) {
            return Err("it is damaged or cut short: its checksum is wrong".into());
        }
        let header = read_header(&mut rest)?;
        let mut blocks = Vec::new();
        while !rest.is_empty() {
            let length = u32::from_le_bytes(take(&mut rest)?) as usize;
            let start = end - rest.len();
            rest = rest.get(length..).ok_or(CUT_SHORT)?;
            blocks.push(Block { packed: start..start + length, values: OnceLock::new() });
        }
        if blocks.len() != header.entries.div_ceil(BLOCK) {
            return Err(format!("it is damaged: it has {} blocks for {} entries", blocks.len(), header.entries));
        }
        Ok(MassTable { header, file, blocks })
    }

    pub fn file_size(&self) -> usize {
        self.file.len()
    }

    /// An entry's byte; `None` only if its block is damaged in spite of the checksum.
    #[inline(always)]
    pub fn value(&self, entry: usize) -> Option<u8> {
        let values = self.blocks[entry / BLOCK].values.get_or_init(|| self.unpack(entry / BLOCK));
        Some(values.as_ref()?[entry % BLOCK])
    }

    /// Every entry's byte, keeping none in memory. It ends early at a damaged block.
    pub fn values(&self) -> impl Iterator<Item = u8> {
        (0..self.blocks.len()).map_while(|block| self.unpack(block)).flatten()
    }

    pub fn is_whole(&self) -> bool {
        (0..self.blocks.len()).all(|block| self.unpack(block).is_some())
    }

    fn unpack(&self, block: usize) -> Option<Vec<u8>> {
        let length = BLOCK.min(self.header.entries - block * BLOCK);
        let values = decompress_to_vec_with_limit(&self.file[self.blocks[block].packed.clone()], BLOCK).ok()?;
        (values.len() == length).then_some(values)
    }
}

const CUT_SHORT: &str = "it is cut short";

fn read_header(rest: &mut &[u8]) -> Result<Header, String> {
    let mut pairs = Vec::new();
    for (name, _) in Variant::default().parameters() {
        pairs.push((name, u16::from_le_bytes(take(rest)?).into()));
    }
    let variant = Variant::from_pairs(pairs).map_err(|error| format!("its variant is wrong: {error}"))?;
    let [mass, next_ply] = take(rest)?;
    if !(2..=CLOSED_MASS).contains(&mass) {
        return Err(format!("it claims a total mass of {mass}"));
    }
    let entries = u64::from_le_bytes(take(rest)?).try_into().map_err(|_| "it is too large for this machine")?;
    Ok(Header { variant, mass, next_ply, entries })
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], &'static str> {
    let (taken, left) = rest.split_first_chunk().ok_or(CUT_SHORT)?;
    *rest = left;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_changed_under_a_right_checksum_is_refused_or_read_without_a_panic() {
        let header = Header { variant: Variant::default(), mass: 3, next_ply: 0, entries: 300 };
        let file = encode(header, Effort::Thorough, &ThreadPool::default(), |entries| {
            entries.map(|entry| (entry % 7) as u8).collect()
        });
        assert_eq!(MassTable::decode(file.clone()).unwrap().value(299), Some(5));
        let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let mut changed = file[..file.len() - 4 - rng.usize(..2)].to_vec();
            let at = rng.usize(..changed.len());
            changed[at] = rng.u8(..);
            changed.extend(crc32fast::hash(&changed).to_le_bytes());
            match MassTable::decode(changed) {
                Ok(table) => assert_eq!(table.is_whole(), table.value(table.header.entries - 1).is_some()),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 1000);
    }
}
