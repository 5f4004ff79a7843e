//! A move together with its text, for results that outlive their position.

use std::fmt;

use crate::rules::{Move, Position, Spelling};

/// It is serialized in the wire spelling, and displayed in the marked one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelled {
    pub mv: Move,
    pub wire: String,
    pub marked: String,
}

impl Spelled {
    /// `mv` must be legal in `position`.
    pub fn new(position: &Position, mv: Move) -> Spelled {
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
