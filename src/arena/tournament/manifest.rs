//! What a match keeps in its folder, by which the same match and the same engines are known again.

use anyhow::Result;
use serde_json::{Value, json};

use super::Tournament;
use crate::arena::adjudication::TablebaseRule;
use crate::arena::client::Spec;
use crate::run::{Manifest, this_build};
use crate::storage::runs::RunKind;

impl Tournament {
    /// The number of games is not in it, so a finished match can be extended.
    pub(super) fn manifest(&self) -> Result<Manifest> {
        let settings = json!({
            "engines": self.setup.engines.iter().map(Spec::identity).collect::<Vec<_>>(),
            "gauntlet": self.gauntlet,
            "openings": self.book.identity(),
            "seed": self.setup.seed,
            "first_game": self.games.start,
            "conditions": self.setup.conditions,
            "tablebase": self.setup.tablebase.as_ref().map(TablebaseRule::identity),
            "sprt": self.sprt,
        });
        Manifest::new(RunKind::Match, &settings, None)
    }

    /// The checksum of each engine's program, and its build if it is this program.
    pub(super) fn programs(&self) -> Value {
        let of = |spec: &Spec| json!({"checksum": spec.program_checksum(), "build": spec.is_this_program().then(this_build)});
        self.setup.engines.iter().map(of).collect()
    }
}

/// Whether a match may go on. Only the very same programs will do, since a mere gain in speed shows on the clock.
pub(super) fn are_the_same(stored: &Value, programs: &Value) -> bool {
    agree(stored, programs, |a, b| a["checksum"] == b["checksum"])
}

/// Whether parts may be joined. They come from other machines, each of which may have compiled this program itself.
pub(super) fn are_alike(stored: &Value, programs: &Value) -> bool {
    agree(stored, programs, |a, b| {
        a["checksum"] == b["checksum"] || (a["build"].is_string() && a["build"] == b["build"])
    })
}

fn agree(a: &Value, b: &Value, holds: impl Fn(&Value, &Value) -> bool) -> bool {
    a.as_array().zip(b.as_array()).map_or(a == b, |(a, b)| a.iter().zip(b).all(|(a, b)| holds(a, b)))
}
