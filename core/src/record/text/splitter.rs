//! Bytes into lines of text, for files and for the protocol.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Encoding, LINE_LIMIT, MISFIT, clean};

/// Why a line's text is not what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The text is only the beginning of the line.
    TooLong,
    /// The text has [`MISFIT`] for each zero byte. Columns count characters, from 1.
    Zero { column: usize },
    /// The text has [`MISFIT`] for what does not fit the encoding. The first such byte is known only in UTF-8.
    Misfit { column: usize, byte: Option<u8> },
}

/// Cuts a stream at LF, CRLF and CR. It goes on after any fault in a line.
pub(crate) struct Splitter<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    encoding: Encoding,
    /// What the user can do about a text in another encoding.
    pub(super) cure: &'static str,
    is_begun: bool,
    is_marked: bool,
    after_carriage_return: bool,
    in_a_long_line: bool,
}

impl<'a> Splitter<'a> {
    /// `encoding` holds unless the stream begins with a byte order mark.
    pub fn new(input: impl Read + Send + 'a, encoding: Encoding) -> Splitter<'a> {
        Splitter {
            input: Box::new(BufReader::new(input)),
            encoding,
            cure: "name the encoding, as in --encoding windows-1252",
            is_begun: false,
            is_marked: false,
            after_carriage_return: false,
            in_a_long_line: false,
        }
    }

    /// The next line, cleaned and without its ending; `None` at the end of the stream.
    pub fn next_line(&mut self) -> io::Result<Option<(String, Option<Fault>)>> {
        if !std::mem::replace(&mut self.is_begun, true) {
            self.begin()?;
        }
        while self.in_a_long_line {
            self.next_bytes()?;
        }
        let Some(bytes) = self.next_bytes()? else { return Ok(None) };
        let fault = if self.in_a_long_line { Some(Fault::TooLong) } else { self.fault_in(&bytes) };
        let text = String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        Ok(Some((clean(if fault.is_some() { text.replace('\0', MISFIT) } else { text }), fault)))
    }

    /// A fault in words, with its cure.
    pub fn describe(&self, fault: Fault) -> String {
        let (encoding, cure) = (self.encoding, self.cure);
        match fault {
            Fault::TooLong => format!("the line is longer than the limit of {} MiB", LINE_LIMIT >> 20),
            Fault::Zero { column } => format!("there is a zero byte in column {column}; remove it"),
            Fault::Misfit { column, byte } => {
                let byte = byte.map_or("a byte".into(), |byte| format!("the byte 0x{byte:02X}"));
                let cause = format!("{byte} in column {column} is not {encoding}");
                match self.is_marked {
                    true => format!("{cause}, which the byte order mark names; correct the line"),
                    false => format!("{cause}; correct the line, or {cure}"),
                }
            }
        }
    }

    /// The decoder would wait for three bytes, which a client's first command need not have, and would not
    /// say which mark it found. So the mark is read here.
    fn begin(&mut self) -> io::Result<()> {
        let mut head = Vec::new();
        self.input.by_ref().take(3).read_until(b'\n', &mut head)?;
        if let Some(marked) = Encoding::of_mark(&head) {
            (self.encoding, self.is_marked) = (marked, true);
        }
        let input = Cursor::new(head).chain(std::mem::replace(&mut self.input, Box::new(io::empty())));
        self.input = match self.encoding == Encoding::default() {
            true => Box::new(input),
            false => {
                Box::new(BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(self.encoding.0)).build(input)))
            }
        };
        Ok(())
    }

    fn fault_in(&self, bytes: &[u8]) -> Option<Fault> {
        let column =
            |at: usize| 1 + String::from_utf8_lossy(&bytes[..at]).trim_start_matches('\u{feff}').chars().count();
        if let Some(at) = bytes.iter().position(|&byte| byte == 0) {
            return Some(Fault::Zero { column: column(at) });
        }
        // UTF-8 comes as it is, and may hold the replacement character itself. In all else the decoder has put it.
        let (at, byte) = match str::from_utf8(bytes) {
            Err(error) => (error.valid_up_to(), Some(bytes[error.valid_up_to()])),
            Ok(_) if self.encoding == Encoding::default() => return None,
            Ok(text) => (text.find(MISFIT)?, None),
        };
        Some(Fault::Misfit { column: column(at), byte })
    }

    /// Reads to the end of a line, or to the limit: an endless line must be refused, not waited for.
    fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        self.in_a_long_line = false;
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                filled => filled?,
            };
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let length = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(buffer.len());
            let taken = length.min(LINE_LIMIT - line.len());
            let ending = buffer.get(length).copied().filter(|_| taken == length);
            line.extend_from_slice(&buffer[..taken]);
            self.input.consume(taken + usize::from(ending.is_some()));
            (self.after_carriage_return, self.in_a_long_line) = (ending == Some(b'\r'), taken < length);
            if ending.is_some() || self.in_a_long_line {
                return Ok(Some(line));
            }
        }
    }
}
