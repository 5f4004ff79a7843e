//! The static score of a position.
