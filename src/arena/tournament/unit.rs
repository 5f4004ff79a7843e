//! A match's unit of work: some of its games, with all that it takes to play them.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use dualchess_core::record::pgn::{Reader, Record};
use dualchess_core::rules::Variant;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::schedule::Fixture;
use super::slot::Slot;
use crate::arena::adjudication::TablebaseRule;
use crate::arena::client::{Budget, Spec, Timeouts};
use crate::arena::referee::Conditions;
use crate::work::{MoveFile, Unit, move_option_files};

/// What all the games of a match share.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// At least two.
    pub engines: Vec<Spec>,
    pub seed: u64,
    pub conditions: Conditions,
    pub tablebase: Option<TablebaseRule>,
    pub timeouts: Timeouts,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MatchUnit {
    pub(super) setup: Setup,
    /// Each with its opening.
    pub(super) fixtures: Vec<(Fixture, Pgn)>,
}

/// A game that travels as its PGN.
#[derive(Clone)]
pub(crate) struct Pgn(pub(super) Record);

impl Setup {
    /// The tags that say how long a game's engines might think.
    pub(super) fn limit_tags(&self, fixture: Fixture) -> Vec<(&'static str, String)> {
        let [white, black] = fixture.engines.map(|engine| self.engines[engine].budget);
        if white == black && white == (Budget { control: white.control, ..Budget::default() }) {
            vec![("TimeControl", white.to_string())]
        } else {
            vec![("WhiteLimit", white.to_string()), ("BlackLimit", black.to_string())]
        }
    }
}

impl Unit for MatchUnit {
    const KIND: &str = "match";
    type Played = Vec<Pgn>;

    fn move_files(&mut self, moved: &mut MoveFile<'_>) -> Result<()> {
        for spec in &mut self.setup.engines {
            if let Some(program) = spec.program.as_ref().filter(|_| !spec.is_installed()) {
                spec.program = Some(moved(program)?.unwrap_or(program.clone()));
            }
            move_option_files(&mut spec.options, spec.folder.as_deref(), moved)?;
        }
        Ok(())
    }
}

impl MatchUnit {
    /// Plays it with engines that are started for it alone.
    pub fn play(&self) -> Result<Vec<Pgn>> {
        let mut engines = self.fixtures.iter().flat_map(|(fixture, _)| fixture.engines);
        ensure!(engines.all(|engine| engine < self.setup.engines.len()), "the unit lacks one of its engines");
        let never = AtomicBool::new(false);
        let mut slot = Slot::new(&self.setup, &never);
        let variants: Vec<_> = self.fixtures.iter().map(|(_, opening)| *opening.0.start.variant()).collect();
        let names = slot.check_engines(&variants[..variants.len().min(1)])?;
        self.fixtures.iter().map(|(fixture, opening)| slot.play(*fixture, opening.0.game(), &names).map(Pgn)).collect()
    }
}

impl Pgn {
    pub(super) fn parse(text: &str) -> Result<Pgn> {
        Ok(Pgn(Reader::from_text(text, Variant::default()).next().context("it holds no game")??))
    }
}

impl Serialize for Pgn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Pgn {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Pgn, D::Error> {
        Pgn::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
