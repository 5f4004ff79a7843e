//! Counts games in the order of the schedule, though a journal and a match's parts hold them in any order. Short games
//! would otherwise come first and bias a sequential test.

use std::collections::BTreeMap;
use std::iter::Peekable;

use anyhow::Result;
use dualchess_core::record::pgn::Record;
use rustc_hash::FxHashSet;

use super::Observer;
use super::schedule::{Fixture, Schedule};
use super::storage::PgnFile;
use crate::arena::stats::{Scoreboard, Sprt};

pub(super) struct Tally<'a> {
    /// The games that have not been counted.
    due: Peekable<Schedule>,
    /// Those of them that have been played.
    early: BTreeMap<u64, (Fixture, Record)>,
    scoreboard: Scoreboard,
    sprt: Option<Sprt>,
    is_decided: bool,
    pgn: Option<PgnFile>,
    pub(super) observer: &'a mut dyn Observer,
}

impl<'a> Tally<'a> {
    pub(super) fn new(
        schedule: Schedule,
        names: &[String],
        sprt: Option<Sprt>,
        pgn: Option<PgnFile>,
        observer: &'a mut dyn Observer,
    ) -> Tally<'a> {
        let mut scoreboard = Scoreboard::default();
        for name in names {
            scoreboard.enter(name);
        }
        Tally { due: schedule.peekable(), early: BTreeMap::new(), scoreboard, sprt, is_decided: false, pgn, observer }
    }

    pub(super) fn into_scoreboard(self) -> Scoreboard {
        self.scoreboard
    }

    /// `None` once the match is over.
    pub(super) fn next_game(&mut self) -> Option<u64> {
        self.due.peek().filter(|_| !self.is_decided).map(|due| due.game)
    }

    pub(super) fn lacks(&mut self, fixture: Fixture) -> bool {
        let is_uncounted = self.due.peek().is_some_and(|due| due.id <= fixture.id);
        is_uncounted && !self.is_decided && !self.early.contains_key(&fixture.id)
    }

    pub(super) fn unplayed(&self) -> impl Iterator<Item = Fixture> + use<> {
        let played: FxHashSet<u64> = self.early.keys().copied().collect();
        let due = (!self.is_decided).then(|| self.due.clone());
        due.into_iter().flatten().filter(move |fixture| !played.contains(&fixture.id))
    }

    pub(super) fn accept(&mut self, fixture: Fixture, record: Record) -> Result<()> {
        if self.lacks(fixture) {
            self.early.insert(fixture.id, (fixture, record));
        }
        while !self.is_decided
            && let Some((fixture, record)) = self.due.peek().and_then(|due| self.early.remove(&due.id))
        {
            self.due.next();
            self.count(fixture, &record)?;
            let pairs = self.scoreboard.players()[0].against_the_field().all.pairs;
            self.is_decided = self.sprt.is_some_and(|sprt| sprt.accepted(&pairs).is_some());
        }
        Ok(())
    }

    /// If the match was cut short, the games that ran ahead are counted too, so that none is lost.
    pub(super) fn count_early_games(&mut self) -> Result<()> {
        while !self.is_decided
            && let Some((_, (fixture, record))) = self.early.pop_first()
        {
            self.count(fixture, &record)?;
        }
        Ok(())
    }

    fn count(&mut self, fixture: Fixture, record: &Record) -> Result<()> {
        if let Some(file) = &mut self.pgn {
            file.append(record)?;
        }
        self.scoreboard.add(record);
        self.observer.game_counted(fixture, record, &self.scoreboard)
    }
}
