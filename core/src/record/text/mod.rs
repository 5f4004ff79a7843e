//! Users' text files, read the same however they were saved: any line ending, a byte order mark, and the
//! invisible characters that pasting leaves behind. The encoding is UTF-8 unless a mark or the user names another.

mod encoding;
mod splitter;

use std::fmt;
use std::io::{self, Cursor, Read};

pub use encoding::{Encoding, UnknownEncoding};
pub(crate) use splitter::{Fault, Splitter};

/// The most bytes in one line.
pub const LINE_LIMIT: usize = 1 << 20;
/// The most bytes in a file that is read whole. Files that are read by line may have any size.
pub const FILE_LIMIT: usize = 16 << 20;

/// What stands for bytes that do not fit the encoding: the replacement character.
pub const MISFIT: &str = "\u{fffd}";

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
    /// Which bytes did not fit the encoding, and the cure. Only [`Lines::next_lossy`] gives such a line.
    pub misfit: Option<String>,
}

/// The lines of a text, read as they are needed. A line that does not fit the encoding is an error among
/// the items, and the text goes on. Any other error is the last item.
pub struct Lines {
    name: String,
    splitter: Splitter<'static>,
    number: usize,
    /// Whether a line with some sound text has been read.
    is_text: bool,
    failed: bool,
}

impl Lines {
    /// The lines of a stream in UTF-8, or in UTF-16 with its byte order mark; `name` is what errors call it.
    pub fn from_reader(name: &str, input: impl Read + Send + 'static) -> Lines {
        Lines::decoding(name, input, Encoding::default())
    }

    /// The lines of a stream in `encoding`, unless a byte order mark names another.
    pub fn decoding(name: &str, input: impl Read + Send + 'static, encoding: Encoding) -> Lines {
        Lines { name: name.into(), splitter: Splitter::new(input, encoding), number: 0, is_text: false, failed: false }
    }

    /// The lines of a text that is already in memory.
    pub fn from_text(name: &str, text: &str) -> Lines {
        Lines::from_reader(name, Cursor::new(text.to_owned()))
    }

    /// Says how to name an encoding where there is no `--encoding`, as a phrase that begins with a verb.
    pub fn with_cure(mut self, cure: &'static str) -> Lines {
        self.splitter.cure = cure;
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many lines have been read.
    pub fn taken(&self) -> usize {
        self.number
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

    /// The next line, with [`MISFIT`] for bytes that do not fit the encoding. An error is the last item.
    pub fn next_lossy(&mut self) -> Option<Result<Line, TextError>> {
        if self.failed {
            return None;
        }
        let read = self.splitter.next_line().transpose()?;
        self.number += 1;
        let line = match read {
            Err(error) => Err(format!("cannot be read: {error}")),
            Ok((_, Some(Fault::Zero { .. }))) if !self.is_text => Err(NOT_TEXT.into()),
            Ok((_, Some(Fault::TooLong))) => Err(self.splitter.describe(Fault::TooLong)),
            Ok((text, fault)) => {
                self.is_text |= fault.is_none() && !text.is_empty();
                Ok(Line { number: self.number, text, misfit: fault.map(|fault| self.splitter.describe(fault)) })
            }
        };
        self.failed = line.is_err();
        Some(line.map_err(|cause| self.error(self.number, cause)))
    }
}

impl Iterator for Lines {
    type Item = Result<Line, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_lossy()?.and_then(|line| match line.misfit {
            Some(cause) => Err(self.error(line.number, cause)),
            None => Ok(line),
        }))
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
