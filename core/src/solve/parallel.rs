//! Shares a long range of work among threads.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::host::ThreadPool;

/// The items that a thread takes at a time.
pub(super) const CHUNK: usize = 1 << 16;

/// Does `work` on each chunk of `0..count`, and returns the results in order.
pub(super) fn map_chunks<T: Send + Sync>(
    count: usize,
    pool: &ThreadPool,
    work: impl Fn(Range<usize>) -> T + Sync,
) -> Vec<T> {
    let results: Vec<OnceLock<T>> = (0..count.div_ceil(CHUNK)).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let drain = || {
        let claim = || Some(next.fetch_add(1, Relaxed)).filter(|&chunk| chunk < results.len());
        for chunk in std::iter::from_fn(claim) {
            results[chunk].get_or_init(|| work(chunk * CHUNK..count.min((chunk + 1) * CHUNK)));
        }
    };
    pool.run(&drain, &mut &drain);
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
