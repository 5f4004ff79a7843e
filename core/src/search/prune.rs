//! Pruning and late-move reductions.

use super::candidates::GAIN_SCALE;
use super::node::{Node, NodeType, NonPv};
use super::picker::{Rest, Stage};
use super::value::{is_decided, win_at};
use super::worker::Worker;

use crate::coefficients::search::*;
use crate::eval::UNIT;
use crate::eval::exchange::see;
use crate::rules::{Bitboard, MoveKind, ScoredMove};

/// Reductions are counted in hundredths of a ply.
const PLY: i32 = 100;

pub(super) const NULL_MOVE_DEPTH: i32 = 2;

/// A score counts in a reduction up to this distance from the usual one, either way.
const GREATEST_SHORTFALL: i32 = 2 * UNIT;
/// By how much the static score after a late quiet move is usually under alpha.
const USUAL_MOVE_SHORTFALL: i32 = 140;

/// So near a known end of the game nothing is reduced: the tree is small, and a sooner end would be missed.
const EXACT_PLIES: usize = 5;

/// The rest that wins no mass is most of it, and seldom matters, so it waits for so many times the depth.
const QUIET_REST_FACTOR: i32 = 3;

/// The reduction of a late move grows with the logarithms of its depth and its number.
pub(super) struct Reductions {
    /// Each logarithm times the root of the growth, in 32nds.
    factors: [i32; 64],
}

impl Reductions {
    pub fn new(growth: i32) -> Reductions {
        let scale = 32.0 * f64::from(growth).sqrt();
        Reductions { factors: std::array::from_fn(|n| (scale * (n.max(1) as f64).ln()) as i32) }
    }

    #[inline(always)]
    fn growth(&self, depth: i32, number: u32) -> i32 {
        self.factors[depth.min(63) as usize & 63] * self.factors[number.min(63) as usize] / (32 * 32)
    }
}

