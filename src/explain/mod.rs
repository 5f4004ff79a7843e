//! Reasons in words, and diagrams.
