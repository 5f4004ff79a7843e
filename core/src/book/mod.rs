//! An opening book: searched moves of early positions, with scores backed up from the ends of their lines.
//!
//! Only the searches are stored. Which move leads to which position, and every backed-up score, follow from them.

mod choice;
mod file;
mod frontier;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

pub use choice::is_level;
pub use frontier::Task;

use crate::eval::Spelled;
use crate::rules::movegen::generate_about;
use crate::rules::{Move, Position, Side, Variant};
use crate::score::Score;

/// The most plies that are offered in a swap opening. One move may not be enough to make a game level.
pub const LONGEST_OFFER: usize = 3;

/// The plies that are kept of a search's line.
const LINE_PLIES: usize = 12;
/// Of a position with more moves, only about so many are considered.
const MOST_MOVES: usize = 1024;

/// What a book knows of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// The mover's score with it.
    pub score: Score,
    /// The plies of its line that are in the book, and the depth of the search at their end.
    pub depth: u32,
    /// The expected play, beginning with the move.
    pub line: Vec<Spelled>,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Searched {
    pub score: Score,
    pub depth: u32,
    /// Legal, and never empty.
    pub line: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Book {
    variant: Variant,
    /// The nodes that its latest searches were given.
    pub effort: u64,
    nodes: Vec<Node>,
    /// By hash and ply. Moves can be undone, so without the ply the graph would have cycles.
    index: BTreeMap<(u64, u32), usize>,
}

/// A position with at least one searched move.
#[derive(Clone, Debug)]
struct Node {
    position: Position,
    searches: Vec<Searched>,
    /// The searched moves, and those that transpose into the book, best first.
    edges: Vec<Edge>,
    /// Whether every legal move is an edge.
    is_complete: bool,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    mv: Move,
    score: Score,
    depth: u32,
    source: Source,
}

/// Where an edge's score comes from.
#[derive(Clone, Copy, Debug)]
enum Source {
    /// One of its node's searches.
    Search(usize),
    /// The best edge of the node that it leads to.
    Child(usize),
}

impl Book {
    /// An empty book.
    pub fn new(variant: Variant) -> Book {
        Book { variant, effort: 0, nodes: Vec::new(), index: BTreeMap::new() }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn position_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn search_count(&self) -> usize {
        self.nodes.iter().map(|node| node.searches.len()).sum()
    }

    /// The plies from the start to the end of the longest line of book moves.
    pub fn longest_line(&self) -> u32 {
        self.nodes.iter().map(|node| ply_of(&node.position) + 1).max().unwrap_or(0)
    }

    /// The book's moves in a position, best first; none outside the book.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let Some(node) = self.find(position) else { return Vec::new() };
        let book_move = |edge: &Edge| {
            let (mv, line) = (Spelled::new(position, edge.mv), Spelled::line(position, &self.follow(node, edge).line));
            BookMove { mv, score: edge.score, depth: edge.depth, line }
        };
        node.edges.iter().map(book_move).collect()
    }

    /// Takes in searches of positions of the book's variant. One of a move that has been searched replaces the old one.
    pub fn extend(&mut self, results: impl IntoIterator<Item = (Position, Searched)>) {
        for (position, mut searched) in results {
            let index = *self.index.entry(key_of(&position)).or_insert(self.nodes.len());
            if index == self.nodes.len() {
                self.nodes.push(Node { position, searches: Vec::new(), edges: Vec::new(), is_complete: false });
            }
            searched.line.truncate(LINE_PLIES);
            self.nodes[index].searches.retain(|old| old.line[0] != searched.line[0]);
            self.nodes[index].searches.push(searched);
        }
        self.back_up();
    }

    /// Minimax, from the last ply to the first.
    fn back_up(&mut self) {
        for index in self.by_ply().into_iter().rev() {
            let (node, mut moves) = (&self.nodes[index], listed_moves(&self.nodes[index].position));
            moves.extend(node.searches.iter().map(|searched| searched.line[0]));
            moves.sort_unstable();
            moves.dedup();
            let mut edges: Vec<Edge> = moves.iter().filter_map(|&mv| self.edge(node, mv)).collect();
            edges.sort_by_key(|edge| Reverse((edge.score.value(), edge.depth)));
            (self.nodes[index].is_complete, self.nodes[index].edges) = (edges.len() == moves.len(), edges);
        }
    }

    fn edge(&self, node: &Node, mv: Move) -> Option<Edge> {
        let (hash, ply) = (node.position.after(mv).hash(), ply_of(&node.position) + 1);
        if let Some(&child) = self.index.get(&(hash, ply)) {
            let Edge { score, depth, .. } = self.nodes[child].edges[0];
            return Some(Edge { mv, score: score.before_move(), depth: depth + 1, source: Source::Child(child) });
        }
        let index = node.searches.iter().position(|searched| searched.line[0] == mv)?;
        let Searched { score, depth, .. } = node.searches[index];
        Some(Edge { mv, score, depth, source: Source::Search(index) })
    }

    /// The nodes' indices, each before those of its children.
    fn by_ply(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        order.sort_by_key(|&index| ply_of(&self.nodes[index].position));
        order
    }

    /// The node of the same ply if there is one. A position that is typed in may have any move number.
    fn find(&self, position: &Position) -> Option<&Node> {
        let (hash, ply) = key_of(position);
        let earliest = || self.index.range((hash, 0)..=(hash, u32::MAX)).map(|(_, index)| index).next();
        let node = &self.nodes[*self.index.get(&(hash, ply)).or_else(earliest)?];
        let is_same = *position.variant() == self.variant && position.towers().eq(node.position.towers());
        // The book's searches began with their own count of quiet plies, and saw no draw that a higher one brings.
        let plies_left = u32::from(self.variant.quiet_limit).saturating_sub(position.quiet_plies());
        let is_clear_of_limit = position.quiet_plies() <= node.position.quiet_plies()
            || plies_left > self.longest_line() + LINE_PLIES as u32;
        (is_same && is_clear_of_limit).then_some(node)
    }

    /// An edge with its whole line: the best book moves, then the search at their end.
    fn follow<'a>(&'a self, mut node: &'a Node, first: &'a Edge) -> Searched {
        let (mut edge, mut line) = (first, Vec::new());
        loop {
            match edge.source {
                Source::Search(index) => {
                    line.extend(&node.searches[index].line);
                    return Searched { score: first.score, depth: first.depth, line };
                }
                Source::Child(child) => {
                    line.push(edge.mv);
                    node = &self.nodes[child];
                    edge = &node.edges[0];
                }
            }
        }
    }
}

impl Node {
    /// Each search found the best of the moves that were left, so any that are still left are no better than the last.
    fn untried_ceiling(&self) -> Option<Score> {
        self.searches.last().map(|last| last.score).filter(|_| !self.is_complete)
    }
}

/// The plies since the start, by the move number.
fn ply_of(position: &Position) -> u32 {
    2 * position.move_number().saturating_sub(1).min(u16::MAX.into())
        + u32::from(position.side_to_move() == Side::Black)
}

fn key_of(position: &Position) -> (u64, u32) {
    (position.hash(), ply_of(position))
}

fn listed_moves(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    generate_about(position, MOST_MOVES, &mut moves);
    moves
}
