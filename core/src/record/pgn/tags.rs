//! A game's tags.

use std::fmt;

/// The tags that every written game begins with, each with the value that means "unknown".
pub(super) const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// A game's tags, in the order given. Names ignore case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index_of(name).map(|index| self.0[index].1.as_str())
    }

    /// Adds or replaces a tag. A value such as `?`, which says nothing, removes it.
    pub fn set(&mut self, name: &str, value: impl fmt::Display) {
        let value = value.to_string();
        let is_unknown = ROSTER.iter().any(|(known, unknown)| known.eq_ignore_ascii_case(name) && value == *unknown);
        match self.index_of(name) {
            Some(index) if is_unknown => drop(self.0.remove(index)),
            Some(index) => self.0[index].1 = value,
            None if is_unknown => {}
            None => self.0.push((name.to_owned(), value)),
        }
    }

    /// Removes a tag, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        self.index_of(name).map(|index| self.0.remove(index).1)
    }

    /// Every tag's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
    }
}
