//! Game review, puzzles and variant reports.

pub(crate) mod calibration;
pub(crate) mod review;
