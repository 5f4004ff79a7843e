//! The grades of a move.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    /// For a move other than the best, by the expected result that it loses.
    pub fn for_losing(lost: f64) -> Verdict {
        match lost {
            ..0.05 => Verdict::Good,
            ..0.10 => Verdict::Inaccuracy,
            ..0.20 => Verdict::Mistake,
            _ => Verdict::Blunder,
        }
    }

    pub fn is_error(self) -> bool {
        self > Verdict::Good
    }

    pub fn name(self) -> &'static str {
        ["Best", "Good", "Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["", "", "?!", "?", "??"][self as usize]
    }

    /// The number of its mark in PGN.
    pub fn glyph(self) -> Option<u8> {
        [None, None, Some(6), Some(2), Some(4)][self as usize]
    }
}
