//! Text that people store: PGN, position lists and variant files.
