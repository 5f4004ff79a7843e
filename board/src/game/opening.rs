//! The ways in which a game can open, and how far one has come.

use anyhow::{Result, ensure};
use dualchess_core::rules::{Move, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::setup::{Role, Setup};
use super::state::GameState;
use crate::review::OPENING_PLIES_TAG;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    #[default]
    Plain,
    /// One player makes the first move, or the first few of both sides, and the other chooses a side.
    Swap,
    /// The first plies are drawn from the level ones.
    Lot,
}

/// What a fair opening has settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Settled {
    /// The side that was taken after the offer.
    Chosen(Side),
    /// This many plies were drawn by lot.
    Drawn(usize),
}

/// What a fair opening is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Offer,
    Choice,
    Draw,
}

impl GameState {
    pub(super) fn step(&self) -> Option<Step> {
        match (self.setup.opening, self.plies()) {
            _ if self.settled.is_some() || self.ending().is_some() => None,
            (Opening::Swap, plies) if plies < self.setup.offer_plies => Some(Step::Offer),
            (Opening::Swap, plies) if plies == self.setup.offer_plies => Some(Step::Choice),
            (Opening::Lot, 0) => Some(Step::Draw),
            _ => None,
        }
    }

    /// How many plies are offered or have been drawn.
    pub(super) fn opening_plies(&self) -> usize {
        match (self.setup.opening, self.settled) {
            (Opening::Swap, _) => self.setup.offer_plies,
            (_, Some(Settled::Drawn(plies))) => plies.min(self.plies()),
            _ => 0,
        }
    }

    /// The seat whose player is to act. Until the choice, the one who offers sits at the side that moves first.
    pub(super) fn acting_seat(&self) -> Side {
        match self.step() {
            Some(Step::Offer) => self.game.start().side_to_move(),
            Some(Step::Choice) => !self.game.start().side_to_move(),
            Some(Step::Draw) | None => self.turn(),
        }
    }

    /// Where the player sits who made the offer.
    pub(super) fn offering_seat(&self) -> Side {
        if let Some(Settled::Chosen(side)) = self.settled { !side } else { self.game.start().side_to_move() }
    }

    /// Whether the choice has made the players change seats.
    fn has_swapped(&self) -> bool {
        self.settled == Some(Settled::Chosen(self.game.start().side_to_move()))
    }

    pub(super) fn is_choice_of(&self, role: Role) -> bool {
        self.step() == Some(Step::Choice) && self.is_turn_of(role)
    }

    pub(super) fn choose_as(&mut self, role: Role, side: Side) -> Result<()> {
        ensure!(self.is_choice_of(role), "It is not your choice.");
        self.choose(side);
        Ok(())
    }

    pub fn choose(&mut self, side: Side) {
        (self.settled, self.link.offer) = (Some(Settled::Chosen(side)), None);
        if self.has_swapped() {
            self.setup.swap_sides();
        }
        self.revision += 1;
    }

    pub(super) fn take_back_choice(&mut self) {
        if self.has_swapped() {
            self.setup.swap_sides();
        }
        self.settled = None;
    }

    pub fn open_with(&mut self, drawn: &[Move]) {
        drawn.iter().for_each(|&mv| self.game.push(mv));
        self.settled = Some(Settled::Drawn(drawn.len()));
        self.revision += 1;
    }

    /// The other player begins it, whichever side was chosen in this game.
    pub(super) fn next_game(&self) -> Setup {
        let mut next = self.setup.clone();
        if !self.has_swapped() {
            next.swap_sides();
        }
        next
    }

    pub(super) fn opening_view(&self, role: Role) -> Value {
        let mut tags = json!({ "Opening": self.setup.opening });
        let plies = self.opening_plies();
        let chosen = matches!(self.settled, Some(Settled::Chosen(_))).then(|| !self.offering_seat());
        if chosen.is_some() {
            tags["OfferedBy"] = self.offering_seat().to_string().into();
        }
        if plies > 0 {
            tags[OPENING_PLIES_TAG] = plies.to_string().into();
        }
        json!({ "step": self.step(), "your_choice": self.is_choice_of(role), "chosen": chosen, "plies": plies, "tags": tags })
    }
}
