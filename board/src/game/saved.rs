//! A game as it is stored.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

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
    /// White's and Black's milliseconds.
    pub clocks: Option<[u32; 2]>,
    pub forfeit: Option<Ending>,
    pub key: Option<String>,
    pub paused: bool,
    pub revision: u64,
    #[serde(flatten)]
    pub link: Link,
}

/// What passes between two people who play by a link.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    /// What one of them has proposed, and who.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<(Offer, Role)>,
    /// The invitation to the next game, once both have agreed to one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch: Option<String>,
    /// The revisions at which the host has asked an engine about the position.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub engine_help: BTreeSet<u64>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    TakeBack,
    Swap,
    Draw,
    Rematch,
}
