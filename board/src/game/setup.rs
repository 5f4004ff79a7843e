//! Who plays a game, and on what terms.

use std::time::Duration;

use anyhow::{Result, ensure};
use dualchess_core::book::LONGEST_OFFER;
use dualchess_core::rules::{Side, Variant};
use serde::{Deserialize, Serialize};

use super::opening::Opening;
use dualchess_core::clock::TimeControl;

const LONGEST_CLOCK_SECONDS: u32 = 24 * 60 * 60;

/// Who a browser is to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    Guest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub variant: Variant,
    /// `startpos` or a FEN.
    pub start: String,
    pub white: Seat,
    pub black: Seat,
    pub clock: Option<ClockSetting>,
    /// Whether every second move of each side is made at random.
    pub party: bool,
    #[serde(default)]
    pub opening: Opening,
    /// The length of the offer, if it opens with the swap.
    #[serde(default = "one")]
    pub offer_plies: usize,
}

fn one() -> usize {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Seat {
    Person,
    Guest,
    Engine(EngineSeat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineSeat {
    /// A name in the server's list. If that engine is no longer attached, ours takes its place.
    pub engine: String,
    pub level: u8,
    pub plan: PlanChoice,
    pub risk: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlanChoice {
    Auto,
    Centre,
    Fortress,
    Amoeba,
    Catapult,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockSetting {
    pub seconds: u32,
    pub increment: u32,
}

impl From<ClockSetting> for TimeControl {
    fn from(setting: ClockSetting) -> TimeControl {
        let [base, increment] = [setting.seconds, setting.increment].map(|seconds| Duration::from_secs(seconds.into()));
        TimeControl { period: None, base, increment }
    }
}

impl Setup {
    pub fn seat(&self, side: Side) -> &Seat {
        if side == Side::White { &self.white } else { &self.black }
    }

    /// An engine's seat is the host's.
    pub fn role_at(&self, side: Side) -> Role {
        if *self.seat(side) == Seat::Guest { Role::Guest } else { Role::Host }
    }

    pub fn sides_of(&self, role: Role) -> Vec<Side> {
        let plays =
            |&side: &Side| matches!((self.seat(side), role), (Seat::Person, Role::Host) | (Seat::Guest, Role::Guest));
        Side::BOTH.into_iter().filter(plays).collect()
    }

    /// Whether two people play it, each in a browser of their own.
    pub fn is_by_link(&self) -> bool {
        [Role::Host, Role::Guest].into_iter().all(|role| !self.sides_of(role).is_empty())
    }

    pub fn swap_sides(&mut self) {
        std::mem::swap(&mut self.white, &mut self.black);
    }

    pub fn check(&self) -> Result<()> {
        for seat in [&self.white, &self.black] {
            if let Seat::Engine(EngineSeat { level, risk, .. }) = seat {
                ensure!((1..=10).contains(level) && *risk <= 100, "A level is from 1 to 10, and a risk from 0 to 100.");
            }
        }
        ensure!((1..=LONGEST_OFFER).contains(&self.offer_plies), "An offer has from 1 to {LONGEST_OFFER} plies.");
        if let Some(ClockSetting { seconds, increment }) = self.clock {
            let fits = (1..=LONGEST_CLOCK_SECONDS).contains(&seconds) && increment <= LONGEST_CLOCK_SECONDS;
            ensure!(fits, "A clock holds from a second to a day.");
        }
        Ok(())
    }
}

impl EngineSeat {
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let plan = format!("{:?}", self.plan).to_lowercase();
        // The book's moves are of full strength, and follow no plan.
        let own_book = (self.level == 10 && self.plan == PlanChoice::Auto).to_string();
        vec![("Level", self.level.to_string()), ("Plan", plan), ("Risk", self.risk.to_string()), ("OwnBook", own_book)]
    }
}
