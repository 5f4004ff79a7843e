//! Users' text files, read the same however they were saved: any line ending, a byte order mark,
//! UTF-16 or a legacy encoding, and the invisible characters that pasting leaves behind.

mod encoding;

use std::fmt;
use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};

/// The most bytes in one line.
pub const LINE_LIMIT: usize = 1 << 20;
/// The most bytes in a file that is read whole. Files that are read by line may have any size.
pub const FILE_LIMIT: usize = 16 << 20;

const NOT_TEXT: &str = "there is a zero byte, so this is not a text file that can be read; unpack it if it is \
                        compressed, or else save it as UTF-8";

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct TextError {
    /// The file's name as the user gave it.
    pub name: String,
    /// From 1; `None` if it is about the whole text.
    pub line: Option<usize>,
    /// What is wrong, as a phrase for people.
    pub cause: String,
}

impl TextError {
    #[doc(hidden)]
    pub fn new(name: &str, line: Option<usize>, cause: impl fmt::Display) -> TextError {
        TextError { name: name.to_owned(), line, cause: cause.to_string() }
    }

    #[doc(hidden)]
    pub fn unreadable(name: &str, error: &io::Error) -> TextError {
        TextError::new(name, None, format_args!("cannot be read: {error}"))
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.name, self.cause),
            None => write!(f, "{}: {}", self.name, self.cause),
        }
    }
}

/// One line, cleaned and without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// The lines of a text, read as they are needed. An error is the last item.
pub struct Lines {
    name: String,
    input: encoding::Input,
    /// Not known before the first line that is not ASCII.
    encoding: Option<&'static Encoding>,
    number: usize,
    after_carriage_return: bool,
    failed: bool,
}

impl Lines {
    /// The lines of any stream of bytes; `name` is what errors call it.
    pub fn from_reader(name: &str, input: impl Read + Send + 'static) -> Lines {
        let (name, input) = (name.to_owned(), encoding::buffered(input));
        Lines { name, input, encoding: None, number: 0, after_carriage_return: false, failed: false }
    }

    /// The lines of a text that is already in memory.
    pub fn from_text(name: &str, text: &str) -> Lines {
        Lines { encoding: Some(UTF_8), ..Lines::from_reader(name, Cursor::new(text.to_owned())) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// An error about one line of this text.
    pub fn error(&self, line: usize, cause: impl fmt::Display) -> TextError {
        TextError::new(&self.name, Some(line), cause)
    }

    /// The whole text, with every line cleaned and ended by `\n`. A Markdown fence becomes a blank line.
    pub fn read_all(mut self) -> Result<String, TextError> {
        let mut text = String::new();
        while let Some(line) = self.next() {
            let line = line?.text;
            text += if is_divider(line.trim()) { "" } else { &line };
            text.push('\n');
            if text.len() > FILE_LIMIT {
                let cause = format!("the file is larger than the limit of {} MiB", FILE_LIMIT >> 20);
                return Err(TextError::new(&self.name, None, cause));
            }
        }
        Ok(text)
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<String, String> {
        let encoding = match bytes.is_ascii() {
            true => UTF_8,
            false => self.encoding.get_or_insert_with(|| encoding::detect(bytes, self.input.buffer())),
        };
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from);
        text.ok_or_else(|| {
            format!("this is not {}, as the earlier lines are; save the whole file as UTF-8", encoding.name())
        })
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled.map_err(|error| format!("cannot be read: {error}"))?,
            };
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let length = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0)).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(ending.is_some()));
            self.after_carriage_return = ending == Some(b'\r');
            match ending {
                _ if line.len() > LINE_LIMIT => {
                    return Err(format!("the line is longer than the limit of {} MiB", LINE_LIMIT >> 20));
                }
                Some(0) => return Err(NOT_TEXT.into()),
                Some(_) => return Ok(Some(line)),
                None => {}
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let bytes = self.next_bytes().transpose()?;
        self.number += 1;
        let text = bytes.and_then(|bytes| self.decode(&bytes));
        self.failed = text.is_err();
        Some(
            text.map(|text| Line { number: self.number, text: clean(text) })
                .map_err(|cause| self.error(self.number, cause)),
        )
    }
}

/// Whether a trimmed line only parts one text from another: a Markdown fence, or a rule such as `-----`.
pub fn is_divider(line: &str) -> bool {
    let is_a_rule = line.len() >= 3 && "-=_*".chars().any(|mark| line.chars().all(|c| c == mark));
    is_a_rule || line.starts_with("```") || line.starts_with("~~~")
}

/// The text with every kind of space made a plain one, and without invisible marks.
pub fn clean(text: String) -> String {
    const END_OF_DOS_FILE: char = '\u{1a}';
    if text.is_ascii() && !text.contains(END_OF_DOS_FILE) {
        return text;
    }
    // The two joiners, U+200C and U+200D, stay: some scripts spell names with them.
    let visible = |c: &char| {
        !matches!(*c, END_OF_DOS_FILE | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    text.chars().filter(visible).map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests;
