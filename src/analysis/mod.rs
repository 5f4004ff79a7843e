//! Game review, puzzles and variant reports.

pub(crate) mod puzzles;
pub(crate) mod review;
pub(crate) mod variants;
