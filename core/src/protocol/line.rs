//! Lines of commands. Unlike a file, the input goes on after any fault in a line.

use std::io::{self, BufRead};

use crate::record::text::{LINE_LIMIT, clean};

pub(super) struct Line {
    pub text: String,
    /// Whether the line was over the limit, so that `text` is only its beginning.
    pub cut: bool,
}

/// The next line, or `None` at the end of the input. CRLF ends one line and then a blank one.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let (mut bytes, mut cut) = (Vec::new(), false);
    loop {
        let buffer = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            filled => filled?,
        };
        if buffer.is_empty() && bytes.is_empty() {
            return Ok(None);
        }
        let ending = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (length, room) = (ending.unwrap_or(buffer.len()), LINE_LIMIT - bytes.len());
        let is_whole = ending.is_some() || buffer.is_empty();
        bytes.extend_from_slice(&buffer[..length.min(room)]);
        cut |= length > room;
        input.consume(length + usize::from(ending.is_some()));
        if is_whole {
            return Ok(Some(Line { text: clean(String::from_utf8_lossy(&bytes).into_owned()), cut }));
        }
    }
}

/// The first word, and the rest without the space round it.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}
