//! Shares a long range of work among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The items that a thread takes at a time.
pub(super) const CHUNK: usize = 1 << 16;

/// Does `work` on each chunk of `0..count`, and returns the results in order.
pub(super) fn map_chunks<T: Send>(count: usize, threads: usize, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let starts = std::iter::repeat_with(|| next.fetch_add(CHUNK, Ordering::Relaxed));
        let starts = starts.take_while(|&start| start < count);
        starts.map(|start| (start, work(start..count.min(start + CHUNK)))).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(count.div_ceil(CHUNK))).map(|_| scope.spawn(take_turns)).collect();
        let mut results = take_turns();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(start, _)| start);
    results.into_iter().map(|(_, result)| result).collect()
}
