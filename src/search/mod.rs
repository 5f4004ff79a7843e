//! The tree search.
