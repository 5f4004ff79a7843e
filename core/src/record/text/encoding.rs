//! Bytes into text.

use std::io::{BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes that are read at a time, and so the most from which an encoding is named.
const BUFFER: usize = 256 << 10;

/// The detector takes a country's domain as its prior. With none, it reads a lone "Hélène" as Czech.
const WESTERN: &[u8] = b"fr";

pub(super) type Input = BufReader<Box<dyn Read + Send>>;

/// The bytes as they are, or as UTF-8 if a byte order mark names their encoding.
pub(super) fn buffered(input: impl Read + Send + 'static) -> Input {
    BufReader::with_capacity(BUFFER, Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input)))
}

/// The encoding of a text, from its first line that is not ASCII and the bytes after that.
pub(super) fn detect(line: &[u8], following: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Lines of ASCII say nothing, and would take most of the time.
    let telling = following.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    for bytes in [line, b"\n"].into_iter().chain(telling) {
        detector.feed(bytes, false);
    }
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}
