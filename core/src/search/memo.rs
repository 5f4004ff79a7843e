//! Lists that were worked out for recent positions.

use std::ops::Index;

use rustc_hash::FxHashMap;

/// More would seldom be asked for again, and would not fit in the processor's caches.
const MOST_LISTS: usize = 28_000;

/// Lists by key, end to end. When it is full, it forgets them all.
pub(super) struct Memo<T> {
    places: FxHashMap<u64, Place>,
    items: Vec<T>,
}

/// Where a list lies, until the next one is kept.
#[derive(Clone, Copy)]
pub(super) struct Place {
    start: u32,
    end: u32,
}

impl<T> Memo<T> {
    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<Place> {
        self.places.get(&key).copied()
    }

    #[inline(always)]
    pub fn keep(&mut self, key: u64, list: impl Iterator<Item = T>) -> Place {
        if self.places.len() >= MOST_LISTS {
            self.places.clear();
            self.items.clear();
        }
        let start = self.items.len() as u32;
        self.items.extend(list);
        let place = Place { start, end: self.items.len() as u32 };
        self.places.insert(key, place);
        place
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo { places: FxHashMap::default(), items: Vec::new() }
    }
}

impl<T> Index<Place> for Memo<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, place: Place) -> &[T] {
        &self.items[place.start as usize..place.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memo_forgets_its_lists_and_mixes_none_up() {
        let (mut memo, list) = (Memo::default(), |key: u64| key..key + key % 5);
        let keys = 0..MOST_LISTS as u64 + 100;
        for key in keys.clone() {
            memo.keep(key, list(key));
        }
        for key in keys {
            let expected = (key >= MOST_LISTS as u64).then(|| list(key).collect());
            assert_eq!(memo.find(key).map(|place| memo[place].to_vec()), expected);
        }
        assert_eq!(memo.items.len(), 200);
    }
}
