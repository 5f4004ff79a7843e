//! One pass over the moves at the root, where the style has its say.

use super::balance::RootMove;
use super::node::{Node, Pv};
use super::picker::{Breadth, MovePicker, Rest, Stage, Wanted};
use super::value::{INFINITE, WIN, is_decided};
use super::worker::Worker;

use crate::rules::{Move, ScoredMove};

#[derive(Clone)]
pub(super) struct RootLine {
    /// The true value.
    pub value: i32,
    /// The value with the style's margin, by which moves compete.
    pub rank: i32,
    pub pv: Vec<Move>,
    /// Whether it failed high, so that its value is only a lower bound.
    pub is_bound: bool,
}

/// The state of the root between iterations.
#[derive(Default)]
pub(super) struct Root {
    /// The legal ones of the limits' `search_moves`, if there are any.
    pub only: Vec<Move>,
    /// The limits' `excluded_moves`, sorted.
    pub excluded: Vec<Move>,
    pub wanted_lines: usize,
    pub lines: Vec<RootLine>,
    pub depth: i32,
    /// Every move, the most level first. Only a search for balance keeps them.
    pub moves: Vec<RootMove>,
}

/// Hands out the root's moves: the picker's first, which sets the standard, then the style's
/// favourites, then the picker's others.
struct RootPicker {
    picker: MovePicker,
    favourites: Vec<Move>,
    /// The moves that are not, or no longer, to be handed out.
    spent: Vec<Move>,
    handed_out: u32,
}

impl Worker<'_> {
    /// Returns the best rank, and leaves in `best` the last line that rose above alpha.
    pub fn search_root(
        &mut self,
        root: &Root,
        mut node: Node,
        tt_move: Option<Move>,
        excluded: &[RootLine],
        best: &mut Option<RootLine>,
    ) -> i32 {
        let mut moves = self.root_picker(root, tt_move, excluded);
        let wants_all = root.wanted_lines > 1 || !root.only.is_empty();
        let (style, mut best_rank) = (&self.shared.settings.style, -INFINITE);
        while node.alpha < node.beta && best_rank < WIN && !self.stopped {
            let rest = if wants_all || is_decided(best_rank) { Rest::All } else { self.rest::<Pv>(node) };
            let Some((rated, stage)) = self.next_at_root(root, node, &mut moves, rest) else {
                break;
            };
            let mv = rated.mv();
            let (alpha, beta) = style.window(mv, node.alpha, node.beta);
            let window = Node { alpha, beta, ..node };
            let before = self.nodes();
            self.play(0, mv);
            let reduction =
                if root.only.is_empty() { self.reduction::<Pv>(window, stage, rated, moves.handed_out) } else { 0 };
            let value = self.search_move::<Pv>(window, moves.handed_out, reduction);
            if self.shared.limits.clock.is_some() {
                *self.efforts.entry(mv).or_default() += self.nodes() - before;
            }
            if self.stopped {
                // Even a search that is stopped at once must return a move.
                if best.is_none() && root.lines.is_empty() && excluded.is_empty() {
                    let value = self.frames[0].static_score;
                    *best = Some(RootLine { value, rank: value, pv: vec![mv], is_bound: false });
                }
                break;
            }
            let rank = style.rank(mv, value);
            best_rank = best_rank.max(rank);
            if rank > node.alpha {
                node.alpha = rank;
                self.extend_pv(0, mv);
                *best = Some(RootLine { value, rank, pv: self.frames[0].pv.to_vec(), is_bound: rank >= node.beta });
            }
        }
        moves.picker.finish(self.moves);
        best_rank
    }

    fn root_picker(&mut self, root: &Root, tt_move: Option<Move>, excluded: &[RootLine]) -> RootPicker {
        let (position, style) = (&self.frames[0].position, &self.shared.settings.style);
        let proposed = style.proposed.map(|proposed| proposed.mv);
        let stored = || self.table.probe(position.hash(), 0)?.best.filter(|&mv| position.is_legal(mv));
        let tt_move = tt_move.or(proposed).or_else(stored);
        let spent = excluded.iter().map(|line| line.pv[0]).collect();
        if !root.only.is_empty() {
            let picker = MovePicker::among(&root.only, tt_move, self.moves);
            return RootPicker { picker, favourites: Vec::new(), spent, handed_out: 0 };
        }
        let favourites = style.favourites.iter().map(|&(mv, _)| mv);
        let favourites = favourites.filter(|&mv| position.is_legal(mv)).collect();
        let picker = MovePicker::new(tt_move, [None; 2], self.moves);
        RootPicker { picker, favourites, spent, handed_out: 0 }
    }

    fn next_at_root(
        &mut self,
        root: &Root,
        node: Node,
        moves: &mut RootPicker,
        rest: Rest,
    ) -> Option<(ScoredMove, Stage)> {
        let (style, wanted) = (&self.shared.settings.style, Wanted { quiets: true, rest });
        let breadth = Breadth { is_pv: true, may_prune: self.shared.limits.rough_nodes.is_some(), is_first: true };
        // The first iterations have no window by which to prune.
        let node = Node { alpha: self.frames[0].static_score, ..node };
        loop {
            let favourite = if moves.handed_out > 0 { moves.favourites.pop() } else { None };
            let (rated, stage) = match favourite {
                Some(mv) => (ScoredMove::new(mv, 0), Stage::TtMove),
                None => (self.next_move(node, &mut moves.picker, wanted, breadth)?, moves.picker.stage()),
            };
            let mv = rated.mv();
            if moves.spent.contains(&mv)
                || root.excluded.binary_search(&mv).is_ok()
                || (root.only.is_empty() && style.overlooks(&self.frames[0].position, mv))
            {
                continue;
            }
            if style.favourite_margin(mv).is_some() {
                moves.spent.push(mv);
            }
            moves.handed_out += 1;
            return Some((rated, stage));
        }
    }
}
