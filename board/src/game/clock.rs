//! A game's one clock. It is saved with the time of day at which it was last counted, so every board that shares the
//! game reads the same time from it. A board counts it once a second for as long as a page shows the game.

use std::time::Duration;

use dualchess_core::clock::Clocks;
use dualchess_core::rules::Side;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::state::GameState;
use crate::moves::Ending;

/// A longer time between two counts means that no page showed the game, and is not charged. A reload takes less.
const LONGEST_GAP: Duration = Duration::from_secs(5);
/// Each side's first move is free, so that no clock runs before both players are there.
const FREE_PLIES: usize = 2;

/// The clock as it is stored.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// White's and Black's milliseconds.
    pub clocks: Option<[u32; 2]>,
    /// When they had that much, in milliseconds since 1970, if the clock is running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counted_at: Option<u64>,
}

impl GameState {
    /// The plies before the clocks start.
    pub(super) fn free_plies(&self) -> usize {
        self.opening_plies() + FREE_PLIES
    }

    pub fn clock_runs(&self) -> bool {
        self.counted_at.is_some()
    }

    /// The clocks as they stand at this moment.
    pub fn clocks_at(&self, now: Duration) -> Option<Clocks> {
        let gap = self.counted_at.map(|counted_at| now.saturating_sub(counted_at));
        let mut clocks = self.clocks?;
        clocks.charge(self.turn(), gap.filter(|&gap| gap <= LONGEST_GAP).unwrap_or_default());
        Some(clocks)
    }

    /// How long until the running clock runs out.
    pub fn time_to_flag(&self, now: Duration) -> Option<Duration> {
        Some(self.clocks_at(now).filter(|_| self.clock_runs())?.left(self.turn()))
    }

    /// Counts the clock up to `now`, which ends the game if it has run out, and then makes a change.
    pub fn change_at(&mut self, now: Duration, change: impl FnOnce(&mut GameState)) {
        let has_run_out = self.time_to_flag(now) == Some(Duration::ZERO);
        self.clocks = self.clocks_at(now);
        if has_run_out {
            self.end(Ending::time_forfeit(self.turn()));
        }
        change(self);
        let runs = self.clocks.is_some() && self.goes_on() && self.plies() >= self.free_plies();
        self.counted_at = runs.then_some(now);
    }

    pub(super) fn reading(&self) -> Reading {
        let counted_at = self.counted_at.map(|time| time.as_millis() as u64);
        Reading { clocks: self.clocks.map(milliseconds), counted_at }
    }

    pub fn set_clock(&mut self, Reading { clocks, counted_at }: Reading) {
        self.clocks = self.setup.clock.map(|setting| Clocks::resume(setting.into(), clocks));
        self.counted_at = counted_at.map(Duration::from_millis);
    }

    pub fn clock_view(&self, now: Duration) -> Option<Value> {
        let [white, black] = milliseconds(self.clocks_at(now)?);
        Some(json!({ "white": white, "black": black, "running": self.clock_runs() }))
    }
}

fn milliseconds(clocks: Clocks) -> [u32; 2] {
    Side::BOTH.map(|side| clocks.left(side).as_millis().try_into().unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::super::samples::{game, person, play};
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn running_since(start: Duration) -> GameState {
        let mut state = game(person());
        state.change_at(start, |state| play(state, "Rc3-c4 Rb6-b5"));
        state
    }

    #[test]
    fn a_saved_clock_runs_on_over_a_reload_and_stands_over_a_longer_gap() {
        let saved = running_since(100 * SECOND).saved();
        for (now, left) in [(103, 57_000), (105, 55_000), (106, 60_000), (90, 60_000)] {
            let mut state = GameState::restore(saved.clone()).unwrap();
            state.change_at(now * SECOND, |_| {});
            assert_eq!(state.reading().clocks, Some([left, 60_000]), "at {now} s");
            assert_eq!(state.time_to_flag((now + 1) * SECOND), Some(Duration::from_millis(left.into()) - SECOND));
        }
    }

    #[test]
    fn two_boards_that_count_in_turns_charge_each_second_once() {
        let mut saved = running_since(Duration::ZERO).saved();
        for half_seconds in 1..=120 {
            assert!(saved.forfeit.is_none());
            let mut state = GameState::restore(saved).unwrap();
            state.change_at(half_seconds * SECOND / 2, |_| {});
            saved = state.saved();
        }
        assert_eq!(saved.forfeit, Some(Ending::time_forfeit(Side::White)));
        assert!(saved.clock == Reading { clocks: Some([0, 60_000]), counted_at: None });
    }
}
