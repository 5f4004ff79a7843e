//! The order of quiet moves: by the policy or by rules of thumb, and by the killers and histories.

use super::candidates::{push_quiet_bursts, push_quiets, push_safe_sowings};
use super::node::Node;
use super::picker::{Breadth, MovePicker, Picked, Wanted};
use super::policy::push_likely;
use super::worker::Worker;
use crate::coefficients::search::{
    HISTORY_BONUS, HISTORY_GAIN_CREDIT, HISTORY_GAIN_LIMIT, PREVIEW_DEPTH, PREVIEW_GAIN,
};
use crate::rules::{Move, ScoredMove};

/// Without a policy, quiet splits are tried from this depth on.
const QUIET_SPLIT_DEPTH: i32 = 3;

impl Worker<'_> {
    /// A picker's next move, for which the quiet ones are listed when their turn comes.
    #[inline(always)]
    pub fn next_move(
        &mut self,
        node: Node,
        picker: &mut MovePicker,
        wanted: Wanted,
        breadth: Breadth,
    ) -> Option<ScoredMove> {
        loop {
            match picker.next(self.frames[node.ply].ordering(self.history, self.coefficients), wanted, self.moves) {
                Picked::Move(rated) => return Some(rated),
                Picked::Nothing => return None,
                Picked::QuietsAreDue if node.depth >= self.policy_depth => push_likely(self, node, breadth, picker),
                Picked::QuietsAreDue => self.push_by_rules_of_thumb(node, picker),
            }
            picker.begin_quiets(self.moves);
        }
    }

    /// By how much the move to an evaluated frame has raised the mover's static score. Most lower it,
    /// so the credit keeps a move that was never tried from coming before them all.
    #[inline(always)]
    fn gain(&self, ply: usize) -> i32 {
        let (gain, limit) =
            (-self.frames[ply].static_score - self.frames[ply - 1].static_score, self.coefficients[HISTORY_GAIN_LIMIT]);
        gain.max(-limit).min(limit) + self.coefficients[HISTORY_GAIN_CREDIT]
    }

    #[inline(always)]
    pub fn update_gain_history(&mut self, ply: usize) {
        let frame = &self.frames[ply];
        if let Some(mv) = frame.arrival.filter(|_| frame.position.quiet_plies() > 0) {
            self.history.note_gain(!frame.position.side_to_move(), mv, self.gain(ply));
        }
    }

    /// Without a policy, every quiet R, B and N is listed, and at some depth a few splits.
    #[inline(never)]
    fn push_by_rules_of_thumb(&mut self, node: Node, picker: &MovePicker) {
        let (frame, start, quiets) = (&self.frames[node.ply], self.moves.len(), &mut *self.unrated);
        quiets.clear();
        push_quiets(&frame.position, &frame.pressure, quiets);
        if node.depth >= QUIET_SPLIT_DEPTH || node.ply == 0 {
            push_quiet_bursts(&frame.position, quiets);
            push_safe_sowings(&frame.position, &frame.pressure, quiets);
        }
        let ordering = frame.ordering(self.history, self.coefficients);
        self.moves.extend(ordering.by_rules_of_thumb(quiets));
        if self.previews(node) {
            self.preview(node.ply, start, picker);
        }
    }

    /// Whether a node's quiet moves are played, and so counted, before the first of them is searched.
    #[inline(always)]
    pub fn previews(&self, node: Node) -> bool {
        (self.coefficients[PREVIEW_DEPTH]..self.policy_depth).contains(&node.depth) && node.ply > 0
    }

    /// Plays each move on the stack from `start` on, and rescores it by its gain in static score.
    fn preview(&mut self, ply: usize, start: usize, picker: &MovePicker) {
        for rated in &self.moves[start..] {
            self.prefetch_after(ply, rated.mv());
        }
        for place in start..self.moves.len() {
            let rated = self.moves[place];
            if self.stopped || picker.came_early(rated.mv()) {
                continue;
            }
            self.play(ply, rated.mv());
            self.evaluate(ply + 1);
            let rating = rated.rating() / 2 + self.coefficients[PREVIEW_GAIN] * self.gain(ply + 1);
            self.moves[place] = ScoredMove::new(rated.mv(), rating);
        }
    }

    /// A node that fails low speaks for the quiet move that led to it, even where that move causes no cutoff.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn reward_arrival(&mut self, node: Node) {
        let frame = &self.frames[node.ply];
        if let Some(mv) = frame.arrival.filter(|_| frame.position.quiet_plies() > 0) {
            self.history.reward(
                self.frames[node.ply - 1].context(),
                mv,
                self.coefficients[HISTORY_BONUS] * node.depth / 2,
            );
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn update_history(&mut self, node: Node, mv: Move, failed_quiets: &[Move]) {
        let frame = &mut self.frames[node.ply];
        if frame.position.taken_by(mv).any() {
            return;
        }
        if frame.killers[0] != Some(mv) {
            frame.killers = [Some(mv), frame.killers[0]];
        }
        let bonus = self.coefficients[HISTORY_BONUS] * node.depth;
        self.history.reward(frame.context(), mv, bonus);
        for &failed in failed_quiets {
            self.history.reward(frame.context(), failed, -bonus);
        }
    }
}
