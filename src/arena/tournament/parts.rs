//! Joins the parts of a match that were played elsewhere.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use dualchess_core::record::pgn::Record;
use dualchess_core::rules::{Side, excerpt};

use super::queue::ResultQueue;
use super::schedule::Fixture;
use super::{MatchResult, Observer, Tournament, storage};
use crate::run::journal::Records;

impl Tournament {
    /// Starts no engine, but adds the games of these journals that the match still lacks.
    pub(crate) fn absorb(&self, parts: &[PathBuf], observer: &mut dyn Observer) -> Result<MatchResult> {
        let (mut storage, mut queue) = self.open(&[], observer)?;
        let schedule = self.schedule();
        for part in parts {
            let context = || format!("{} is not a part of this match", part.display());
            for bytes in Records::open(part)? {
                let (id, record) = storage::decode(&bytes?).with_context(context)?;
                if let Some(fixture) = schedule.fixture(id).filter(|&fixture| queue.lacks(fixture)) {
                    self.check(fixture, &record, &queue).with_context(context)?;
                    storage.keep(id, &record)?;
                    queue.accept(fixture, record)?;
                }
            }
        }
        storage.close()?;
        Ok(MatchResult {
            next_game: queue.next_game(),
            scoreboard: queue.into_scoreboard(),
            failure: None,
            overhead: None,
        })
    }

    /// Compares what a record shows of its match. It does not show options or adjudication.
    fn check(&self, fixture: Fixture, record: &Record, queue: &ResultQueue) -> Result<()> {
        let (number, opening) = (fixture.game + 1, self.book.opening(self.seed, fixture.opening()));
        let has_the_opening = record.start == *opening.start() && record.game().moves().starts_with(opening.moves());
        ensure!(has_the_opening, "game {number} has another opening");
        for (tag, limit) in self.limit_tags(fixture) {
            ensure!(record.tags.get(tag) == Some(&limit), "game {number} was not played at {limit}");
        }
        for (side, engine) in Side::BOTH.into_iter().zip(fixture.engines) {
            let name = record.tags.get(&side.to_string()).unwrap_or_default();
            let is_known = queue.scoreboard().entrants().get(engine).is_none_or(|entrant| entrant.name == name);
            ensure!(is_known, "game {number} has another player, '{}'", excerpt(name));
        }
        Ok(())
    }
}
