//! A match, a round robin or a gauntlet between engines in child processes.

mod book;
mod manifest;
mod parts;
mod queue;
mod schedule;
mod slot;
mod storage;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
pub(crate) use book::Book;
use cpu_time::ProcessTime;
use dualchess_core::record::pgn::Record;
pub(crate) use schedule::Fixture;
use serde_json::Value;

use self::queue::ResultQueue;
use self::schedule::Schedule;
use self::slot::Slot;
use self::storage::Storage;
use super::adjudication::TablebaseRule;
use super::client::{Budget, Spec, Timeouts};
use super::referee::Conditions;
use super::stats::{Scoreboard, Sprt};
use crate::storage::Guard;

pub(crate) struct Tournament {
    /// At least two.
    pub(crate) engines: Vec<Spec>,
    /// How many engines, the first ones, play all the others; `None` for a round robin.
    pub(crate) gauntlet: Option<usize>,
    pub(crate) book: Book,
    pub(crate) seed: u64,
    /// Which games each two engines play. It begins with an even number.
    pub(crate) games: Range<u64>,
    pub(crate) conditions: Conditions,
    pub(crate) tablebase: Option<TablebaseRule>,
    /// Ends the match as soon as it has a verdict on the first engine.
    pub(crate) sprt: Option<Sprt>,
    pub(crate) timeouts: Timeouts,
    pub(crate) concurrency: usize,
    /// The files that the book and the conditions were read from.
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) pgn: Option<PathBuf>,
    pub(crate) out: Option<PathBuf>,
    /// The settings in `out`, if they are of format 1. [`Tournament::adapted_to_its_folder`] sets it.
    pub(crate) format_1: Option<Value>,
}

pub(crate) trait Observer {
    /// Called for each game in the order of the schedule, and so also for those of a resumed run.
    fn game_counted(&mut self, fixture: Fixture, record: &Record, scoreboard: &Scoreboard) -> Result<()>;

    /// Called once, after the games of a resumed run and before the new ones.
    fn play_begins(&mut self);
}

pub(crate) struct MatchResult {
    pub(crate) scoreboard: Scoreboard,
    /// The first game, from 0, that is still to be played; `None` if the match is over.
    pub(crate) next_game: Option<u64>,
    /// Why the match ended early, if it did.
    pub(crate) failure: Option<anyhow::Error>,
    /// This process's own processor time for each move that an engine made.
    pub(crate) overhead: Option<Duration>,
}

impl Tournament {
    /// Plays until the end, or until `stop` is raised.
    pub(crate) fn run(&self, stop: &AtomicBool, observer: &mut dyn Observer) -> Result<MatchResult> {
        let mut first_slot = Slot::new(self, stop);
        let names = first_slot.check_engines();
        if stop.load(Ordering::Relaxed) {
            bail!("interrupted");
        }
        let names = names?;
        let (mut storage, mut queue) = self.open(&names, observer)?;
        queue.observer.play_begins();

        let (began, mut moves) = (ProcessTime::try_now(), 0_u64);
        let unplayed = queue.unplayed();
        let played = self.play_all(first_slot, unplayed, &names, stop, |fixture, record| {
            moves += record.line.nodes.iter().filter(|node| node.note.is_some()).count() as u64;
            storage.keep(fixture.id, &record)?;
            queue.accept(fixture, record)?;
            stop.fetch_or(queue.next_game().is_none(), Ordering::Relaxed);
            Ok(())
        });
        let spent = began.and_then(|began| began.try_elapsed()).ok();
        let overhead = spent.filter(|_| moves > 0).map(|spent| spent.div_f64(moves as f64));

        let next_game = queue.next_game();
        let failure = played.err().or_else(|| next_game.map(|_| anyhow!("interrupted")));
        queue.count_early_games()?;
        storage.close()?;
        Ok(MatchResult { scoreboard: queue.into_scoreboard(), next_game, failure, overhead })
    }

    /// Each two engines that meet.
    pub(crate) fn pairings(&self) -> Vec<[usize; 2]> {
        let engines = self.engines.len();
        (0..self.gauntlet.unwrap_or(engines)).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect()
    }

    fn schedule(&self) -> Schedule {
        Schedule::new(self.pairings(), self.games.clone())
    }

    /// Opens the match's files, and counts the games that earlier runs have left there.
    fn open<'a>(&self, names: &[String], observer: &'a mut dyn Observer) -> Result<(Storage, ResultQueue<'a>)> {
        let guard = Guard::reading(&self.inputs).and(self.engines.iter().flat_map(Spec::files));
        let mut storage = Storage::open(self.out.as_deref(), self.pgn.as_deref(), guard, || self.identity())?;
        let schedule = self.schedule();
        let mut queue = ResultQueue::new(schedule.clone(), names, self.sprt, storage.pgn_file()?, observer);
        storage.resume(|id, record| schedule.fixture(id).map_or(Ok(()), |fixture| queue.accept(fixture, record)))?;
        Ok((storage, queue))
    }

    /// Plays fixtures in as many slots as may be used, and hands each game over as it ends.
    fn play_all<'a>(
        &'a self,
        first_slot: Slot<'a>,
        fixtures: impl Iterator<Item = Fixture> + Send,
        names: &[String],
        stop: &'a AtomicBool,
        mut finish: impl FnMut(Fixture, Record) -> Result<()>,
    ) -> Result<()> {
        let (fixtures, is_stopped) = (Mutex::new(fixtures), || stop.load(Ordering::Relaxed));
        let next = || fixtures.lock().ok()?.next().filter(|_| !is_stopped());
        let slots = std::iter::once(first_slot).chain(std::iter::repeat_with(|| Slot::new(self, stop)));
        thread::scope(|scope| {
            let (sender, games) = mpsc::sync_channel(self.concurrency);
            let spawned = slots.take(self.concurrency).try_for_each(|mut slot| {
                let sender = sender.clone();
                let work = move || {
                    while let Some(fixture) = next() {
                        let game = slot.play(fixture, names).map(|record| (fixture, record));
                        // A game that was cut short by the stop would be blamed on an engine.
                        if is_stopped() || sender.send(game).is_err() {
                            break;
                        }
                    }
                };
                thread::Builder::new().spawn_scoped(scope, work).map(drop).context("cannot start a thread")
            });
            drop(sender);
            let finished = spawned.and_then(|()| {
                games.into_iter().try_for_each(|game| game.and_then(|(fixture, record)| finish(fixture, record)))
            });
            stop.store(true, Ordering::Relaxed);
            finished
        })
    }

    /// The tags that say how long a game's engines might think.
    fn limit_tags(&self, fixture: Fixture) -> Vec<(&'static str, String)> {
        let [white, black] = fixture.engines.map(|engine| self.engines[engine].budget);
        if white == black && white == (Budget { control: white.control, ..Budget::default() }) {
            vec![("TimeControl", white.to_string())]
        } else {
            vec![("WhiteLimit", white.to_string()), ("BlackLimit", black.to_string())]
        }
    }
}
