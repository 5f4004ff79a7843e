//! The short searches with which an opinion is deepened.

use super::Taste;
use crate::eval::Evaluator;
use crate::ratings::{breadth, is_crowded};
use crate::rules::{Game, Move, Position};
use crate::search::{Limits, Line, Report, Searcher, Settings, SharedTable, Signals};

/// Each search gets a share of these nodes.
pub const PROBE_NODES: u64 = 80_000;
const FEWEST_NODES: u64 = 150;
/// Beyond so many moves for both sides, a node costs more in proportion, and fewer are searched.
const USUAL_BREADTH: u64 = 600;

/// Searches by nodes on one thread, so that the same questions always get the same answers.
pub struct Prober {
    /// Made by the first search.
    searcher: Option<Searcher>,
    /// For searches whose scores are no part of the opinion.
    biased: Option<Searcher>,
    table: Option<SharedTable>,
    settings: Settings,
    signals: Signals,
    nodes: u64,
}

impl Prober {
    /// Without a table it makes one. Its shares are of `nodes`, or of [`PROBE_NODES`] if those are fewer.
    pub fn new(settings: Settings, signals: Signals, table: Option<SharedTable>, nodes: u64) -> Prober {
        Prober { searcher: None, biased: None, table, settings, signals, nodes: nodes.min(PROBE_NODES) }
    }

    pub fn evaluator(&self) -> &Evaluator {
        &self.settings.evaluator
    }

    /// The table, if it has searched.
    pub fn used_table(&self) -> Option<SharedTable> {
        self.searcher.as_ref().map(Searcher::table)
    }

    /// Whether its searches have been cut short, and so mean nothing.
    pub fn is_stopped(&self) -> bool {
        self.signals.is_stopped()
    }

    pub fn searcher(&mut self) -> (&mut Searcher, &Signals) {
        (continued(&mut self.searcher, &mut self.table), &self.signals)
    }

    /// The nodes that a share comes to in a position.
    pub fn share(&self, position: &Position, percent: u64) -> u64 {
        (self.nodes * percent / 100 * USUAL_BREADTH / (breadth(position) as u64).max(USUAL_BREADTH)).max(FEWEST_NODES)
    }

    /// Searches within `limits`, for `percent` of the nodes unless they name a number.
    pub fn search(&mut self, game: &Game, percent: u64, mut limits: Limits) -> Report {
        limits.nodes.get_or_insert_with(|| self.share(game.position(), percent));
        let searcher = continued(&mut self.searcher, &mut self.table);
        searcher.search(game, &limits, &self.settings, &self.signals, &mut |_| ())
    }

    /// The move that a side with this taste plays, where the rules of thumb propose `step`.
    pub fn move_to(&mut self, taste: Taste, game: &Game, step: Option<Move>, percent: u64) -> Option<Move> {
        let limits = Limits::nodes(self.share(game.position(), percent));
        let searcher = self.biased.get_or_insert_with(Searcher::small);
        searcher.clear();
        taste.search(searcher, game, step, &limits, &self.settings, &self.signals).best_move()
    }

    /// The line of one legal move, searched to `depth` if the nodes last, and the depth that it has.
    pub fn line_of(&mut self, game: &Game, mv: Move, depth: u32, percent: u64) -> (Line, u32) {
        let report = self.search(game, percent, Limits::depth(depth).among(vec![mv]));
        (report.lines.into_iter().next().expect("a legal move has a line"), report.depth)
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

        let limits = Limits { excluded_moves: excluded, ..Limits::depth(depth) };
        let report = self.search(game, percent, limits);
        Some((report.lines.into_iter().next()?, report.depth))
    }
}

/// The searcher, which is made at its first use: on the table that was given, or else on a new one.
fn continued<'a>(searcher: &'a mut Option<Searcher>, table: &mut Option<SharedTable>) -> &'a mut Searcher {
    searcher.get_or_insert_with(|| Searcher::continuing(table.take().unwrap_or_else(|| Searcher::small().table())))
}
