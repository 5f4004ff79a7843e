//! The encodings in which a text may have been saved.

use std::fmt;
use std::str::FromStr;

use crate::rules::excerpt;

/// A text's encoding. It is read from a label such as `windows-1250` or `latin1`, and the default is UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// A label that names no encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a known encoding, such as windows-1252, windows-1250, windows-1251, shift_jis or utf-16le")]
pub struct UnknownEncoding(String);

impl Encoding {
    /// The encoding that a byte order mark at the start of these bytes names.
    #[doc(hidden)]
    pub fn of_mark(bytes: &[u8]) -> Option<Encoding> {
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Encoding(encoding))
    }
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    /// Takes the labels of the WHATWG Encoding Standard, and spellings such as `latin-1` and `koi8_r`.
    fn from_str(label: &str) -> Result<Encoding, UnknownEncoding> {
        let spellings = [label.replace('_', "-"), label.replace(['_', '-'], ""), label.into()];
        let known = spellings.iter().find_map(|text| encoding_rs::Encoding::for_label_no_replacement(text.as_bytes()));
        known.map(Encoding).ok_or_else(|| UnknownEncoding(excerpt(label)))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}
