//! Where a book grows next, by drop-out expansion.
//!
//! A line costs a little for each ply, and whatever its moves give away against the best ones. The cheapest are searched
//! first, so good lines grow deep and bad ones drop out. A first move costs nothing if it is the best or the most level,
//! and nor does a level move that ends the longest offer of a swap.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::choice::LEVEL;
use super::{Book, Edge, LONGEST_OFFER, Node, Source, key_of, listed_moves, ply_of};
use crate::rules::{Game, Move, Position};
use crate::score::Score;

/// Costs are in the units of a score.
const PLY_COST: i32 = 6;
/// For each move that a position has had searched.
const WIDTH_COST: i32 = 6;
/// What a first move gives away counts this many times less, so that each gets a tree of its own.
const FIRST_MOVE_DISCOUNT: i32 = 2;
/// No first move costs more, so that even a losing one gets its refutation.
const FIRST_MOVE_CEILING: i32 = 36;
/// A position of an offer that is no more above level than this is searched on, down to its level moves.
const NEARLY_LEVEL: i32 = 4 * LEVEL;
/// A game is decided at this score, and what lies beyond it is a cost.
const DECIDED: i32 = 600;

/// A search that the book is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Score this move.
    Move(Position, Move),
    /// Find the best move that is none of these.
    BestBut(Position, Vec<Move>),
}

impl Task {
    pub fn position(&self) -> Position {
        let (Task::Move(position, _) | Task::BestBut(position, _)) = self;
        *position
    }
}

impl Book {
    /// At most so many searches, the most urgent first. There are none once every line has reached its end.
    pub fn tasks(&self, count: usize) -> Vec<Task> {
        let start = Position::start(self.variant);
        let root = self.index.get(&key_of(&start)).copied();
        let is_known = |mv: Move| root.is_some_and(|root| self.nodes[root].edges.iter().any(|edge| edge.mv == mv));
        let unknown = listed_moves(&start).into_iter().filter(|&mv| !is_known(mv));
        let first_moves: Vec<Task> = unknown.take(count).map(|mv| Task::Move(start, mv)).collect();
        let Some(root) = root.filter(|_| first_moves.is_empty()) else { return first_moves };

        let (mut tasks, mut seen) = (self.priced_tasks(root), FxHashSet::default());
        tasks.sort_by_key(|&(cost, ..)| cost);
        let distinct = tasks.into_iter().filter(|(_, position, _)| seen.insert(key_of(position)));
        distinct.take(count).map(|(_, position, known)| Task::BestBut(position, known)).collect()
    }

    /// Each position that could be searched, with the cost of the cheapest way to it and the moves that it has.
    fn priced_tasks(&self, root: usize) -> Vec<(i32, Position, Vec<Move>)> {
        let (mut costs, mut tasks) = (vec![None; self.nodes.len()], Vec::new());
        costs[root] = Some(0);
        for index in self.by_ply() {
            let node = &self.nodes[index];
            // A forced win needs no alternative, but a won start may still have a level first move.
            let Some(cost) = costs[index].filter(|_| index == root || !node.edges[0].score.is_win()) else { continue };
            for edge in node.edges.iter().filter(|edge| matches!(edge.score, Score::Cp(_))) {
                let concession = match index == root {
                    true => node.first_move_cost(edge),
                    false => node.concession_unless_within(-LEVEL..=LEVEL, edge.score),
                };
                let (cost, next) = (cost + PLY_COST + concession, node.position.after(edge.mv));
                match edge.source {
                    Source::Child(child) => costs[child] = Some(costs[child].map_or(cost, |known| cost.min(known))),
                    Source::Search(_) if Game::new(next).outcome().is_some() || self.has_earlier(&next) => {}
                    Source::Search(_) => tasks.push((cost + excess(edge.score), next, Vec::new())),
                }
            }
            if let Some(last @ Score::Cp(_)) = node.untried_ceiling() {
                let concession = node.concession_unless_within(0..=NEARLY_LEVEL, last);
                let cost = cost + concession + WIDTH_COST * node.searches.len() as i32 + excess(last);
                tasks.push((cost, node.position, node.edges.iter().map(|edge| edge.mv).collect()));
            }
        }
        tasks
    }

    /// A line that only comes back to such a position could go on for ever.
    fn has_earlier(&self, position: &Position) -> bool {
        let (hash, ply) = key_of(position);
        self.index.range((hash, 0)..(hash, ply)).next().is_some()
    }
}

impl Node {
    /// What a move with this score gives away.
    fn concession(&self, score: Score) -> i32 {
        (self.edges[0].score.value() - score.value()).clamp(0, 10 * DECIDED)
    }

    /// On the last ply of the longest offer, these scores are as welcome as the best.
    fn concession_unless_within(&self, welcome: RangeInclusive<i32>, score: Score) -> i32 {
        let ends_offer = ply_of(&self.position) as usize + 1 == LONGEST_OFFER;
        if ends_offer && welcome.contains(&score.value()) { 0 } else { self.concession(score) }
    }

    fn first_move_cost(&self, edge: &Edge) -> i32 {
        let imbalance = |edge: &Edge| edge.score.value().abs();
        let unevenness = imbalance(edge) - self.edges.iter().map(imbalance).min().unwrap_or(0);
        (self.concession(edge.score).min(unevenness) / FIRST_MOVE_DISCOUNT).min(FIRST_MOVE_CEILING)
    }
}

fn excess(score: Score) -> i32 {
    (score.value().abs() - DECIDED).max(0)
}
