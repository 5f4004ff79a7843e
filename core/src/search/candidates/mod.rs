//! The moves that the search looks at first, each with a quick rating.
//!
//! A tall tower has hundreds of sowings and chains that differ little, so only the most promising
//! are offered. The picker falls back on the full list where a result depends on it.

mod quiets;
mod shots;
mod takes;

pub(super) use quiets::{OrderingContext, push_quiet_bursts, push_quiets, push_safe_sowings};
pub(super) use takes::{GAIN_SCALE, push_takes};

use crate::rules::{Move, MoveKind, Position};

/// A candidate chain may yet be barred by what stands in its way; all other candidates are legal.
#[inline(always)]
pub(super) fn is_playable(mv: Move, position: &Position) -> bool {
    !matches!(mv.kind(), MoveKind::EatAndStop | MoveKind::EatAndMerge) || position.is_legal(mv)
}
