//! The short searches with which plans, dangers and reasons are checked.

use crate::ratings::{breadth, is_crowded};
use crate::rules::{Game, Move, Position};
use crate::search::{Limits, Line, Report, Searcher, Settings, Signals};

/// The nodes of the search for the best move. The other searches get shares of this.
pub const PROBE_NODES: u64 = 56_000;
const FEWEST_NODES: u64 = 400;
const TABLE_MEBIBYTES: usize = 2;
/// Beyond so many moves for both sides, a node costs more in proportion, and fewer are searched.
const USUAL_BREADTH: u64 = 600;

/// Searches by nodes on one thread, so that the same question always gets the same answer.
pub struct Prober {
    /// Made by the first search.
    searcher: Option<Searcher>,
    settings: Settings,
    signals: Signals,
    nodes: u64,
}

impl Prober {
    pub fn new(mut settings: Settings, signals: Signals) -> Prober {
        // Advice loses more by an overlooked move than by a ply of depth.
        settings.style.reduces_less = true;
        Prober { searcher: None, settings, signals, nodes: PROBE_NODES }
    }

    /// Makes all its searches shorter, as if [`PROBE_NODES`] were at most this.
    pub fn limit(&mut self, nodes: u64) {
        self.nodes = self.nodes.min(nodes);
    }

    /// Searches for `percent` of the usual nodes, and within `limits`. `adjust` changes the settings for this search.
    pub fn search(&mut self, game: &Game, percent: u64, limits: Limits, adjust: impl FnOnce(&mut Settings)) -> Report {
        let nodes = self.nodes * percent / 100 * USUAL_BREADTH / (breadth(game.position()) as u64).max(USUAL_BREADTH);
        let (limits, mut settings) = (Limits { nodes: Some(nodes.max(FEWEST_NODES)), ..limits }, self.settings.clone());
        adjust(&mut settings);
        let searcher = self.searcher.get_or_insert_with(|| {
            let mut searcher = Searcher::new();
            searcher.resize(TABLE_MEBIBYTES).unwrap_or_else(|error| log::warn!("searching without a table: {error}"));
            searcher
        });
        searcher.search(game, &limits, &settings, &self.signals, &mut |_| ())
    }

    /// The line of one legal move, searched to `depth` if the nodes last.
    pub fn line_of(&mut self, game: &Game, mv: Move, depth: u32, percent: u64) -> Line {
        let report = self.search(game, percent, Limits::depth(depth).among(vec![mv]), |_| ());
        report.lines.into_iter().next().expect("a legal move has a line")
    }

    /// The best line that begins with none of the moves that `is_excluded` picks, and the depth that it has.
    /// A crowded position has none, since its moves are too many to go through.
    pub fn best_but(
        &mut self,
        game: &Game,
        depth: u32,
        percent: u64,
        is_excluded: impl Fn(&Position, Move) -> bool,
    ) -> Option<(Line, u32)> {
        if is_crowded(game.position()) {
            return None;
        }
        let mut excluded = game.position().legal_moves();
        excluded.retain(|&mv| is_excluded(game.position(), mv));

        let report = self.search(game, percent, Limits { excluded_moves: excluded, ..Limits::depth(depth) }, |_| ());
        Some((report.lines.into_iter().next()?, report.depth))
    }
}
