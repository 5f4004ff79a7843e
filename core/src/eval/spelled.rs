//! A move together with its text, for results that outlive their position.

use std::fmt;

use crate::rules::{Move, Position, Spelling};

/// A move with its text. It is serialized in the wire spelling, and displayed in the marked one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelled {
    /// The move.
    pub mv: Move,
    /// As the protocol and JSON write it.
    pub wire: String,
    /// As PGN and text for people write it.
    pub marked: String,
}

impl Spelled {
    /// The moves of a legal line.
    pub(crate) fn line(position: &Position, line: &[Move]) -> Vec<Spelled> {
        position.along(line).map(|(position, mv)| Spelled::new(&position, mv)).collect()
    }

    /// `mv` must be legal in `position`.
    pub(crate) fn new(position: &Position, mv: Move) -> Spelled {
        let draft = position.draft(mv);
        Spelled { mv, wire: draft.spell(Spelling::Wire), marked: draft.spell(Spelling::Marked) }
    }
}

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.marked)
    }
}

impl serde::Serialize for Spelled {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.wire)
    }
}
