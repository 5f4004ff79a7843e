//! A match, a round robin or a gauntlet between engines in child processes.

mod book;
mod manifest;
mod parts;
mod schedule;
mod slot;
mod storage;
mod tally;
mod unit;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
pub(crate) use book::Book;
use cpu_time::ProcessTime;
use dualchess_core::record::pgn::Record;
pub(crate) use schedule::Fixture;
pub(crate) use unit::{MatchUnit, Setup};

use self::schedule::Schedule;
use self::slot::Slot;
use self::storage::Storage;
use self::tally::Tally;
use self::unit::Pgn;
use super::client::Spec;
use super::stats::{Scoreboard, Sprt};
use crate::storage::Guard;
use crate::work::Executor;

pub(crate) struct Tournament {
    pub(crate) setup: Setup,
    /// How many engines, the first ones, play all the others; `None` for a round robin.
    pub(crate) gauntlet: Option<usize>,
    pub(crate) book: Book,
    /// Which games each two engines play. It begins with an even number.
    pub(crate) games: Range<u64>,
    /// Ends the match as soon as it has a verdict on the first engine.
    pub(crate) sprt: Option<Sprt>,
    /// The files that the book and the conditions were read from.
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) pgn: Option<PathBuf>,
    pub(crate) out: Option<PathBuf>,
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
    pub(crate) fn run(
        &self,
        executor: &Executor,
        stop: &AtomicBool,
        observer: &mut dyn Observer,
    ) -> Result<MatchResult> {
        let mut first_slot = Slot::new(&self.setup, stop);
        // Engines that play elsewhere need not be on this machine.
        let names =
            if executor.is_relayed() { Ok(Vec::new()) } else { first_slot.check_engines(&self.book.variants()) };
        if stop.load(Relaxed) {
            bail!("interrupted");
        }
        let names = names?;
        let (mut storage, mut tally) = self.open(&names, observer)?;
        if tally.next_game().is_some() {
            storage.go_on_with(|| self.programs())?;
        }
        tally.observer.play_begins();

        let (began, mut moves, storage) = (ProcessTime::try_now(), 0, Mutex::new(storage));
        let keep = |id, record: &Record| storage.lock().unwrap_or_else(PoisonError::into_inner).keep(id, record);
        let first_slot = Mutex::new(Some(first_slot));
        let new_slot = || {
            first_slot.lock().ok().and_then(|mut first| first.take()).unwrap_or_else(|| Slot::new(&self.setup, stop))
        };
        let units = self.units(tally.unplayed().take_while(|_| !stop.load(Relaxed)), executor.unit_games());
        let here = |slot: &mut Option<_>, unit: &MatchUnit| {
            play_here(slot.get_or_insert_with(new_slot), unit, &names, stop, keep)
        };
        let played = executor.play(units, here, |unit, games| {
            ensure!(games.len() == unit.fixtures.len() || stop.load(Relaxed), "a result does not fit its unit");
            let counted = unit.fixtures.iter().zip(games).try_for_each(|(&(fixture, _), Pgn(record))| {
                moves += record.line.nodes.iter().filter(|node| node.note.is_some()).count();
                keep(fixture.id, &record)?;
                tally.accept(fixture, record)
            });
            let goes_on = counted.is_ok() && tally.next_game().is_some();
            stop.fetch_or(!goes_on, Relaxed);
            counted.map(|()| goes_on)
        });
        let spent = began.and_then(|began| began.try_elapsed()).ok().filter(|_| moves > 0 && !executor.is_relayed());
        let overhead = spent.map(|spent| spent.div_f64(moves as f64));

        let next_game = tally.next_game();
        let failure = played.err().or_else(|| next_game.map(|_| anyhow!("interrupted")));
        tally.count_early_games()?;
        storage.into_inner().unwrap_or_else(PoisonError::into_inner).close()?;
        Ok(MatchResult { scoreboard: tally.into_scoreboard(), next_game, failure, overhead })
    }

    /// Each two engines that meet.
    pub(crate) fn pairings(&self) -> Vec<[usize; 2]> {
        let engines = self.setup.engines.len();
        (0..self.gauntlet.unwrap_or(engines)).flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect()
    }

    fn schedule(&self) -> Schedule {
        Schedule::new(self.pairings(), self.games.clone())
    }

    fn units(&self, mut fixtures: impl Iterator<Item = Fixture>, games: u64) -> impl Iterator<Item = MatchUnit> {
        let opening = |fixture: Fixture| Pgn(Record::from_game(&self.book.opening(self.setup.seed, fixture.opening())));
        std::iter::from_fn(move || {
            let fixtures: Vec<_> =
                fixtures.by_ref().take(games as usize).map(|fixture| (fixture, opening(fixture))).collect();
            (!fixtures.is_empty()).then(|| MatchUnit { setup: self.setup.clone(), fixtures })
        })
    }

    /// Opens the match's files, and counts the games that earlier runs have left there.
    fn open<'a>(&self, names: &[String], observer: &'a mut dyn Observer) -> Result<(Storage, Tally<'a>)> {
        let guard = Guard::reading(&self.inputs).and(self.setup.engines.iter().flat_map(Spec::files));
        let mut storage = Storage::open(self.out.as_deref(), self.pgn.as_deref(), guard, || self.manifest())?;
        let schedule = self.schedule();
        let mut tally = Tally::new(schedule.clone(), names, self.sprt, storage.pgn_file()?, observer);
        storage.resume(|id, record| schedule.fixture(id).map_or(Ok(()), |fixture| tally.accept(fixture, record)))?;
        Ok((storage, tally))
    }
}

/// Plays a unit until `stop` is raised, and raises it on an error. Each game is kept as it ends, though an earlier one
/// may still be going, so that a kill loses only the games in progress.
fn play_here(
    slot: &mut Slot<'_>,
    unit: &MatchUnit,
    names: &[String],
    stop: &AtomicBool,
    keep: impl Fn(u64, &Record) -> Result<()>,
) -> Result<Vec<Pgn>> {
    let mut games = Vec::new();
    for (fixture, opening) in unit.fixtures.iter().take_while(|_| !stop.load(Relaxed)) {
        let game = slot.play(*fixture, opening.0.game(), names);
        // A game that was cut short by the stop would be blamed on an engine.
        if !stop.load(Relaxed) {
            let kept = game.and_then(|record| keep(fixture.id, &record).map(|()| Pgn(record)));
            games.push(kept.inspect_err(|_| stop.store(true, Relaxed))?);
        }
    }
    Ok(games)
}
