//! Who plays a game, and on what terms.

use std::time::Duration;

use anyhow::{Result, ensure};
use dualchess_core::rules::{Side, Variant};
use serde::{Deserialize, Serialize};

use crate::arena::clock::TimeControl;

const LONGEST_CLOCK_SECONDS: u32 = 24 * 60 * 60;

/// Who a browser is to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Role {
    Host,
    Guest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::gui) struct Setup {
    pub(super) variant: Variant,
    /// `startpos` or a FEN.
    pub(super) start: String,
    pub(super) white: Seat,
    pub(super) black: Seat,
    pub(super) clock: Option<Pace>,
    /// Whether every second move of each side is made at random.
    pub(super) party: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Seat {
    Person,
    Guest,
    Engine(Opponent),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Opponent {
    /// A name in the server's list. If that engine is no longer attached, ours takes its place.
    pub engine: String,
    pub level: u8,
    pub plan: Style,
    pub risk: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Style {
    Auto,
    Centre,
    Fortress,
    Amoeba,
    Catapult,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Pace {
    pub seconds: u32,
    pub increment: u32,
}

impl From<Pace> for TimeControl {
    fn from(pace: Pace) -> TimeControl {
        let [base, increment] = [pace.seconds, pace.increment].map(|seconds| Duration::from_secs(seconds.into()));
        TimeControl { period: None, base, increment }
    }
}

impl Setup {
    pub(super) fn seat(&self, side: Side) -> &Seat {
        if side == Side::White { &self.white } else { &self.black }
    }

    pub(super) fn sides_of(&self, role: Role) -> Vec<Side> {
        let plays =
            |&side: &Side| matches!((self.seat(side), role), (Seat::Person, Role::Host) | (Seat::Guest, Role::Guest));
        Side::BOTH.into_iter().filter(plays).collect()
    }

    pub(super) fn check(&self) -> Result<()> {
        for seat in [&self.white, &self.black] {
            if let Seat::Engine(Opponent { level, risk, .. }) = seat {
                ensure!((1..=10).contains(level) && *risk <= 100, "A level is from 1 to 10, and a risk from 0 to 100.");
            }
        }
        if let Some(Pace { seconds, increment }) = self.clock {
            let fits = (1..=LONGEST_CLOCK_SECONDS).contains(&seconds) && increment <= LONGEST_CLOCK_SECONDS;
            ensure!(fits, "A clock holds from a second to a day.");
        }
        Ok(())
    }
}

impl Opponent {
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let plan = format!("{:?}", self.plan).to_lowercase();
        vec![("Level", self.level.to_string()), ("Plan", plan), ("Risk", self.risk.to_string())]
    }
}
