//! Position lists: one position a line, then any `; key value` fields, or the same in EPD's layout.

mod entry;
mod fields;
#[cfg(test)]
mod tests;

use std::iter::Peekable;

pub use entry::Entry;
pub use fields::moves_in;

use super::text::{Line, Lines, TextError, is_divider};
use crate::rules::{Variant, excerpt};

/// The entries of a list, read as they are needed. A bad line is an item, and the list goes on.
pub struct Reader {
    name: String,
    lines: Peekable<Box<dyn Iterator<Item = Result<Line, TextError>> + Send>>,
    variant: Variant,
    at_start: bool,
}

impl Reader {
    /// `variant` is for the lines that name none.
    pub fn new(lines: Lines, variant: Variant) -> Reader {
        let name = lines.name().to_owned();
        let is_blank = |line: &Line| {
            let rest = line.text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ';' | ',' | '"'));
            rest.is_empty() || rest.starts_with(['#', '%']) || rest.starts_with("//") || is_divider(rest.trim_end())
        };
        let lines: Box<dyn Iterator<Item = _> + Send> =
            Box::new(lines.filter(move |line| !line.as_ref().is_ok_and(is_blank)));
        Reader { name, lines: lines.peekable(), variant, at_start: true }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole list, for callers that need all of it: a bad line or an empty list is an error.
    pub fn read_all(mut self) -> Result<Vec<Entry>, TextError> {
        let entries = self.by_ref().collect::<Result<Vec<_>, _>>()?;
        if entries.is_empty() {
            return Err(TextError::new(&self.name, None, "it holds no position"));
        }
        Ok(entries)
    }

    /// A first line is a title if more follows and it is nothing like a position.
    fn is_title(&mut self, text: &str) -> bool {
        let text = text.trim().to_lowercase();
        let like_a_position = text.contains("startpos") || text.contains(" moves ") || text.matches('/').count() >= 2;
        std::mem::take(&mut self.at_start) && !like_a_position && self.lines.peek().is_some()
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = match self.lines.next()? {
            Ok(line) => line,
            Err(error) => {
                self.at_start = false;
                return Some(Err(error));
            }
        };
        if self.at_start && self.is_title(&line.text) {
            log::warn!("{}, line {}: '{}' is taken as a title", self.name, line.number, excerpt(line.text.trim()));
            return self.next();
        }
        Some(match Entry::parse(&line.text, self.variant) {
            Ok(entry) => Ok(Entry { line: line.number, ..entry }),
            Err(cause) => Err(TextError::new(&self.name, Some(line.number), cause)),
        })
    }
}
