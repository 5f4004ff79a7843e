//! A game as it is stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::clock::Reading;
use super::opening::Settled;
use super::{Role, Setup};
use crate::moves::Ending;

pub const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub version: u32,
    pub setup: Setup,
    pub moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settled: Option<Settled>,
    #[serde(flatten)]
    pub clock: Reading,
    pub forfeit: Option<Ending>,
    pub key: Option<String>,
    pub paused: bool,
    pub revision: u64,
    #[serde(flatten)]
    pub link: Link,
    #[serde(flatten)]
    pub header: Header,
}

impl Saved {
    pub fn is_same_but_for_clock(&self, other: &Saved) -> bool {
        *self == Saved { clock: self.clock, ..other.clone() }
    }
}

/// What is noted about a game, beside its moves.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// In seconds since 1970.
    pub started: Option<u64>,
    /// The host's and the guest's, if they have given one.
    pub names: [Option<String>; 2],
    pub aids: BTreeSet<Aid>,
    /// How many plies had been made when the players last changed sides.
    pub seated_after: usize,
    pub deleted: bool,
}

/// What keeps a game out of the player's record.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aid {
    Hint,
    TakeBack,
    Swap,
}

/// What passes between two people who play by a link.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    /// What one of them has proposed, and who.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<(Offer, Role)>,
    /// The last offer, if it came to nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Dropped>,
    /// The invitation to the next game, once both have agreed to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch: Option<String>,
    /// The revisions at which the host has asked an engine about the position.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub engine_help: BTreeSet<u64>,
}

impl Link {
    /// One of the two declines the other's offer, or withdraws their own.
    pub fn drop_offer(&mut self, by: Role) {
        if let Some((kind, maker)) = self.offer.take() {
            self.dropped = Some(Dropped { kind, by, withdrawn: maker == by });
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub kind: Offer,
    pub by: Role,
    pub withdrawn: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    TakeBack,
    Swap,
    Draw,
    Rematch,
}
