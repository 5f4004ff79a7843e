//! The argument that is either a position or a list of them.

use std::path::Path;

use anyhow::{Result, anyhow};
use dualchess_core::record::list::{Entry, Reader};
use dualchess_core::record::text::{self, TextError};
use dualchess_core::rules::Variant;

use super::ItemCount;
use crate::storage::Guard;
use crate::storage::input;

pub(crate) enum Positions {
    One(Box<Entry>),
    List(Box<Reader>),
}

impl Positions {
    /// Reads `startpos` or a FEN with any moves, quoted or as separate words; or opens a file, or
    /// standard input for `-`.
    pub fn open(words: &[String], variant: Variant) -> Result<Positions> {
        let given = words.join(" ");
        // A position has no dot before its fields, and is more than one word unless it is `startpos`.
        let position = given.split([';', '#']).next().unwrap_or_default().trim();
        let is_one_word = !position.contains(char::is_whitespace);
        let like_a_path = position.contains(['.', '\\']) || (is_one_word && position.matches('/').count() < 2);
        match Entry::parse(&text::clean(given.clone()), variant) {
            Ok(entry) => Ok(Positions::One(Box::new(entry))),
            Err(_) if like_a_path || Path::new(&given).exists() => {
                // A list that is read while answers are added to it would never end.
                Guard::reading([&given]).standard_output()?;
                Ok(Positions::List(Box::new(input::positions(Path::new(&given), variant)?)))
            }
            Err(cause) => Err(anyhow!(cause)),
        }
    }

    /// Answers for each position. A list goes on past a bad line, and fails at its end.
    /// `answer` returns `Ok(Err(cause))` to refuse a position.
    pub fn answer_each(self, mut answer: impl FnMut(&Entry) -> Result<Result<(), String>>) -> Result<()> {
        let reader = match self {
            Positions::One(entry) => return answer(&entry)?.map_err(anyhow::Error::msg),
            Positions::List(reader) => reader,
        };
        let (mut items, name) = (ItemCount::default(), reader.name().to_owned());
        for entry in reader {
            let answered = match entry {
                Ok(entry) => answer(&entry)?.map_err(|cause| TextError::new(&name, Some(entry.line), cause)),
                Err(error) => Err(error),
            };
            match answered {
                Ok(()) => items.done += 1,
                Err(error) => items.skip(error),
            }
        }
        items.conclude("position", &name)
    }
}

impl IntoIterator for Positions {
    type Item = Result<Entry, TextError>;
    type IntoIter = Box<dyn Iterator<Item = Self::Item> + Send>;

    fn into_iter(self) -> Self::IntoIter {
        match self {
            Positions::One(entry) => Box::new(std::iter::once(Ok(*entry))),
            Positions::List(reader) => reader,
        }
    }
}
