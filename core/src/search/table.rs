//! The transposition table, shared by all threads without locks.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};

use super::value::seen_from;
use crate::cpu;
use crate::rules::Move;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What a search of one position found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub best: Option<Move>,
    pub value: i32,
    pub bound: Bound,
    pub depth: i32,
}

impl Entry {
    /// Whether the value shows on which side of `threshold` the true one lies.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

const VALUE_SHIFT: u32 = Move::BITS;
const DEPTH_SHIFT: u32 = VALUE_SHIFT + 16;
const BOUND_SHIFT: u32 = DEPTH_SHIFT + 7;

/// The low byte of a slot's check word holds the number of the search that wrote it.
const AGE_MASK: u64 = 0xff;

/// An entry this many plies deeper is worth as much as one from one search later.
const AGE_WEIGHT: i32 = 4;

/// `check` is the hash xor the data, so a slot torn by two threads matches no position.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

const SLOTS: usize = 3;
const SCORES: usize = 4;

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    slots: [Slot; SLOTS],
    /// Static scores, each under 16 bits of its position's hash. Most positions are never searched,
    /// only scored, and more than half of those were scored before.
    scores: [AtomicU32; SCORES],
}

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

impl TranspositionTable {
    /// A table of about this many bytes, and at least one bucket.
    pub fn new(bytes: usize) -> Result<TranspositionTable, TryReserveError> {
        let length = (bytes / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(length)?;
        cpu::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(length, Bucket::default);
        Ok(TranspositionTable { buckets, age: AtomicU8::new(0) })
    }

    pub fn minimal() -> TranspositionTable {
        TranspositionTable { buckets: vec![Bucket::default()], age: AtomicU8::new(0) }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = AtomicU8::new(0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..])
    }

    pub fn begin_search(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn age(&self) -> u8 {
        self.age.load(Relaxed)
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        &self.buckets[cpu::scale(hash, self.buckets.len())]
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        cpu::prefetch(self.bucket(hash));
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Entry> {
        let data = self.bucket(hash).slots.iter().find_map(|slot| slot.data_for(hash))?;
        Some(Entry {
            best: Move::from_bits(data & ((1 << Move::BITS) - 1)),
            value: seen_from(i32::from((data >> VALUE_SHIFT) as i16), -(ply as i32)),
            bound: match data >> BOUND_SHIFT {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            depth: depth_of(data),
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn store(&self, hash: u64, ply: usize, entry: Entry) {
        let slots = &self.bucket(hash).slots;
        let mut best = entry.best.map_or(0, Move::bits);
        let slot = if let Some((slot, old)) = slots.iter().find_map(|slot| Some((slot, slot.data_for(hash)?))) {
            if entry.bound != Bound::Exact && entry.depth + AGE_WEIGHT <= self.worth(slot) {
                return;
            }
            if best == 0 {
                best = old & ((1 << Move::BITS) - 1);
            }
            slot
        } else {
            slots.iter().min_by_key(|slot| self.worth(slot)).unwrap_or(&slots[0])
        };
        let value = u64::from(seen_from(entry.value, ply as i32) as u16);
        let data = best
            | value << VALUE_SHIFT
            | (entry.depth.clamp(0, 127) as u64) << DEPTH_SHIFT
            | (entry.bound as u64) << BOUND_SHIFT;
        slot.data.store(data, Relaxed);
        slot.check.store((hash ^ data) & !AGE_MASK | u64::from(self.age()), Relaxed);
    }

    /// The static score that was kept for a position. One miss in 65,535 gets another position's,
    /// which costs no more than any misjudged score does.
    #[inline(always)]
    pub fn static_score(&self, hash: u64) -> Option<i32> {
        let (cell, tag) = self.score_cell(hash);
        let kept = cell.load(Relaxed);
        (kept >> 16 == tag).then_some((kept as i16).into())
    }

    #[inline(always)]
    pub fn keep_static_score(&self, hash: u64, score: i32) {
        let (cell, tag) = self.score_cell(hash);
        cell.store(tag << 16 | u32::from(score as u16), Relaxed);
    }

    /// The tag is never an unused cell's zero.
    #[inline(always)]
    fn score_cell(&self, hash: u64) -> (&AtomicU32, u32) {
        (&self.bucket(hash).scores[(hash >> 16) as usize % SCORES], u32::from(hash as u16).max(1))
    }

    #[inline(always)]
    fn worth(&self, slot: &Slot) -> i32 {
        depth_of(slot.data.load(Relaxed))
            - AGE_WEIGHT * i32::from(self.age().wrapping_sub(slot.check.load(Relaxed) as u8))
    }

    /// The share of the slots that the present search has written, in thousandths, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = &self.buckets[..self.buckets.len().min(250)];
        let is_fresh = |slot: &&Slot| slot.data.load(Relaxed) != 0 && slot.check.load(Relaxed) as u8 == self.age();
        (sample.iter().flat_map(|bucket| &bucket.slots).filter(is_fresh).count() * 1000 / (SLOTS * sample.len())) as u32
    }
}

impl Slot {
    #[inline(always)]
    fn data_for(&self, hash: u64) -> Option<u64> {
        let data = self.data.load(Relaxed);
        ((self.check.load(Relaxed) ^ data ^ hash) & !AGE_MASK == 0 && data != 0).then_some(data)
    }
}

#[inline(always)]
fn depth_of(data: u64) -> i32 {
    (data >> DEPTH_SHIFT) as i32 & 127
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples;
    use crate::search::value::{loss_at, win_at};

    #[test]
    fn entries_come_back_whole_with_wins_counted_from_the_new_ply() {
        let table = TranspositionTable::new(1 << 20).unwrap();
        for (position, best) in samples::games(8, 20).flat_map(|game| game.replay().collect::<Vec<_>>()) {
            for (stored, found) in [(-123, -123), (win_at(9), win_at(11)), (loss_at(8), loss_at(10))] {
                let entry = Entry { best: Some(best), value: stored, bound: Bound::Lower, depth: 100 };
                table.store(position.hash(), 3, entry);
                assert_eq!(table.probe(position.hash(), 5), Some(Entry { value: found, ..entry }));
            }
            assert_eq!(table.probe(position.hash() ^ 1 << 20, 5), None);
        }
    }

    #[test]
    fn the_shallowest_entry_gives_way() {
        let table = TranspositionTable::minimal();
        for depth in [5, 2, 7, 3] {
            table.store((depth as u64) << 32, 0, Entry { best: None, value: 0, bound: Bound::Upper, depth });
        }
        assert_eq!([5, 2, 7, 3].map(|depth| table.probe(depth << 32, 0).is_some()), [true, false, true, true]);
    }
}
