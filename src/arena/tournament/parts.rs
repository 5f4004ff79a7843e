//! Joins the parts of a match that were played elsewhere.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::manifest::are_alike;
use super::{MatchResult, Observer, Tournament, storage};
use crate::run::journal::Records;

/// A part begins elsewhere, and a sequential test is of the whole match.
const FREE_SETTINGS: [&str; 2] = ["first_game", "sprt"];

impl Tournament {
    /// Starts no engine, but adds the games of these parts that the match still lacks.
    pub(crate) fn absorb(&self, parts: &[PathBuf], observer: &mut dyn Observer) -> Result<MatchResult> {
        let (mut storage, mut tally) = self.open(&[], observer)?;
        let schedule = self.schedule();
        for part in parts {
            let refusal = || format!("cannot absorb {}", part.display());
            let run = storage.run().context("only a match with a folder absorbs parts")?;
            let (journal, mut builds) = run.check_part(part, &FREE_SETTINGS)?;
            let is_alike = builds.iter().all(|build| run.last_build().is_none_or(|own| are_alike(own, build)));
            ensure!(is_alike, "{}: it was played by another build of an engine", refusal());
            for bytes in Records::open(&journal)? {
                let (id, record) = storage::decode(&bytes?).with_context(refusal)?;
                if let Some(fixture) = schedule.fixture(id).filter(|&fixture| tally.lacks(fixture)) {
                    let opening = self.book.opening(self.setup.seed, fixture.opening());
                    let has_the_opening =
                        record.start == *opening.start() && record.game().moves().starts_with(opening.moves());
                    ensure!(has_the_opening, "{}: game {} has another opening", refusal(), fixture.game + 1);
                    builds.pop().map(|programs| storage.record_programs(programs)).transpose()?;
                    storage.keep(id, &record)?;
                    tally.accept(fixture, record)?;
                }
            }
        }
        storage.close()?;
        let next_game = tally.next_game();
        Ok(MatchResult { next_game, scoreboard: tally.into_scoreboard(), failure: None, overhead: None })
    }
}
