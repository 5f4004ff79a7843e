//! Counts game records: who scored what against whom, in which pairs, and with which faults.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use dualchess_core::record::pgn::{GameResult, Record};
use dualchess_core::rules::Side;
use rustc_hash::{FxHashMap, FxHashSet};

use super::HeadToHead;
use crate::arena::played::{FaultKind, book_plies};

pub(crate) struct Player {
    pub(crate) name: String,
    /// Its results against each opponent that it has met.
    pub(crate) opponents: BTreeMap<usize, HeadToHead>,
    /// The games that it has lost by each kind of fault.
    pub(crate) faults: [u64; FaultKind::ALL.len()],
}

impl Player {
    pub(crate) fn against_the_field(&self) -> HeadToHead {
        let mut total = HeadToHead::default();
        self.opponents.values().for_each(|&results| total += results);
        total
    }
}

/// A game whose partner, with the colours reversed, has not come yet.
struct Unpaired {
    result: GameResult,
    is_distinct: bool,
}

#[derive(Default)]
pub(crate) struct Scoreboard {
    players: Vec<Player>,
    indices: FxHashMap<String, usize>,
    /// By White, Black and opening.
    waiting: FxHashMap<(usize, usize, u64), VecDeque<Unpaired>>,
    seen: FxHashSet<u64>,
}

impl Scoreboard {
    /// In the order in which they were first named.
    pub(crate) fn players(&self) -> &[Player] {
        &self.players
    }

    /// The index of a player, who is added if new.
    pub(crate) fn enter(&mut self, name: &str) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.players.push(Player { name: name.to_owned(), opponents: BTreeMap::new(), faults: Default::default() });
            self.players.len() - 1
        })
    }

    /// Counts a game, unless it has no result.
    pub(crate) fn add(&mut self, record: &Record) {
        let Some(result) = record.result else { return };
        let [white, black] = names(record).map(|name| self.enter(&name));
        let (opening, moves) = fingerprints(record);
        let is_distinct = self.seen.insert(hash_of((white, black, opening, moves)));
        let mut results = HeadToHead::default();
        results.all.games[result.half_points(Side::White)] = 1;
        if is_distinct {
            results.distinct = results.all;
        }
        if let Some(partner) = self.take_waiting((black, white, opening)) {
            results.all.pairs.add_pair(result.half_points(Side::White) + partner.result.half_points(Side::Black));
            if is_distinct && partner.is_distinct {
                results.distinct.pairs = results.all.pairs;
            }
        } else {
            self.waiting.entry((white, black, opening)).or_default().push_back(Unpaired { result, is_distinct });
        }
        *self.players[white].opponents.entry(black).or_default() += results;
        *self.players[black].opponents.entry(white).or_default() += results.reversed();
        if let (GameResult::Win(winner), Some(kind)) = (result, FaultKind::of(record)) {
            self.players[[black, white][winner.index()]].faults[kind as usize] += 1;
        }
    }

    fn take_waiting(&mut self, key: (usize, usize, u64)) -> Option<Unpaired> {
        let queue = self.waiting.get_mut(&key)?;
        let half = queue.pop_front();
        if queue.is_empty() {
            self.waiting.remove(&key);
        }
        half
    }
}

/// In self-play, or where nobody is named, the two colours are the players.
fn names(record: &Record) -> [String; 2] {
    let names =
        Side::BOTH.map(|side| record.tags.get(&side.to_string()).map(str::trim).filter(|name| !name.is_empty()));
    Side::BOTH.map(|side| match names[side.index()] {
        Some(name) if names[0] == names[1] => format!("{name} as {side}"),
        name => name.map_or_else(|| side.to_string(), str::to_owned),
    })
}

/// Hashes of the position in which the opening ends, and of the moves after it.
fn fingerprints(record: &Record) -> (u64, u64) {
    let (book, played) = record.line.nodes.split_at(book_plies(record));
    let position = book.iter().fold(record.start, |position, node| position.after(node.mv));
    (hash_of((position.variant(), position.hash())), hash_of(played.iter().map(|node| node.mv).collect::<Vec<_>>()))
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
