//! Matches, their statistics, and self-play.

pub(crate) mod adjudication;
pub(crate) mod client;
pub(crate) mod clock;
pub(crate) mod openings;
pub(crate) mod played;
pub(crate) mod referee;
pub(crate) mod selfplay;
pub(crate) mod stats;
pub(crate) mod tournament;
