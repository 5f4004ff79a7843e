//! A game as it is stored.

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::gui::moves::Ending;

pub const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub version: u32,
    pub setup: Setup,
    pub moves: Vec<String>,
    /// White's and Black's milliseconds.
    pub clocks: Option<[u32; 2]>,
    pub forfeit: Option<Ending>,
    pub key: Option<String>,
    pub paused: bool,
    pub revision: u64,
}
