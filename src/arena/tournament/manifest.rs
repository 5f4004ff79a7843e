//! The settings that a match keeps in its folder, by which the same match is known again.

use serde_json::{Value, json};

use super::Tournament;
use crate::arena::adjudication::TablebaseRule;
use crate::arena::client::Spec;
use crate::run::folder::RunDir;
use crate::storage::checksum::SELF_CHECKED;

/// The version of what a match keeps in its folder.
const FORMAT: u32 = 2;

impl Tournament {
    /// Lets a match of format 1 go on under the rules that it began with.
    pub(crate) fn adapted_to_its_folder(mut self) -> Tournament {
        self.format_1 = self.out.as_deref().and_then(RunDir::settings).filter(|stored| stored["format"] == 1);
        if let Some(draw) = &mut self.conditions.draw {
            draw.is_format_1 = self.format_1.is_some();
        }
        self
    }

    /// All that decides the games. Their number does not, so a finished match can be extended.
    pub(super) fn identity(&self) -> Value {
        let mut settings = json!({
            "format": if self.format_1.is_some() { 1 } else { FORMAT },
            "engines": self.engines.iter().map(Spec::identity).collect::<Vec<_>>(),
            "gauntlet": self.gauntlet,
            "openings": self.book.identity(),
            "seed": self.seed,
            "first_game": self.games.start,
            "conditions": self.conditions,
            "tablebase": self.tablebase.as_ref().map(TablebaseRule::identity),
            "sprt": self.sprt,
        });
        // Format 1 has one checksum for all networks.
        for (engine, index) in self
            .engines
            .iter()
            .enumerate()
            .flat_map(|(engine, spec)| (0..spec.files().count()).map(move |index| (engine, index)))
        {
            let place = format!("/engines/{engine}/file_checksums/{index}");
            let stored = self.format_1.as_ref().and_then(|stored| stored.pointer(&place));
            if let Some(checksum) = settings.pointer_mut(&place).filter(|_| stored == Some(&SELF_CHECKED.into())) {
                *checksum = SELF_CHECKED.into();
            }
        }
        // An upgrade has replaced this program since format 1.
        // Refusing it as a rebuilt engine would lock the user out of the match for good.
        let own = || (0..self.engines.len()).filter(|&engine| self.engines[engine].is_this_program());
        if let Some(stored) = self.format_1.as_ref().filter(|_| own().next().is_some()) {
            log::warn!("this match was begun by an earlier dualchess, which may have played differently");
            for engine in own() {
                settings["engines"][engine]["program_checksum"] = stored["engines"][engine]["program_checksum"].clone();
            }
        }
        settings
    }
}
