//! What a run's manifest says of its contestant, and how a run of an earlier release goes on.

use std::collections::BTreeMap;
use std::path::Path;

use dualchess_core::coefficients::{Coefficients, Id};
use serde_json::{Map, Value};

use super::Contestant;
use super::contestant::is_among;
use crate::run::folder::RunDir;
use crate::storage::checksum::{self, SELF_CHECKED};

/// The coefficients of a run from before some of today's existed.
pub(crate) struct EarlierCoefficients(Map<String, Value>);

impl EarlierCoefficients {
    pub fn has(&self, id: Id) -> bool {
        self.0.contains_key(&id.declaration().name)
    }

    /// These values, and `base`'s for the coefficients that are newer.
    pub fn over(&self, base: &Coefficients) -> Coefficients {
        let mut coefficients = base.clone();
        for id in Id::all() {
            self.get(id).into_iter().for_each(|value| coefficients.set(id, value));
        }
        coefficients
    }

    fn get(&self, id: Id) -> Option<i32> {
        self.0.get(&id.declaration().name)?.as_i64()?.try_into().ok()
    }
}

impl Contestant {
    /// All that decides its play, for the manifest of the run in a folder. Files count by their contents, not their paths.
    pub fn identity(&self, run: &Path) -> Value {
        let (stored, in_words) = (RunDir::settings(run).unwrap_or_default(), |sum: u32| format!("CRC-32 {sum:08x}"));
        let mut options = BTreeMap::new();
        for (name, value) in self.given() {
            let (key, is_file) = (name.to_lowercase(), is_among(name, &["EvalFile", "Profile"]));
            let was_any_network = stored["engine"]["options"][&key] == in_words(SELF_CHECKED);
            let sum = is_file.then(|| checksum::of(Path::new(value))).flatten();
            let sum = sum.map(|sum| if was_any_network { SELF_CHECKED } else { sum });
            options.insert(key, sum.map_or_else(|| value.clone(), in_words));
        }
        let present = || Id::all().map(|id| (id.declaration().name.clone(), self.coefficients()[id].into())).collect();
        let coefficients = self.earlier_coefficients(run).map_or_else(present, |earlier| earlier.0);
        serde_json::json!({"limit": self.limit(), "options": options, "coefficients": coefficients})
    }

    /// Those of the run in a folder, if an earlier release began it and only built-in values have changed since.
    pub fn earlier_coefficients(&self, run: &Path) -> Option<EarlierCoefficients> {
        let stored = EarlierCoefficients(RunDir::settings(run)?.pointer("/engine/coefficients")?.as_object()?.clone());
        let (wanted, built_in) = (self.coefficients(), Coefficients::default());
        let agrees = |id| wanted[id] == built_in[id] || stored.get(id) == Some(wanted[id]);
        (!Id::all().all(|id| stored.has(id)) && Id::all().all(agrees)).then_some(stored)
    }
}
