//! The analysis of one entry of a list.

use dualchess_core::engine::{Adviser, Analysis, Engine, EngineError};
use dualchess_core::explain::Comparison;
use dualchess_core::record::list::Entry;
use dualchess_core::rules::Move;
use dualchess_core::search::{Limits, StopHandle};
use serde::{Serialize, Serializer};
use serde_json::Map;

use super::expectation::Expectation;

pub(super) struct Findings {
    pub entry: Entry,
    pub analysis: Analysis,
    /// `None` unless the list says what to find.
    pub solved: Option<bool>,
    pub comparison: Option<Comparison>,
}

/// What is asked of every position.
pub(super) struct Request<'a> {
    pub limits: Limits,
    pub search_moves: &'a [String],
    /// Two moves, or none.
    pub compare: &'a [String],
}

/// What is asked of one position, with each move checked to be legal there.
pub(super) struct Task {
    entry: Entry,
    expectation: Expectation,
    limits: Limits,
    compare: Option<[Move; 2]>,
}

impl Task {
    pub fn new(entry: Entry, request: &Request) -> Result<Task, String> {
        let read = |flag: &str, words: &[String]| {
            let moves = words.iter().map(|word| entry.game.position().parse_move(word));
            moves.collect::<Result<Vec<_>, _>>().map_err(|error| format!("{flag}: {error}"))
        };
        let (allowed, compared) = (read("--searchmoves", request.search_moves)?, read("--compare", request.compare)?);
        let compare = <[Move; 2]>::try_from(&compared[..]).ok();
        let limits = match [allowed, compared].concat() {
            moves if moves.is_empty() => request.limits.clone(),
            moves => request.limits.among(moves),
        };
        Ok(Task { expectation: Expectation::of(&entry)?, entry, limits, compare })
    }

    /// The engine forgets its earlier searches, so the result does not depend on which it made.
    pub fn run(self, engine: &mut Engine, in_full: bool) -> Result<Findings, EngineError> {
        let (Task { entry, expectation, limits, compare }, stop) = (self, StopHandle::default());
        engine.setup.set_new_game(entry.game.clone());
        let report = engine.search(&limits, &stop)?;
        let mut adviser = Adviser::new(&engine.setup, &stop);
        let comparison = compare.map(|moves| adviser.compare(moves));
        let analysis = if in_full { adviser.analysis() } else { Analysis::brief(&engine.setup, report) };
        Ok(Findings { solved: expectation.is_met_by(analysis.report.lines.first()), entry, analysis, comparison })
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
            compare: &'a Option<Comparison>,
        }
        let Findings { entry, analysis, solved, comparison } = self;
        let fields = entry.fields.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect();
        let line = (entry.line > 0).then_some(entry.line);
        Json { analysis, line, id: entry.field("id"), fields, solved: *solved, compare: comparison }
            .serialize(serializer)
    }
}
