//! The encodings in which editors save text.

use std::io::{self, BufRead, BufReader, Cursor, Read};

/// The characters of Windows-1252 from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: [char; 32] = [
    '€', '�', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '�', 'Ž', '�', '�', '‘', '’', '“', '”', '•', '–',
    '—', '˜', '™', 'š', '›', 'œ', '�', 'ž', 'Ÿ',
];

/// The same text with UTF-16, which the first bytes give away, turned into UTF-8.
pub(super) fn without_utf16(mut input: impl Read + Send + 'static) -> io::Result<Box<dyn BufRead + Send>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let refuse = |what: &str| Err(io::Error::new(io::ErrorKind::InvalidData, what));
    let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4] | [0x28, 0xb5, 0x2f, 0xfd] => {
            return refuse("it is compressed or an archive, not text; unpack it first");
        }
        [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => return refuse("it is in UTF-32; save it as UTF-8"),
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(u16::from_be_bytes),
        _ => None,
    };
    let whole = BufReader::with_capacity(1 << 16, Cursor::new(head).chain(input));
    Ok(match unit {
        Some(unit) => Box::new(BufReader::new(Utf16 { input: whole, unit })),
        None => Box::new(whole),
    })
}

/// A line as UTF-8 or, failing that, as older Windows programs write it.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    let legacy = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    String::from_utf8(bytes).unwrap_or_else(|error| error.as_bytes().iter().map(legacy).collect())
}

struct Utf16<R> {
    input: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Utf16<R> {
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut pair = [0; 2];
        match self.input.read_exact(&mut pair) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            read => read.map(|()| Some((self.unit)(pair))),
        }
    }
}

/// Only ever read through a `BufReader`, whose buffer has room for any character.
impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        while filled + 4 <= buffer.len() {
            let Some(first) = self.next_unit()? else { break };
            let second = if (0xd800..0xdc00).contains(&first) { self.next_unit()? } else { None };
            let decoded = char::decode_utf16([first].into_iter().chain(second)).next().and_then(Result::ok);
            filled += decoded.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut buffer[filled..]).len();
        }
        Ok(filled)
    }
}
