//! The policy inside the tree: it orders and prunes quiet moves, and picks the sowings and chains worth a look.

use super::candidates::ScoredMove;
use super::picker::{MovePicker, REST_LIMIT};
use super::worker::Worker;
use crate::coefficients::ordering::{ORDER_POLICY, ORDER_POLICY_BEST};
use crate::coefficients::search::*;
use crate::rules::movegen::generate_about;
use crate::rules::{Move, MoveKind};

/// Lists that a thread keeps from node to node.
#[derive(Default)]
pub(super) struct PolicyBuffers {
    moves: Vec<Move>,
    logits: Vec<i32>,
    extras: Vec<ScoredMove>,
}

impl Worker<'_> {
    /// Rescores the quiet moves that a picker has just generated. A move that is pruned here comes
    /// back with the rest, wherever a result depends on every move.
    #[inline(never)]
    pub fn apply_policy(&mut self, ply: usize, depth: i32, may_prune: bool, picker: &MovePicker) {
        self.update_accumulator(ply);
        let (frame, coefficients, quiets) = (&self.frames[ply], self.coefficients, picker.places());
        let Some(policy) = frame.policy(self.evaluator) else { return };
        let PolicyBuffers { moves, logits, extras } = self.policy_buffers;
        moves.clear();
        if depth >= coefficients[POLICY_WIDE_DEPTH] {
            generate_about(&frame.position, REST_LIMIT, moves);
            moves.retain(|mv| matches!(mv.kind(), MoveKind::Sow | MoveKind::EatAndStop | MoveKind::EatAndMerge));
        }
        let others = moves.len();
        moves.extend(self.moves[quiets.clone()].iter().map(|scored| scored.mv()));
        logits.clear();
        policy.logits(moves, logits);

        let best = logits[others..].iter().copied().max().unwrap_or(0);
        let bonus = |logit: i32| {
            coefficients[ORDER_POLICY] * (logit - best).clamp(-2000, 200) + coefficients[ORDER_POLICY_BEST]
        };
        let margin = coefficients[POLICY_PRUNE_BASE] + coefficients[POLICY_PRUNE_MARGIN] * depth;
        let mut end = quiets.start;
        for (place, &logit) in quiets.zip(&logits[others..]) {
            let scored = self.moves[place];
            self.moves[end] = ScoredMove::new(scored.mv(), scored.rating() + bonus(logit));
            end += usize::from(!may_prune || logit >= best - margin);
        }
        self.moves.truncate(end);

        extras.clear();
        let promising =
            moves.iter().zip(&logits[..others]).filter(|&(_, &logit)| logit >= best - coefficients[POLICY_WIDE_MARGIN]);
        extras.extend(promising.map(|(&mv, &logit)| ScoredMove::new(mv, logit)));
        let mut extra = ScoredMove::TOP;
        for _ in 0..coefficients[POLICY_WIDE_MOVES] {
            let Some(next) = extra.next_in(extras) else { break };
            extra = next;
            if !picker.has_listed(extra.mv(), self.moves) {
                self.moves.push(ScoredMove::new(extra.mv(), bonus(extra.rating())));
            }
        }
    }
}
