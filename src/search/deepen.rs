//! The root: iterative deepening, aspiration windows and several best lines.

use std::sync::atomic::Ordering::Relaxed;

use super::candidates::Rated;
use super::node::{Node, Pv};
use super::picker::{Picker, REST_LIMIT, Stage, Wanted};
use super::value::{INFINITE, MAX_DEPTH, WIN, is_decided, is_loss, win_at};
use super::worker::Worker;
use super::{Line, Report, Score};
use crate::coefficients::search::ASPIRATION_WINDOW;
use crate::rules::Move;

/// Shallower iterations use the full window: their scores jump, and they are cheap.
const ASPIRATION_DEPTH: i32 = 4;

/// From this depth on the root tries every legal move, not only the candidates.
const FULL_WIDTH_DEPTH: i32 = 7;

/// A decided result is believed to be the shortest once the depth is this many times its length,
/// and so many plies more.
const CONFIRMATION: (i32, i32) = (2, 8);

#[derive(Clone)]
struct RootLine {
    /// The true value.
    value: i32,
    /// The value with the style's margin, by which moves compete.
    rank: i32,
    pv: Vec<Move>,
}

/// The state of the root between iterations.
struct Root {
    /// The legal ones of the limits' `search_moves`, if there are any.
    only: Vec<Move>,
    wanted_lines: usize,
    lines: Vec<RootLine>,
    depth: i32,
}

