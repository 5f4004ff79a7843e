//! Choosing from a book: a good move to play, a level one to offer, and level openings to draw by lot.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::{Book, Edge, Node, Searched, Source};
use crate::rules::{Move, Position};
use crate::score::Score;

/// A score this near to zero leaves nothing to choose between the sides.
pub(super) const LEVEL: i32 = 25;

/// Moves within this much of the first choice are as good, as far as a book can tell.
const VARIETY: i32 = 12;

/// The book is left if an untried move might be this much better than its best.
const TOLERANCE: i32 = 40;

pub fn is_level(score: Score) -> bool {
    score.value().abs() <= LEVEL
}

impl Book {
    /// One of the best moves, by the seed. It is `None` outside the book, and if none of them is allowed.
    pub fn play(&self, position: &Position, seed: u64, is_allowed: impl Fn(Move) -> bool) -> Option<Searched> {
        let node = self.find(position).filter(|node| node.knows_its_best())?;
        let best = node.edges[0].score;
        let margin = if matches!(best, Score::Cp(_)) { VARIETY } else { 0 };
        let good = node.edges.iter().take_while(|edge| edge.score.value() >= best.value() - margin);
        let good: Vec<&Edge> = good.filter(|edge| is_allowed(edge.mv)).collect();
        (!good.is_empty()).then(|| self.follow(node, good[draw(seed, position, good.len())]))
    }

    /// The allowed moves, the most level first, or none if a move that the book lacks might be more level. A seed
    /// varies the first.
    pub fn by_balance(
        &self,
        position: &Position,
        seed: Option<u64>,
        is_allowed: impl Fn(Move) -> bool,
    ) -> Vec<Searched> {
        let Some(node) = self.find(position) else { return Vec::new() };
        let mut edges: Vec<&Edge> = node.edges.iter().filter(|edge| is_allowed(edge.mv)).collect();
        let imbalance = |edge: &Edge| edge.score.value().abs();
        edges.sort_by_key(|edge| imbalance(edge));
        let Some(first) = edges.first().filter(|edge| node.knows_most_level(edge)) else { return Vec::new() };
        if let Some(seed) = seed {
            let margin = imbalance(first) + VARIETY;
            let margin = if is_level(first.score) { margin.min(LEVEL) } else { margin };
            let level = edges.partition_point(|edge| imbalance(edge) <= margin);
            edges[..=draw(seed, position, level)].rotate_right(1);
        }
        edges.into_iter().map(|edge| self.follow(node, edge)).collect()
    }

    /// A line of so many plies to each level position that the book has searched on from.
    pub fn level_openings(&self, plies: usize) -> Vec<Vec<Move>> {
        let mut reached: Vec<(&Node, Vec<Move>)> =
            self.find(&Position::start(self.variant)).map(|root| (root, Vec::new())).into_iter().collect();
        for _ in 0..plies {
            let (mut seen, mut next) = (FxHashSet::default(), Vec::new());
            for (node, line) in reached {
                for edge in &node.edges {
                    if let Source::Child(child) = edge.source
                        && seen.insert(child)
                    {
                        next.push((&self.nodes[child], [&line[..], &[edge.mv]].concat()));
                    }
                }
            }
            reached = next;
        }
        reached.into_iter().filter(|(node, _)| is_level(node.edges[0].score)).map(|(_, line)| line).collect()
    }
}

impl Node {
    /// A side that stands worse is nearest to level with its best move.
    fn knows_most_level(&self, edge: &Edge) -> bool {
        let is_best_of_worse_side = edge.score == self.edges[0].score && edge.score.value() < 0;
        self.is_complete || is_level(edge.score) || (is_best_of_worse_side && self.knows_its_best())
    }

    /// Deeper searches may have refuted all the moves that were tried, and left better ones untried.
    fn knows_its_best(&self) -> bool {
        self.untried_ceiling().is_none_or(|ceiling| self.edges[0].score.value() + TOLERANCE >= ceiling.value())
    }
}

/// A number below `count`, the same on any word size.
fn draw(seed: u64, position: &Position, count: usize) -> usize {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ position.hash()).u32(..count as u32) as usize
}
