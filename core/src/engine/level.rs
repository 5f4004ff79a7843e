//! The levels below full strength, and the rating scale that runs through them.

use std::ops::RangeInclusive;

/// The level of full strength.
pub const TOP_LEVEL: u8 = 10;

/// The nodes, blindness and evaluation noise of levels 1 to 9. `python -m dualchess_tools.planner levels` measures the steps.
const LEVELS: [(u32, u32, u32); TOP_LEVEL as usize - 1] = [
    (78, 20, 100),
    (78, 13, 93),
    (104, 11, 78),
    (220, 7, 23),
    (600, 3, 0),
    (950, 1, 0),
    (1_400, 0, 0),
    (6_000, 0, 0),
    (200_000, 0, 0),
];

/// Each level is about so much stronger than the one below.
const ELO_STEP: u64 = 300;
pub(super) const ELO_RANGE: RangeInclusive<u64> = elo(1)..=elo(TOP_LEVEL - 1);
pub(super) const DEFAULT_ELO: u64 = elo(5);

/// A level's rating.
pub const fn elo(level: u8) -> u64 {
    ELO_STEP * level as u64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Handicap {
    pub nodes: u64,
    pub blindness: u32,
    pub eval_noise: i32,
}

impl Handicap {
    /// Between two levels, strength grows with the logarithm of the nodes.
    pub fn at(elo: u64) -> Handicap {
        let above_lowest = elo.clamp(*ELO_RANGE.start(), *ELO_RANGE.end()) - ELO_RANGE.start();
        let (index, part) = ((above_lowest / ELO_STEP) as usize, (above_lowest % ELO_STEP) as f64 / ELO_STEP as f64);
        let (low, high) = (LEVELS[index], LEVELS[(index + 1).min(LEVELS.len() - 1)]);
        let between = |low: u32, high: u32| (f64::from(low) + part * (f64::from(high) - f64::from(low))).round();
        Handicap {
            nodes: (f64::from(low.0) * (f64::from(high.0) / f64::from(low.0)).powf(part)).round() as u64,
            blindness: between(low.1, high.1) as u32,
            eval_noise: between(low.2, high.2) as i32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_passes_through_every_level_and_never_turns_back() {
        for (level, (nodes, blindness, noise)) in (1..).zip(LEVELS) {
            assert_eq!(Handicap::at(elo(level)), Handicap { nodes: nodes.into(), blindness, eval_noise: noise as i32 });
        }
        for [weaker, stronger] in ELO_RANGE.map(|elo| [elo, elo + 1].map(Handicap::at)) {
            assert!(weaker.nodes <= stronger.nodes && weaker.blindness >= stronger.blindness);
            assert!(weaker.eval_noise >= stronger.eval_noise);
        }
        assert_eq!(Handicap::at(2550).nodes, 34_641);
    }
}
