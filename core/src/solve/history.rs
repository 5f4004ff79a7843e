//! The repetition history of a line of a proof.

use rustc_hash::FxHashMap;

use crate::rules::Game;

/// How often each position has stood, before the root and along the line being searched.
///
/// Without `counts_all`, a position of the line is counted only if it also stood before the root.
/// That is enough while a proof is no longer than the quiet limit. A shortest win returns to
/// a board only to come back with a lower quiet count, after a take, and from then on the limit is
/// out of reach; so it never shows a board three times by itself.
pub(super) struct History {
    counts: FxHashMap<u64, u32>,
    pub counts_all: bool,
    twice: usize,
    signature: u64,
}

impl History {
    pub fn before(game: &Game) -> History {
        let mut history = History { counts: FxHashMap::default(), counts_all: true, twice: 0, signature: 0 };
        for &hash in game.earlier_hashes() {
            history.enter(hash);
        }
        history
    }

    /// Steps onto a position, and says whether that draws by repetition.
    #[inline]
    pub fn enter(&mut self, hash: u64) -> bool {
        if !self.counts_all && !self.counts.contains_key(&hash) {
            return false;
        }
        let count = self.counts.entry(hash).or_default();
        *count += 1;
        self.twice += usize::from(*count == 2);
        self.signature = self.signature.wrapping_add(hash);
        *count >= 3
    }

    /// Steps back from the position last entered.
    #[inline]
    pub fn leave(&mut self, hash: u64) {
        let Some(count) = self.counts.get_mut(&hash) else { return };
        self.twice -= usize::from(*count == 2);
        self.signature = self.signature.wrapping_sub(hash);
        *count -= 1;
        if *count == 0 {
            self.counts.remove(&hash);
        }
    }

    /// Whether no position has stood twice, so that a line which repeats nothing cannot be drawn.
    pub fn is_clear(&self) -> bool {
        self.twice == 0
    }

    /// Equal for two lines that have passed the same counted positions.
    pub fn signature(&self) -> u64 {
        self.signature.rotate_left(21).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
