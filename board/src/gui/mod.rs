//! All that the board's page can ask, for the server and the static site alike. Tasks, threads and time come from a
//! [`Platform`], and what is kept goes to a [`Storage`].

mod analysis;
mod connection;
pub mod engines;
mod game;
mod moves;
mod platform;
mod play;
mod progress;
mod request;
pub mod secret;
mod store;

use std::sync::Arc;
use std::time::Duration;

use dualchess_core::search::Limits;

pub use connection::Connection;
pub use platform::{BoxFuture, Platform};
pub use request::Visitor;
pub use store::Storage;

use analysis::Library;
use engines::EngineList;
use play::Games;
use store::Folder;

/// For a move without a clock and for a hint, unless the user gives another limit.
pub const MOVE_TIME: Duration = Duration::from_secs(1);
/// Likewise for each position of a review.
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
    engines: Arc<EngineList>,
    review_limits: Limits,
    games: Games,
    library: Library,
    puzzles: &'static str,
    invitations: bool,
    public_host: Option<String>,
}

impl Board {
    pub fn new(config: Config) -> Board {
        let Config { engines, review_limits, games, analyses, puzzles, invitations, public_host } = config;
        let engines = Arc::new(engines);
        let games = Games::new(Folder::new(games, game::VERSION), engines.clone());
        let library = Library(Folder::new(analyses, analysis::VERSION));
        Board { engines, review_limits, games, library, puzzles, invitations, public_host }
    }

    /// The guest whom an invitation admits.
    pub fn invited_by(&self, invitation: &str) -> Option<Visitor> {
        self.games.invited_by(invitation).map(|game| Visitor::Guest { game })
    }
}
