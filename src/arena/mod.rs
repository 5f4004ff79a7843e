//! Matches and their statistics.

pub(crate) mod adjudication;
pub(crate) mod client;
pub(crate) mod openings;
pub(crate) mod played;
pub(crate) mod referee;
pub(crate) mod stats;
pub(crate) mod tournament;
