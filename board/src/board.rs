//! What all of a board's pages share: its engines, games and analyses.

use std::sync::Arc;
use std::time::Duration;

use dualchess_core::search::Limits;

use crate::analysis::{self, Library};
use crate::engines::EngineList;
use crate::game;
use crate::play::Games;
use crate::store::{Folder, Storage};

/// For a move without a clock and for a hint, unless the user gives another limit.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
/// The nodes for each position of a review, unless the user gives another limit.
pub const REVIEW_NODES: u64 = 150_000;

pub struct Config {
    pub engines: EngineList,
    /// For each position of a review.
    pub review_limits: Limits,
    pub games: Arc<dyn Storage>,
    pub analyses: Arc<dyn Storage>,
    /// A position list.
    pub puzzles: &'static str,
    /// Whether another browser can reach this board.
    pub invitations: bool,
    /// The name by which other computers reach it, if that is known.
    pub public_host: Option<String>,
}

/// What all pages share.
pub struct Board {
    pub(crate) engines: Arc<EngineList>,
    pub(crate) review_limits: Limits,
    pub(crate) games: Games,
    pub(crate) library: Library,
    pub(crate) puzzles: &'static str,
    pub(crate) invitations: bool,
    pub(crate) public_host: Option<String>,
}

impl Board {
    pub fn new(config: Config) -> Board {
        let Config { engines, review_limits, games, analyses, puzzles, invitations, public_host } = config;
        let engines = Arc::new(engines);
        let games = Games::new(Folder::new(games, game::VERSION), engines.clone());
        let library = Library(Folder::new(analyses, analysis::VERSION));
        Board { engines, review_limits, games, library, puzzles, invitations, public_host }
    }

    /// The game to which an invitation admits a guest.
    pub fn invited_by(&self, invitation: &str) -> Option<String> {
        self.games.invited_by(invitation)
    }
}
