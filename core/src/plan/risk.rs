//! Risk: behind, shun draws and set traps; ahead, exchange.

use std::fmt;

use serde::Serialize;

use super::candidates::{by_glance, candidates, glance};
use crate::coefficients::planning::*;
use crate::coefficients::{Coefficients, Id};
use crate::eval::threats::Tension;
use crate::eval::{Evaluator, SCORE_LIMIT, UNIT};
use crate::ratings::is_crowded;
use crate::rules::{Move, Position};

/// A greater lead or deficit widens no margin further.
const GREATEST_LEAD: i32 = 10 * UNIT;

/// The moves that are considered, and of those the ones that are favoured.
const CONSIDERED: usize = 8;
const FAVOURED: usize = 3;

/// How boldly the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// Ahead, it exchanges.
    Safe,
    /// As well as it can.
    Normal,
    /// Behind, it avoids draws and sets traps.
    Risky,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["safe", "normal", "risky"][*self as usize])
    }
}

/// What a setting of risk asks for in one position.
pub struct Stance<'a> {
    position: &'a Position,
    coefficients: &'a Coefficients,
    /// The static score with what can be taken at once; 0 without risk.
    lead: i32,
    risk: i32,
}

impl<'a> Stance<'a> {
    /// `risk` is from 0 to 100.
    pub fn new(position: &'a Position, evaluator: &'a Evaluator, risk: u8) -> Stance<'a> {
        let pending = || if is_crowded(position) { 0 } else { Tension::new(position).worst_loss(position.theirs()) };
        let lead = if risk == 0 { 0 } else { evaluator.score(position) + pending() * UNIT };

        Stance { position, coefficients: evaluator.coefficients(), lead, risk: risk.into() }
    }

    pub fn mode(&self) -> Mode {
        match self.lead {
            lead if lead.abs() < self.coefficients[RISK_LEAD] => Mode::Normal,
            1.. => Mode::Safe,
            _ => Mode::Risky,
        }
    }

    /// How much worse than even a draw is. It keeps pace with the deficit, or a draw would tempt again.
    pub fn contempt(&self) -> i32 {
        if self.mode() == Mode::Risky { self.share(RISK_CONTEMPT, SCORE_LIMIT).min(SCORE_LIMIT) } else { 0 }
    }

    /// Moves to prefer, each with what it may cost.
    pub fn favourites(&self) -> Vec<(Move, i32)> {
        let margin = |mv| match self.mode() {
            Mode::Risky => self.share(RISK_TRAP, GREATEST_LEAD) * pitfalls(&self.position.after(mv)) / 100,
            _ => self.share(RISK_TRADE, GREATEST_LEAD) * i32::from(self.position.taken_by(mv).any()),
        };
        if self.mode() == Mode::Normal || is_crowded(self.position) {
            return Vec::new();
        }
        let considered = by_glance(self.position).into_iter().take(CONSIDERED);
        let mut favourites: Vec<(Move, i32)> =
            considered.map(|mv| (mv, margin(mv))).filter(|&(_, margin)| margin > 0).collect();
        favourites.sort_by_key(|&(_, margin)| -margin);
        favourites.truncate(FAVOURED);
        favourites
    }

    /// Of the lead or deficit, counted up to `most`.
    fn share(&self, percentage: Id, most: i32) -> i32 {
        self.lead.abs().min(most) * self.coefficients[percentage] / 100 * self.risk / 100
    }
}

/// The percentage of the moves that lose mass, where another would not.
fn pitfalls(position: &Position) -> i32 {
    let glances: Vec<i32> = candidates(position).into_iter().map(|mv| glance(position, mv)).collect();
    let par = glances.iter().copied().max().unwrap_or(0).min(0);
    (100 * glances.iter().filter(|&&glance| glance < par).count() / glances.len().max(1)) as i32
}
