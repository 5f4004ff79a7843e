//! The moves that the policy has rated in recent positions. Nearly half of the nodes that need it have had it before.
//!
//! A position's quiet moves are kept under its hash, and its best splits and chains under the complement.

use std::ops::Index;

use crate::cpu;
use crate::rules::ScoredMove;

/// More would seldom be asked for again, and would not fit in the processor's caches.
const PLACES: usize = 1 << 14;
const MOST_MOVES: usize = 1 << 18;

/// Lists by key, end to end. A key displaces another from its place, and a full memo forgets them all.
pub(super) struct Memo {
    places: Box<[Place]>,
    moves: Vec<ScoredMove>,
}

/// Where a list lies, until the next one is kept.
#[derive(Clone, Copy)]
pub(super) struct Place {
    key: u64,
    start: u32,
    length: u16,
    /// A logit that belongs to the list as a whole.
    pub mark: i16,
}

impl Place {
    const UNUSED: Place = Place { key: 0, start: u32::MAX, length: 0, mark: 0 };
}

impl Memo {
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(&self.places[key as usize % PLACES]);
    }

    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Place> {
        Some(self.places[key as usize % PLACES]).filter(|place| place.key == key && place.start != Place::UNUSED.start)
    }

    /// `append` adds the list to the others, and returns its mark.
    #[inline(always)]
    pub fn keep(&mut self, key: u64, append: impl FnOnce(&mut Vec<ScoredMove>) -> i32) -> Place {
        if self.moves.len() >= MOST_MOVES {
            self.clear();
        }
        let start = self.moves.len();
        let mark = append(&mut self.moves).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let place = Place { key, start: start as u32, length: (self.moves.len() - start) as u16, mark };
        self.places[key as usize % PLACES] = place;
        place
    }

    pub fn clear(&mut self) {
        self.places.fill(Place::UNUSED);
        self.moves.clear();
    }
}

impl Default for Memo {
    fn default() -> Memo {
        Memo { places: vec![Place::UNUSED; PLACES].into(), moves: Vec::new() }
    }
}

impl Index<Place> for Memo {
    type Output = [ScoredMove];

    #[inline(always)]
    fn index(&self, place: Place) -> &[ScoredMove] {
        &self.moves[place.start as usize..][..place.length.into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    #[test]
    fn a_memo_forgets_lists_but_mixes_none_up() {
        let mv = Position::start(Default::default()).legal_moves()[0];
        let list = |key: u64| (key..key + key % 9).map(move |rating| ScoredMove::new(mv, rating as i32));
        let (mut memo, keys) = (Memo::default(), 0..MOST_MOVES as u64 / 3);
        assert!(memo.find(0).is_none());
        for key in keys.clone() {
            memo.keep(key, |moves| {
                moves.extend(list(key));
                (key as i16).into()
            });
        }
        let found: Vec<(u64, Place)> = keys.filter_map(|key| Some((key, memo.find(key)?))).collect();
        for &(key, place) in &found {
            assert_eq!((memo[place].to_vec(), place.mark), (list(key).collect(), key as i16));
        }
        assert!(found.len() == PLACES && memo.moves.len() < MOST_MOVES / 2);
    }
}
