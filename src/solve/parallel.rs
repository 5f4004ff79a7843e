//! Shares a long range of work among threads.

use std::ops::Range;

use crate::machine::Workers;

/// The items that a thread takes at a time.
pub(super) const CHUNK: usize = 1 << 16;

/// Does `work` on each chunk of `0..count`, and returns the results in order.
pub(super) fn map_chunks<T: Send>(count: usize, threads: usize, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
    let chunks = (0..count).step_by(CHUNK).map(|start| start..count.min(start + CHUNK));
    if count <= CHUNK {
        return chunks.map(work).collect();
    }
    let mut results = Vec::new();
    Workers::new(Some(threads)).for_each(chunks, work, |result| results.push(result));
    results
}
