//! People's text formats: PGN, position lists and variants.

pub mod list;
pub mod pgn;
pub mod text;
pub mod variant;
