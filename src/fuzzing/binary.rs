//! The readers of binary files. A fuzzer cannot find a checksum or a megabyte of weights, so those are supplied here.

use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::LazyLock;

use dualchess_core::eval::Evaluator;
use dualchess_core::eval::network::layout::{CHANNELS, ROWS};
use dualchess_core::eval::network::{Network, POLICY_ROWS};
use dualchess_core::host::Files;
use dualchess_core::rules::{Game, Position};
use dualchess_core::solve::Tablebase;
use dualchess_trainer::Model;
use tempfile::NamedTempFile;

use crate::data::Games;
use crate::run::journal::Records;

const JOURNAL_HEADER: &[u8] = b"dualchess journal 1\n";
const FRAME_BYTES: usize = 12;

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// `head`, and then `pattern` over and over for `length` bytes, with the checksum.
fn tiled(head: &[u8], pattern: &[u8], length: usize) -> Vec<u8> {
    with_checksum([head, &pattern.repeat(length.div_ceil(pattern.len()))[..length]].concat())
}

fn framed(record: &[u8]) -> Vec<u8> {
    let numbers = [record.len() as u32, crc32fast::hash(record)].map(u32::to_le_bytes).concat();
    [&with_checksum(numbers), record].concat()
}

/// Reads the bytes as a file. The same file serves every input, since making one takes longer than reading it.
fn as_a_file<T>(bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    thread_local!(static FILE: NamedTempFile = NamedTempFile::new().expect("a temporary file"));
    FILE.with(|temporary| {
        let mut file = temporary.as_file();
        let written =
            file.rewind().and_then(|()| file.write_all(bytes)).and_then(|()| file.set_len(bytes.len() as u64));
        written.expect("a temporary file");
        read(temporary.path())
    })
}

/// A journal, the framing of every file that grows. The records that fit in it get right checksums, and all come
/// back whole, whatever follows them.
pub fn journal(data: &[u8]) -> bool {
    let (header, mut rest) = data.split_at(data.len().min(JOURNAL_HEADER.len()));
    let (mut file, mut written) = (header.to_vec(), Vec::new());
    while let Some(&length) = rest.first_chunk()
        && let Some((record, after)) =
            rest.get(FRAME_BYTES..).and_then(|body| body.split_at_checked(u32::from_le_bytes(length) as usize))
    {
        file.extend(framed(record));
        written.push(record);
        rest = after;
    }
    // A last frame whose own checksum is zero gets the right one, and so stands for a torn record.
    match rest.split_first_chunk::<FRAME_BYTES>() {
        Some(([numbers @ .., 0, 0, 0, 0], torn)) => file.extend([&with_checksum(numbers.to_vec()), torn].concat()),
        _ => file.extend(rest),
    }
    let Ok(items) = as_a_file(&file, |path| Records::open(path).map(Vec::from_iter)) else { return false };
    assert_eq!(items.iter().flatten().collect::<Vec<_>>(), written);
    !items.is_empty() && items.iter().all(Result::is_ok)
}

/// One record of training data. What is accepted has only legal moves.
pub fn training_data(data: &[u8]) -> bool {
    let first = |path: &Path| Games::open(path).expect("the journal is sound").next().expect("it has a record");
    let Ok(played) = as_a_file(&[JOURNAL_HEADER, &framed(data)].concat(), first) else { return false };
    assert!(played.game().replay().all(|(position, mv)| position.is_legal(mv)));
    assert_eq!(played.samples().count(), played.sample_count());
    true
}

/// A folder in memory that holds the table of mass 2.
struct OneTable(Vec<u8>);

impl Files for OneTable {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(self.0.clone())))
    }

    fn exists(&self, path: &Path) -> bool {
        path.ends_with("mass-2.dtb")
    }

    fn check_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }
}

/// The tablebase file of mass 2, less its checksum. What is accepted can be probed.
pub fn tablebase(data: &[u8]) -> bool {
    let Ok(tablebase) = Tablebase::open(&OneTable(with_checksum(data.into())), Path::new("")) else { return false };
    let (files, ranks) = tablebase.variant().size();
    let fen = format!("A{}a{} w", files - 2, format!("/{files}").repeat(usize::from(ranks) - 1));
    tablebase.best_line(&Game::parse(&fen, *tablebase.variant()).expect("two units fit every variant"));
    true
}

/// A network's header, and then bytes that are repeated as its weights. What is accepted can score a position.
pub fn network(data: &[u8]) -> bool {
    const VERSION_AT: usize = b"dualchess network\n".len();
    assert!(data.len() > ROWS || Network::from_bytes(&with_checksum(data.into())).is_err());
    let Some(&[version, _, low, high]) = data.get(VERSION_AT..).and_then(<[u8]>::first_chunk) else { return false };
    let parts = data.split_at_checked(VERSION_AT + 4 + usize::from(u16::from_le_bytes([low, high])));
    let Some((header, pattern @ [_, ..])) = parts else { return false };
    let weights = ROWS * CHANNELS + usize::from(version > 1) * POLICY_ROWS * (CHANNELS + 1);
    let Ok(network) = Network::from_bytes(&tiled(header, pattern, 2 * weights)) else { return false };
    let start = Position::start(*network.variant());
    Evaluator::default().with_network(Some(network.into())).score(&start);
    true
}

/// A checkpoint's first line, and then bytes that are repeated as its floats.
pub fn checkpoint(data: &[u8]) -> bool {
    // Each factor has a mean and a variance too.
    static FLOAT_BYTES: LazyLock<usize> = LazyLock::new(|| 3 * Model::new(0).factors.len() * size_of::<f32>());
    let read = crate::learn::network::read_checkpoint;
    let refusal = read(&with_checksum(data.into())).expect_err("no input is as long as a checkpoint");
    // Megabytes are slow, so they are supplied only where nothing else is missing.
    let end = data.iter().position(|&byte| byte == b'\n').filter(|_| refusal.to_string().contains("another shape"));
    let Some((header, pattern @ [_, ..])) = end.map(|end| data.split_at(end + 1)) else { return false };
    read(&tiled(header, pattern, *FLOAT_BYTES)).is_ok()
}