impl Worker<'_> {
    /// Searches, and decides when the whole search ends.
    pub fn lead(mut self, progress: &mut dyn FnMut(&Report)) -> Report {
        let (shared, mut root) = (self.shared, self.root());
        let (mut last_best, mut stable) = (None, 0);
        for depth in 1..=shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) as i32 {
            self.iterate(&mut root, depth);
            if self.stopped {
                break;
            }
            progress(&self.report(&root));
            let best = root.lines.first().map(|line| line.pv[0]);
            stable = if std::mem::replace(&mut last_best, best) == best { stable + 1 } else { 0 };
            if self.is_settled(&root) || !shared.budget.allows_iteration(shared.signals, stable) {
                break;
            }
        }
        self.report(&root)
    }

    /// Searches only to fill the table for the leading thread.
    pub fn help(mut self) {
        let mut root = self.root();
        for depth in 1..=MAX_DEPTH as i32 {
            self.iterate(&mut root, depth);
            if self.stopped {
                break;
            }
        }
    }

    fn root(&mut self) -> Root {
        self.evaluate(0);
        let position = &self.frames[0].position;
        let mut only: Vec<Move> =
            self.shared.limits.search_moves.iter().flatten().copied().filter(|&mv| position.is_legal(mv)).collect();
        only.sort_unstable();
        only.dedup();
        only.truncate(REST_LIMIT);
        Root { only, wanted_lines: self.shared.settings.multipv.max(1), lines: Vec::new(), depth: 0 }
    }

    fn report(&self, root: &Root) -> Report {
        let line = |line: &RootLine| Line { score: Score::from_value(line.value), pv: line.pv.clone() };
        Report {
            depth: root.depth.max(1) as u32,
            seldepth: self.seldepth as u32,
            nodes: self.shared.nodes.load(Relaxed),
            time: self.shared.signals.elapsed(),
            hashfull: self.table.fullness(),
            lines: root.lines.iter().map(line).collect(),
        }
    }

    /// Whether a further iteration could change nothing that was asked for.
    fn is_settled(&self, root: &Root) -> bool {
        let limits = self.shared.limits;
        let is_confirmed =
            |value: i32| is_decided(value) && root.depth >= CONFIRMATION.0 * (WIN - value.abs()) + CONFIRMATION.1;
        let best = root.lines.first().map_or(0, |line| line.value);
        let mate_plies = limits.mate.map(|moves| 2 * moves.min(MAX_DEPTH) as usize);
        mate_plies.is_some_and(|plies| best >= win_at(plies) || is_confirmed(win_at(plies)))
            || (limits.depth.is_none() && root.lines.iter().all(|line| is_confirmed(line.value)))
    }

    /// Finds each line in turn, without the first moves of the lines before it. If it is stopped,
    /// the last iteration's lines make up the number.
    fn iterate(&mut self, root: &mut Root, depth: i32) {
        self.root_depth = depth as usize;
        let mut lines: Vec<RootLine> = Vec::new();
        while lines.len() < root.wanted_lines && !self.stopped {
            let is_new = |line: &&RootLine| lines.iter().all(|found| found.pv[0] != line.pv[0]);
            let Some(line) = self.aspirate(root, depth, root.lines.iter().find(is_new), &lines) else { break };
            lines.push(line);
        }
        self.poll();
        if !lines.is_empty() {
            root.depth = depth;
        }
        lines.sort_by_key(|line| -line.rank);
        let stale: Vec<RootLine> =
            root.lines.drain(..).filter(|old| lines.iter().all(|new| new.pv[0] != old.pv[0])).collect();
        root.lines = lines.into_iter().chain(stale).take(root.wanted_lines).collect();
    }

    fn aspirate(
        &mut self,
        root: &Root,
        depth: i32,
        last: Option<&RootLine>,
        excluded: &[RootLine],
    ) -> Option<RootLine> {
        let mut width = self.coefficients[ASPIRATION_WINDOW];
        let guess = last.map(|line| line.rank).filter(|&rank| depth >= ASPIRATION_DEPTH && !is_decided(rank));
        let (mut alpha, mut beta) = guess.map_or((-INFINITE, INFINITE), |rank| (rank - width, rank + width));
        let mut best = None;
        loop {
            let hint = best.as_ref().or(last).map(|line: &RootLine| line.pv[0]);
            let rank = self.search_root(
                root,
                Node { ply: 0, depth, alpha, beta, expects_cut: false },
                hint,
                excluded,
                &mut best,
            );
            width += width / 2;
            if self.stopped || rank == -INFINITE || (alpha < rank && rank < beta) {
                return best;
            } else if rank <= alpha {
                alpha = if is_decided(rank) { -INFINITE } else { rank - width };
            } else {
                beta = if is_decided(rank) { INFINITE } else { rank + width };
            }
        }
    }

    /// Returns the best rank, and leaves in `best` the last line that rose above alpha.
    fn search_root(
        &mut self,
        root: &Root,
        mut node: Node,
        hint: Option<Move>,
        excluded: &[RootLine],
        best: &mut Option<RootLine>,
    ) -> i32 {
        let style = &self.shared.settings.style;
        let position = self.frames[0].position;
        let hint = hint.or_else(|| self.table.probe(position.hash(), 0)?.best.filter(|&mv| position.is_legal(mv)));
        let mut picker = if root.only.is_empty() {
            Picker::new(hint, [None; 2], self.moves)
        } else {
            Picker::among(&root.only, hint, self.moves)
        };
        let mut favourites =
            style.favourites.iter().map(|&(mv, _)| mv).filter(|&mv| root.only.is_empty() && position.is_legal(mv));
        let (mut best_rank, mut tried) = (-INFINITE, 0);
        while node.alpha < node.beta && !self.stopped {
            let rest =
                node.depth >= FULL_WIDTH_DEPTH || is_loss(best_rank) || root.wanted_lines > 1 || !root.only.is_empty();
            let guide = self.frames[0].guide(self.history, self.coefficients);
            // The favourites follow the first move, which sets the standard that they must come near.
            let favourite = if tried > 0 { favourites.find(|&mv| Some(mv) != hint) } else { None };
            let (rated, stage) = match favourite {
                Some(mv) => (Rated::new(mv, 0), Stage::Hint),
                None => match picker.next(guide, Wanted { quiets: true, quiet_splits: true, rest }, self.moves) {
                    Some(rated) => (rated, picker.stage()),
                    None => break,
                },
            };
            let (mv, margin) = (rated.mv(), style.margin(rated.mv()));
            let was_favoured = favourite.is_none() && tried > 0 && margin != 0 && root.only.is_empty();
            let is_overlooked = root.only.is_empty() && style.overlooks(&position, mv);
            if was_favoured || is_overlooked || excluded.iter().any(|line| line.pv[0] == mv) {
                continue;
            }
            tried += 1;
            let shifted = |value: i32, by: i32| {
                if is_decided(value) {
                    value
                } else {
                    (value + by).clamp(-crate::eval::SCORE_LIMIT, crate::eval::SCORE_LIMIT)
                }
            };
            let window = Node { alpha: shifted(node.alpha, -margin), beta: shifted(node.beta, -margin), ..node };
            let reduction = if root.only.is_empty() { self.reduction::<Pv>(window, stage, rated, tried) } else { 0 };
            let value = self.search_move::<Pv>(window, mv, tried, reduction);
            if self.stopped {
                // Even a search that is stopped at once owes a move.
                if best.is_none() && root.lines.is_empty() && excluded.is_empty() {
                    let value = self.frames[0].static_score;
                    *best = Some(RootLine { value, rank: value, pv: vec![mv] });
                }
                break;
            }
            let rank = shifted(value, margin);
            best_rank = best_rank.max(rank);
            if rank > node.alpha {
                node.alpha = rank;
                self.extend_pv(0, mv);
                *best = Some(RootLine { value, rank, pv: self.frames[0].pv.to_vec() });
            }
        }
        picker.finish(self.moves);
        best_rank
    }
}
