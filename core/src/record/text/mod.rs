//! Users' text files, read the same however they were saved: any line ending, a byte order mark,
//! UTF-16 or Windows-1252, and the invisible characters that pasting leaves behind.

mod encoding;

use std::fmt;

use std::io::{self, BufRead, Cursor, Read};

/// The most bytes in one line.
pub const LINE_LIMIT: usize = 1 << 20;
/// The most bytes in a file that is read whole. Files that are read by line may have any size.
pub const FILE_LIMIT: usize = 16 << 20;

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TextError {
    /// The file's name as the user gave it.
    pub name: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl TextError {
    pub fn new(name: &str, line: Option<usize>, cause: impl fmt::Display) -> TextError {
        TextError { name: name.to_owned(), line, cause: cause.to_string() }
    }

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
    input: Box<dyn BufRead + Send>,
    number: usize,
    after_carriage_return: bool,
    failed: bool,
}

impl Lines {
    /// The lines of any stream of bytes; `name` is what errors call it.
    pub fn new(name: &str, input: impl Read + Send + 'static) -> Result<Lines, TextError> {
        Ok(Lines::of(name, encoding::without_utf16(input).map_err(|error| TextError::unreadable(name, &error))?))
    }

    /// The lines of a text that is already in memory.
    pub fn from_text(name: &str, text: &str) -> Lines {
        Lines::of(name, Box::new(Cursor::new(text.to_owned())))
    }

    fn of(name: &str, input: Box<dyn BufRead + Send>) -> Lines {
        Lines { name: name.to_owned(), input, number: 0, after_carriage_return: false, failed: false }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// An error about one line of this text.
    pub fn error(&self, line: usize, cause: impl fmt::Display) -> TextError {
        TextError::new(&self.name, Some(line), cause)
    }

    /// The whole text, with every line cleaned and ended by `\n`.
    pub fn read_all(mut self) -> Result<String, TextError> {
        let mut text = String::new();
        while let Some(line) = self.next() {
            text += &line?.text;
            text.push('\n');
            if text.len() > FILE_LIMIT {
                let cause = format!("the file is larger than the limit of {} MiB", FILE_LIMIT >> 20);
                return Err(TextError::new(&self.name, None, cause));
            }
        }
        Ok(text)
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
                Some(0) => return Err("there is a zero byte, so this is not a text file".into()),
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
        self.failed = bytes.is_err();
        let line = |bytes| Line { number: self.number, text: clean(encoding::decode(bytes)) };
        Some(bytes.map(line).map_err(|cause| self.error(self.number, cause)))
    }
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
mod tests {
    use super::*;

    fn lines(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>, TextError> {
        Lines::new("test", Cursor::new(bytes.into()))?.map(|line| Ok(line?.text)).collect()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let expected = ["one two", "", "Ёж 🦔"];
        for ending in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                for last in ["", ending] {
                    let text = format!("{mark}one\u{a0}t\u{200b}wo{ending}{ending}Ёж 🦔{last}");
                    let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
                    for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                        assert_eq!(lines(bytes).unwrap(), expected, "{text:?}");
                    }
                }
            }
        }
        assert_eq!(lines(*b"\x93Ren\xe9\x94").unwrap(), ["“René”"]);
    }

    #[test]
    fn endless_and_binary_input_is_refused() {
        let mut endless = Lines::new("test", Cursor::new("a\n").chain(io::repeat(b'x'))).unwrap().skip(1);
        let error = endless.next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), "test, line 2: the line is longer than the limit of 1 MiB");
        assert!(endless.next().is_none());
        assert!(lines(*b"text\0").unwrap_err().cause.contains("not a text file"));
        assert!(lines(*b"\x1f\x8b\x08\0").unwrap_err().cause.contains("compressed"));
    }
}
