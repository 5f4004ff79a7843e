//! The two clocks of a game.

use std::time::{Duration, Instant};

use dualchess_core::rules::Side;

use super::setup::Pace;

#[derive(Clone, Copy, Debug)]
pub(super) struct Clocks {
    left: [Duration; 2],
    pub increment: Duration,
    /// Whose clock runs, and since when.
    running: Option<(Side, Instant)>,
}

impl Clocks {
    /// Stopped clocks, with the milliseconds that are left on each if the game has begun.
    pub fn new(pace: Pace, left: Option<[u32; 2]>) -> Clocks {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        let left = left.map_or([seconds(pace.seconds); 2], |left| left.map(|ms| Duration::from_millis(ms.into())));
        Clocks { left, increment: seconds(pace.increment), running: None }
    }

    pub fn left(&self, side: Side) -> Duration {
        let spent = self.running.filter(|&(whose, _)| whose == side).map(|(_, since)| since.elapsed());
        self.left[side.index()].saturating_sub(spent.unwrap_or_default())
    }

    pub fn milliseconds(&self) -> [u32; 2] {
        Side::BOTH.map(|side| self.left(side).as_millis().try_into().unwrap_or(u32::MAX))
    }

    /// How long until the running clock runs out.
    pub fn time_to_flag(&self) -> Option<Duration> {
        self.running.map(|(side, _)| self.left(side))
    }

    pub fn start(&mut self, side: Side) {
        self.running = Some((side, Instant::now()));
    }

    /// Returns the side whose time has run out, if the running clock's has.
    pub fn stop(&mut self) -> Option<Side> {
        let (side, _) = self.running?;
        self.left[side.index()] = self.left(side);
        self.running = None;
        self.left[side.index()].is_zero().then_some(side)
    }

    pub fn add_increment(&mut self, side: Side) {
        self.left[side.index()] += self.increment;
    }
}
