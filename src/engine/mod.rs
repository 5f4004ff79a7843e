//! The engine as one object: options, a game, and searches.
