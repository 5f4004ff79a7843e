//! The analysis of one entry of a list.

use dualchess_core::engine::{Analysis, Engine, EngineError};
use dualchess_core::record::list::Entry;
use dualchess_core::search::{Limits, StopHandle};
use serde::{Serialize, Serializer};
use serde_json::Map;

use super::expectation::Expectation;

pub(super) struct Findings {
    pub entry: Entry,
    pub analysis: Analysis,
    /// `None` unless the list says what to find.
    pub solved: Option<bool>,
}

impl Findings {
    /// The engine forgets its earlier searches, so the result does not depend on which it made.
    pub fn search(
        engine: &mut Engine,
        entry: Entry,
        expectation: &Expectation,
        limits: &Limits,
        in_full: bool,
    ) -> Result<Findings, EngineError> {
        engine.setup.set_new_game(entry.game.clone());
        let stop = StopHandle::default();
        let analysis = match in_full {
            true => engine.analyse(limits, &stop)?,
            false => engine.search(limits, &stop).map(|report| Analysis::brief(&engine.setup, report))?,
        };
        Ok(Findings { solved: expectation.is_met_by(analysis.report.lines.first()), entry, analysis })
    }
}

/// The analysis, with what the list says of its position.
impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<'a> {
            #[serde(flatten)]
            analysis: &'a Analysis,
            line: Option<usize>,
            id: Option<&'a str>,
            fields: Map<String, serde_json::Value>,
            solved: Option<bool>,
        }
        let Findings { entry, analysis, solved } = self;
        let fields = entry.fields.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect();
        let line = (entry.line > 0).then_some(entry.line);
        Json { analysis, line, id: entry.field("id"), fields, solved: *solved }.serialize(serializer)
    }
}
