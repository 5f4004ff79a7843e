//! Game review, puzzles and variant reports.
