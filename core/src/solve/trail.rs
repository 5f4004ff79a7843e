//! The positions that a line of a proof has passed, as far as repetition can matter.

use rustc_hash::FxHashMap;

use crate::rules::Game;

/// How often positions have stood: all those before the root, and of the line's own either all or
/// only those that also stood before the root.
///
/// The second is enough while a proof is no longer than the quiet limit. A shortest win returns to
/// a board only to come back with a lower quiet count, after a take, and from then on the limit is
/// out of reach; so it never shows a board three times by itself.
pub(super) struct Trail {
    counts: FxHashMap<u64, u32>,
    pub counts_all: bool,
    twice: usize,
    signature: u64,
}

impl Trail {
    pub fn before(game: &Game) -> Trail {
        let mut trail = Trail { counts: FxHashMap::default(), counts_all: true, twice: 0, signature: 0 };
        for &hash in game.earlier_hashes() {
            trail.enter(hash);
        }
        trail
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
