//! Matches, their statistics, and self-play.
