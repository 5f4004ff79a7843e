//! A score, as searches report it and records store it.

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// An estimate, with a unit of mass at about 100.
    Cp(i32),
    /// A forced win in this many moves, or a forced loss if negative.
    Mate(i32),
}
