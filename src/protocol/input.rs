//! Lines of commands. Unlike a file, the input goes on after any fault in a line.

use std::io::{self, BufRead, Read};

use crate::record::text::{LINE_LIMIT, clean};

pub(super) struct Line {
    pub text: String,
    /// Whether the line was over the limit, so that `text` is only its beginning.
    pub cut: bool,
}

/// The next line, or `None` at the end of the input.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    input.take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes)?;
    let cut = bytes.len() > LINE_LIMIT && !bytes.ends_with(b"\n");
    if cut {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| Line { text: clean(String::from_utf8_lossy(&bytes).into_owned()), cut }))
}

/// The first word, and the rest without the space round it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
