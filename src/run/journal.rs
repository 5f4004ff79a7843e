//! A file of records that only grows. A record is there whole or not at all, however the writer died.
//!
//! After the header, each record is its length, the CRC-32 of its bytes and the CRC-32 of those
//! two numbers (each a little-endian `u32`), then its bytes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::storage::atomic;

const HEADER: &[u8] = b"dualchess journal 1\n";
const FRAME: usize = 12;
const RECORD_LIMIT: usize = 64 << 20;
/// Killing the process loses nothing. A power cut can lose what was appended since the last sync.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// The writing end. Errors name the path.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    length: u64,
    synced: Instant,
}

impl Journal {
    /// Opens or creates a journal, hands each of its records to `replay`, and drops a torn last one.
    pub(crate) fn open(path: &Path, mut replay: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<Journal> {
        if !path.exists() {
            atomic::write(path, HEADER)?;
        }
        let mut records = Records::open(path)?;
        for record in &mut records {
            replay(&record?).map_err(|error| unreadable(path, &error))?;
        }
        let file = File::options().write(true).open(path).map_err(|error| atomic::naming(path, &error))?;
        let mut journal = Journal { path: path.to_owned(), file, length: records.offset, synced: Instant::now() };
        journal.drop_torn_end().map_err(|error| atomic::naming(path, &error))?;
        Ok(journal)
    }

    /// Adds a record. If that fails, as on a full disk, the journal is as it was.
    pub(crate) fn append(&mut self, record: &[u8]) -> io::Result<()> {
        self.try_append(record).map_err(|error| {
            // If this fails as well, the next opening drops the torn record.
            let _ = self.drop_torn_end();
            atomic::naming(&self.path, &error)
        })
    }

    fn try_append(&mut self, record: &[u8]) -> io::Result<()> {
        let bytes = framed(record)?;
        self.file.write_all(&bytes)?;
        if self.synced.elapsed() > SYNC_INTERVAL {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn drop_torn_end(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length)).map(drop)
    }
}

/// Replaces a whole journal with one of these entries, as JSON.
pub(super) fn replace(path: &Path, entries: impl Iterator<Item = serde_json::Value>) -> io::Result<()> {
    let mut bytes = HEADER.to_vec();
    for entry in entries {
        bytes.extend(framed(entry.to_string().as_bytes())?);
    }
    atomic::write(path, bytes)
}

fn framed(record: &[u8]) -> io::Result<Vec<u8>> {
    if record.len() > RECORD_LIMIT {
        return Err(io::Error::other(format!("a record is larger than {} MiB", RECORD_LIMIT >> 20)));
    }
    let mut bytes = Vec::with_capacity(FRAME + record.len());
    bytes.extend((record.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(record).to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes.extend(record);
    Ok(bytes)
}

impl Drop for Journal {
    fn drop(&mut self) {
        if let Err(error) = self.file.sync_data() {
            log::warn!("{}", atomic::naming(&self.path, &error));
        }
    }
}

/// The records of a journal, oldest first. A torn last record is left out; damage before the end
/// is an error, and the last item.
pub(crate) struct Records {
    path: PathBuf,
    input: Option<BufReader<File>>,
    /// Where the last whole record ends.
    offset: u64,
}

impl Records {
    pub(crate) fn open(path: &Path) -> io::Result<Records> {
        let open = || {
            let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
            if read_up_to(&mut input, HEADER.len())? != HEADER {
                return Err(io::Error::other("it is not a dualchess journal of version 1"));
            }
            Ok(Records { path: path.to_owned(), input: Some(input), offset: HEADER.len() as u64 })
        };
        open().map_err(|error| unreadable(path, &error))
    }

    /// After the last record: whether bytes were left out after it.
    pub(crate) fn is_torn(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| metadata.len() > self.offset)
    }

    fn read(&self, input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
        let Ok(frame) = <[u8; FRAME]>::try_from(read_up_to(input, FRAME)?) else { return Ok(None) };
        let [length, record_sum, frame_sum] = bytemuck::cast::<_, [u32; 3]>(frame).map(u32::from_le);
        if crc32fast::hash(&frame[..8]) == frame_sum && length as usize <= RECORD_LIMIT {
            let record = read_up_to(input, length as usize)?;
            if record.len() == length as usize && crc32fast::hash(&record) == record_sum {
                return Ok(Some(record));
            }
        }
        // After a power cut, a file system may have filled the unwritten end with zeros.
        match input.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()? {
            None => Ok(None),
            Some(_) => Err(io::Error::other(format!("the record at byte {} is damaged", self.offset))),
        }
    }
}

impl Iterator for Records {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut input = self.input.take()?;
        let item = self.read(&mut input).map_err(|error| unreadable(&self.path, &error)).transpose()?;
        if let Ok(record) = &item {
            self.offset += (FRAME + record.len()) as u64;
            self.input = Some(input);
        }
        Some(item)
    }
}

fn read_up_to(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unreadable(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot read {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const RECORDS: [&[u8]; 3] = [b"first", b"", b"the third"];

    fn written(path: &Path) -> Vec<u8> {
        let mut journal = Journal::open(path, |_| Ok(())).unwrap();
        RECORDS.iter().for_each(|record| journal.append(record).unwrap());
        fs::read(path).unwrap()
    }

    fn records(path: &Path) -> io::Result<Vec<Vec<u8>>> {
        Records::open(path)?.collect()
    }

    #[test]
    fn a_journal_cut_anywhere_keeps_its_whole_records_and_goes_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let bytes = written(&path);
        let end_of = |count: usize| HEADER.len() + RECORDS[..count].iter().map(|r| FRAME + r.len()).sum::<usize>();
        for cut in HEADER.len()..=bytes.len() {
            fs::write(&path, &bytes[..cut]).unwrap();
            Journal::open(&path, |_| Ok(())).unwrap().append(b"more").unwrap();
            let whole = (1..=RECORDS.len()).filter(|&count| end_of(count) <= cut).count();
            assert_eq!(records(&path).unwrap(), [&RECORDS[..whole], &[b"more"]].concat());
        }
        fs::write(&path, [bytes, vec![0; 100]].concat()).unwrap();
        assert_eq!(records(&path).unwrap(), RECORDS);
    }

    #[test]
    fn damage_before_the_end_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let bytes = written(&path);
        for at in 0..bytes.len() - RECORDS[2].len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x10;
            fs::write(&path, &damaged).unwrap();
            assert!(Journal::open(&path, |_| Ok(())).is_err(), "byte {at}");
            assert_eq!(fs::read(&path).unwrap(), damaged);
        }
    }
}
