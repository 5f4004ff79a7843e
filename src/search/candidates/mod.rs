//! The moves that the search looks at first, each with a quick rating.
//!
//! A tall tower has hundreds of sowings and chains that differ little, so only the most promising
//! are offered. The picker falls back on the full list where a result depends on it.

mod quiets;
mod takes;

pub(super) use quiets::{Guide, push_quiets};
pub(super) use takes::{GAIN_SCALE, push_takes};

use crate::rules::Move;

/// The sets of towers that one tower's eating chains are followed through, shortest first.
const CHAINS_FOLLOWED: u32 = 24;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rated {
    pub mv: Move,
    pub rating: i32,
}
