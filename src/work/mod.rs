//! Units of work, and where they are played: on this machine's cores, or through a relay on others.

mod attachment;
mod pool;
mod relay;

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;
pub(crate) use pool::Workers;
use relay::Relay;
pub(crate) use relay::Worker;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Games that any machine can play, with the same result.
pub(crate) trait Unit: Clone + Send + Serialize + DeserializeOwned {
    /// Tells `dualchess work` how to read it.
    const KIND: &str;
    type Played: Send + Serialize + DeserializeOwned;

    /// Offers each file and profile that it names to `moved`, and takes the new path if there is one.
    fn move_files(&mut self, moved: &mut MoveFile<'_>) -> Result<()>;
}

pub(crate) type MoveFile<'a> = dyn FnMut(&Path) -> Result<Option<PathBuf>> + 'a;

/// [`Unit::move_files`] for an engine's options. A file that is in the engine's own `folder` stays.
pub(crate) fn move_option_files(
    options: &mut [(String, String)],
    folder: Option<&Path>,
    moved: &mut MoveFile<'_>,
) -> Result<()> {
    const NAMING_FILES: [&str; 5] = ["Profile", "EvalFile", "Coefficients", "Rules", "BookFile"];
    for (name, value) in options {
        let names_a_file = NAMING_FILES.iter().any(|known| known.eq_ignore_ascii_case(&name.replace(' ', "")));
        let is_the_engines =
            Path::new(value).is_relative() && folder.is_some_and(|folder| folder.join(&value).exists());
        if names_a_file && !is_the_engines && !value.is_empty() {
            *value = moved(Path::new(value))?.map_or(value.clone(), |path| path.to_string_lossy().into());
        }
    }
    Ok(())
}

/// Cuts the numbers of some games or pairs into units of a size.
pub(crate) fn chunks(numbers: Range<u64>, size: u64) -> impl Iterator<Item = Range<u64>> {
    let end = numbers.end;
    numbers.step_by(size as usize).map(move |first| first..end.min(first.saturating_add(size)))
}

/// Plays a run's units, and hands their results back in order.
pub(crate) struct Executor {
    /// One for each unit that is played at once.
    workers: Workers,
    relay: Option<Relay>,
    unit_games: u64,
}

impl Executor {
    pub fn local(workers: Workers) -> Executor {
        Executor { workers, relay: None, unit_games: 1 }
    }

    /// Prints up to `units` units at a time, of `unit_games` games each, and reads their results from standard input.
    pub fn relayed(units: usize, unit_games: u64) -> Executor {
        Executor { workers: Workers::new(Some(units)), relay: Some(Relay::listen()), unit_games }
    }

    pub fn is_relayed(&self) -> bool {
        self.relay.is_some()
    }

    /// How many games a unit should have, where the run has the choice.
    pub fn unit_games(&self) -> u64 {
        self.unit_games
    }

    /// Hands each unit with its result to `take`, until that has had enough. On this machine, `here` plays them, with
    /// a state for each thread.
    pub fn play<U: Unit, S: Default>(
        &self,
        units: impl IntoIterator<Item = U>,
        here: impl Fn(&mut S, &U) -> Result<U::Played> + Sync,
        mut take: impl FnMut(U, U::Played) -> Result<bool>,
    ) -> Result<()> {
        let relay = self.relay.as_ref();
        let numbered = units.into_iter().map(|unit| (relay.map(|relay| (relay, relay.next_id())), unit));
        let play = |state: &mut S, (ticket, unit): (Option<(&Relay, u64)>, U)| {
            let played = ticket.map_or_else(|| here(state, &unit), |(relay, id)| relay.play(id, &unit));
            (unit, played)
        };
        self.workers.in_order(numbered, play, |(unit, played)| {
            let goes_on = played.and_then(|played| take(unit, played));
            if let Some(relay) = relay.filter(|_| !matches!(goes_on, Ok(true))) {
                relay.cancel_all();
            }
            goes_on
        })
    }
}