impl Worker<'_> {
    /// Whether the static score has risen since the same side last moved.
    #[inline(always)]
    fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.frames[ply].static_score > self.frames[ply - 2].static_score
    }

    /// With so few towers the static score says little, and zugzwang is common.
    #[inline(always)]
    pub fn is_endgame(&self, ply: usize) -> bool {
        self.frames[ply].position.board().occupied().len() as i32 <= self.coefficients[ENDING_TOWERS]
    }

    /// Which of the moves that are no candidates a node goes on to. A line is not trusted while such
    /// a sowing or chain might refute it.
    #[inline(always)]
    pub fn rest<K: NodeType>(&self, node: Node) -> Rest {
        let least = self.coefficients[FULL_WIDTH_DEPTH];
        match node.depth {
            depth if K::PV && depth >= QUIET_REST_FACTOR * least => Rest::All,
            depth if K::PV && depth >= least => Rest::Gains,
            _ => Rest::None,
        }
    }

    /// The value of a node that can end before any move is tried.
    #[inline(always)]
    pub fn prune_node(&mut self, node: Node) -> Option<i32> {
        let estimate = self.frames[node.ply].estimate;
        if is_decided(node.beta) || self.is_endgame(node.ply) {
            None
        } else if estimate < node.beta {
            self.razoring(node, estimate)
        } else if let value @ Some(_) = self.reverse_futility(node, estimate) {
            value
        } else {
            self.null_move(node)
        }
    }

    /// Far below alpha, a shallow node fails low unless a take helps.
    #[inline(always)]
    fn razoring(&mut self, node: Node, estimate: i32) -> Option<i32> {
        let coefficients = self.coefficients;
        if node.depth > coefficients[RAZOR_DEPTH] || estimate + coefficients[RAZOR_MARGIN] * node.depth >= node.alpha {
            return None;
        }
        Some(self.search::<NonPv>(Node { depth: 0, ..node })).filter(|&value| value <= node.alpha)
    }

    /// Far above beta, a shallow node fails high without a search. No score makes a side's last tower safe.
    #[inline(always)]
    fn reverse_futility(&self, node: Node, estimate: i32) -> Option<i32> {
        let coefficients = self.coefficients;
        let credit = if self.is_improving(node.ply) { coefficients[REVERSE_FUTILITY_IMPROVING] } else { 0 };
        let is_safe = estimate + credit - coefficients[REVERSE_FUTILITY_MARGIN] * node.depth >= node.beta;
        let is_safe = is_safe && self.frames[node.ply].position.ours().len() > 1;
        (node.depth <= coefficients[REVERSE_FUTILITY_DEPTH] && is_safe).then_some((estimate + node.beta) / 2)
    }

    /// A node fails high if it stays above beta even after passing.
    #[inline(always)]
    fn null_move(&mut self, node: Node) -> Option<i32> {
        let (frame, coefficients) = (&self.frames[node.ply], self.coefficients);
        let risks_zugzwang = (frame.position.ours().len() as i32) < coefficients[NULL_MOVE_TOWERS];
        if node.depth < NULL_MOVE_DEPTH || frame.arrival.is_none() || risks_zugzwang {
            return None;
        }
        let depth = node.depth - 1 - coefficients[NULL_MOVE_REDUCTION] - node.depth / coefficients[NULL_MOVE_DIVISOR];
        self.enter(node.ply, None);
        let value = -self.search::<NonPv>(node.probe(node.beta - 1, depth, false));
        (value >= node.beta).then_some(if is_decided(value) { node.beta } else { value })
    }

    /// Late-move pruning and futility pruning: whether the remaining quiet moves are skipped.
    #[inline(always)]
    pub fn skips_quiets(&self, node: Node, tried: u32) -> bool {
        let coefficients = self.coefficients;
        let futility_value = self.frames[node.ply].static_score
            + coefficients[FUTILITY_BASE]
            + coefficients[FUTILITY_MARGIN] * node.depth;
        let most = coefficients[LMP_BASE] + coefficients[LMP_GROWTH] * node.depth * node.depth / 100;
        let percent = if self.is_improving(node.ply) { 100 } else { coefficients[LMP_NOT_IMPROVING] };
        tried as i32 * 100 >= most * percent
            || (node.depth <= coefficients[FUTILITY_DEPTH] && futility_value <= node.alpha)
    }

    /// SEE pruning: whether a move gives away more in an exchange than the depth left could win back.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn fails_see(&self, node: Node, stage: Stage, rated: ScoredMove) -> bool {
        let (frame, mv) = (&self.frames[node.ply], rated.mv());
        let loss = match (stage, mv.kind()) {
            (Stage::BadTakes, _) => -rated.rating().div_euclid(GAIN_SCALE),
            (Stage::Quiets, MoveKind::Move | MoveKind::Merge) => {
                let board = frame.position.board();
                let prize = board.mass(mv.origin()) + board.mass(mv.target());
                see(&frame.position, &frame.pressure, mv.target(), prize, Bitboard::of(mv.origin()))
            }
            _ => 0,
        };
        loss * UNIT > self.coefficients[SEE_MARGIN] * node.depth
    }

    /// Late-move reduction: the plies by which the first search of a node's `number`th move is shortened. The
    /// move has just been played.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn reduction<K: NodeType>(&mut self, node: Node, stage: Stage, rated: ScoredMove, number: u32) -> i32 {
        let is_near_the_end = node.alpha.abs() >= win_at(node.ply + EXACT_PLIES);
        if number == 1
            || node.depth < self.coefficients[REDUCTION_DEPTH]
            || stage <= Stage::GoodTakes
            || is_near_the_end
        {
            return 0;
        }
        let coefficients = self.coefficients;
        let mut reduction = coefficients[REDUCTION_BASE] + self.reductions.growth(node.depth, number);
        reduction += if node.cut_node { coefficients[REDUCTION_CUT_NODE] } else { 0 };
        let weighed =
            |id, shortfall: i32| coefficients[id] * shortfall.clamp(-GREATEST_SHORTFALL, GREATEST_SHORTFALL) / UNIT;
        reduction += weighed(REDUCTION_SHORTFALL, node.alpha - self.frames[node.ply].estimate);
        // The child needs its static score anyway, and that tells more than the move's rating. With less depth, the
        // child is searched one ply deep whatever the reduction.
        if stage == Stage::Quiets && node.depth > 2 {
            let shortfall = node.alpha + self.evaluate(node.ply + 1);
            reduction += weighed(REDUCTION_MOVE_SHORTFALL, shortfall - USUAL_MOVE_SHORTFALL);
        }
        reduction -= if K::PV { PLY } else { 0 };
        reduction += match stage {
            Stage::Killers => -PLY,
            Stage::Quiets => -(rated.rating() * PLY / coefficients[REDUCTION_RATING]).clamp(-2 * PLY, 2 * PLY),
            Stage::Rest => PLY,
            _ => 0,
        };
        // Or a move that only looks bad might never be searched at all, however deep the line is.
        let most = if K::PV { 2 * node.depth / 3 } else { node.depth };
        (reduction / PLY).clamp(0, most)
    }
}
