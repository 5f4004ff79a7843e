//! Work on many threads whose results do not depend on how many there are.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::thread;

use crossbeam::channel;

/// How many jobs a thread may be ahead of the oldest unfinished one: enough to keep it busy
/// during a long game, and a bound on the results that wait in memory.
const LOOKAHEAD: usize = 8;

/// A number of threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers(NonZeroUsize);

impl Workers {
    /// This many threads, or one for each core.
    pub fn new(threads: Option<usize>) -> Workers {
        let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Workers(threads.and_then(NonZeroUsize::new).unwrap_or_else(cores))
    }

    pub fn count(self) -> usize {
        self.0.get()
    }

    /// Hands each job's result to `sink`, in the order of the jobs.
    pub fn for_each<J: Send, R: Send>(
        self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> R + Sync,
        mut sink: impl FnMut(R),
    ) {
        let take_all = |result| {
            sink(result);
            Ok::<bool, Infallible>(true)
        };
        let Ok(()) = self.in_order(jobs, |(): &mut (), job| work(job), take_all);
    }

    /// Like [`Workers::for_each`], but each thread keeps a state from job to job, and `sink` says
    /// whether to go on.
    pub fn in_order<S: Default, J: Send, R: Send, E>(
        self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(&mut S, J) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut jobs = jobs.into_iter().enumerate();
        thread::scope(|scope| {
            // Leaving this closure drops both our ends, which ends each thread after its current job.
            let (assign, assigned) = channel::unbounded::<(usize, J)>();
            let (report, reported) = channel::unbounded();
            let (mut sent, mut waiting) = (0, BTreeMap::new());
            for next in 0.. {
                for job in jobs.by_ref().take(next + LOOKAHEAD * self.0.get() - sent) {
                    if sent < self.0.get() {
                        let (assigned, report, work) = (assigned.clone(), report.clone(), &work);
                        scope.spawn(move || {
                            let mut state = S::default();
                            assigned.iter().try_for_each(|(index, job)| {
                                let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut state, job)));
                                report.send((index, result)).ok()
                            });
                        });
                    }
                    sent += usize::from(assign.send(job).is_ok());
                }
                while next < sent && !waiting.contains_key(&next) {
                    waiting.extend(reported.recv());
                }
                let Some(result) = waiting.remove(&next) else { break };
                if !sink(result.unwrap_or_else(|cause| panic::resume_unwind(cause)))? {
                    break;
                }
            }
            Ok(())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_the_sink_has_enough() {
        let mut seen = Vec::new();
        let slow_at_times = |(): &mut (), job: u64| {
            thread::sleep(std::time::Duration::from_micros(job % 7 * 100));
            job * job
        };
        let end = Workers::new(Some(3)).in_order(0.., slow_at_times, |square| {
            seen.push(square);
            if seen.len() == 100 { Err("enough") } else { Ok(true) }
        });
        assert_eq!(end, Err("enough"));
        assert_eq!(seen, (0..100).map(|job| job * job).collect::<Vec<_>>());
    }

    #[test]
    #[should_panic(expected = "job 5")]
    fn a_panic_is_passed_on_and_nothing_hangs() {
        Workers::new(Some(2)).for_each(0..100, |job| assert!(job != 5, "job {job}"), drop);
    }
}
