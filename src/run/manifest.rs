//! What a run keeps to know its own command again, and which builds have worked on it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use dualchess_core::coefficients::{Coefficients, Id};
use dualchess_core::engine::{Declaration, Options};
use dualchess_core::rules::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::upgrade;
use crate::storage::checksum;
use crate::storage::runs::{RunKind, read_manifest};

pub(super) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(super) version: u32,
    #[serde(rename = "kind")]
    pub(super) kind_name: String,
    /// All that decides the results: not the number of threads, nor a length that may be extended.
    pub(super) settings: Value,
    #[serde(default)]
    pub(super) builds: Vec<Contribution>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<Start>,
}

/// A build, and the point in the run from which it played.
#[derive(Serialize, Deserialize)]
pub(super) struct Contribution {
    build: Value,
    from: String,
}

/// The engine that a run in this process began with. Its coefficients go by name, so a later release can read them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Start {
    pub has_network: bool,
    /// Those that the user had changed. The others were built in, and a later build may have other values for them.
    pub(super) edited: Vec<String>,
    /// Those that the run may change.
    pub(super) tuned: Vec<String>,
    pub(super) coefficients: BTreeMap<String, i32>,
}

impl Manifest {
    pub fn new(kind: RunKind, settings: &Value, start: Option<Start>) -> Result<Manifest> {
        // Through text, so that numbers compare as they will be read back.
        let settings = serde_json::from_str(&settings.to_string())?;
        Ok(Manifest { version: VERSION, kind_name: kind.name().into(), settings, builds: Vec::new(), start })
    }

    /// Also returns whether it was of version 1. What that version did not record is taken from `wanted`.
    pub(super) fn read(path: &Path, wanted: &Manifest) -> Result<(Manifest, bool)> {
        let unreadable = || format!("{} is not a manifest", path.display());
        let stored = read_manifest(path).with_context(unreadable)?;
        if let Some(version) = stored["version"].as_u64().filter(|version| !(1..=VERSION.into()).contains(version)) {
            bail!("its format is version {version}, and this program reads up to version {VERSION}");
        }
        let stored: Manifest = serde_json::from_value(stored).with_context(unreadable)?;
        if stored.version == VERSION || stored.kind_name != wanted.kind_name {
            return Ok((stored, false));
        }
        Ok((upgrade::manifest(stored, wanted).with_context(unreadable)?, true))
    }

    pub(super) fn kind(&self) -> RunKind {
        RunKind::named(&self.kind_name).expect("a command's own manifest is of a known kind")
    }

    pub(super) fn builds(&self) -> impl Iterator<Item = &Value> {
        self.builds.iter().map(|contribution| &contribution.build)
    }

    pub(super) fn add_build(&mut self, build: Value, from: String) {
        self.builds.push(Contribution { build, from });
    }

    /// Takes one setting from another manifest.
    pub(super) fn adopt(&mut self, key: &str, other: &Manifest) {
        if let Some(settings) = self.settings.as_object_mut() {
            settings.insert(key.into(), other.settings[key].clone());
        }
    }

    /// The first thing in which a command differs from this run, in words.
    pub(super) fn difference(&self, wanted: &Manifest) -> Option<String> {
        if self.kind_name != wanted.kind_name {
            return Some(format!("it was made by '{}', not '{}'", excerpt(&self.kind_name), wanted.kind_name));
        }
        first_difference("", &self.settings, &wanted.settings).or_else(|| match (&self.start, &wanted.start) {
            (Some(stored), Some(wanted)) => stored.difference(wanted),
            (None, Some(_)) => Some("its manifest lacks the engine that it began with".into()),
            (_, None) => None,
        })
    }
}

impl Start {
    pub fn new(options: &Options, tuned: &[Id]) -> Start {
        let (values, built_in) = (options.evaluator().coefficients(), Coefficients::built_in());
        let name = |id: Id| id.declaration().name.clone();
        Start {
            has_network: options.evaluator().network_for(&options.variant()).is_some(),
            edited: Id::all().filter(|&id| values[id] != built_in[id]).map(name).collect(),
            tuned: tuned.iter().copied().map(name).collect(),
            coefficients: Id::all().map(|id| (name(id), values[id])).collect(),
        }
    }

    /// In the run's own order, with `None` for one that no longer exists.
    pub fn tuned(&self) -> Vec<Option<Id>> {
        self.tuned.iter().map(|name| Id::lookup(name).ok()).collect()
    }

    pub(super) fn values(&self) -> BTreeMap<Id, i32> {
        self.coefficients.iter().filter_map(|(name, &value)| Some((Id::lookup(name).ok()?, value))).collect()
    }

    /// Its values, and `base`'s for the coefficients that are newer than the run.
    pub(super) fn coefficients_over(&self, base: &Coefficients) -> Coefficients {
        let mut coefficients = base.clone();
        coefficients.extend(self.values());
        coefficients
    }

    fn difference(&self, wanted: &Start) -> Option<String> {
        let (old, new) = (self.values(), wanted.values());
        let mut edited = self.edited.iter().chain(&wanted.edited).filter_map(|name| Id::lookup(name).ok());
        if let Some(id) = edited.find(|id| old.get(id) != new.get(id)) {
            let was = old.get(&id).map_or("not set".into(), i32::to_string);
            return Some(format!("{} was {was} and is now {}", id.declaration().name, new[&id]));
        }
        let (old_tuned, new_tuned) = (self.tuned(), wanted.tuned());
        let id = old.into_keys().find(|&id| old_tuned.contains(&Some(id)) != new_tuned.contains(&Some(id)))?;
        let (was, is) = if old_tuned.contains(&Some(id)) { ("tuned", "frozen") } else { ("frozen", "tuned") };
        Some(format!("{} was {was} and is now {is}", id.declaration().name))
    }
}

/// The options that a command gave, for a run's settings. A network or a profile counts by its contents, not its path.
/// Those that set coefficients are left to [`Start`].
pub(crate) fn options_in_effect(given: &[(String, String)]) -> BTreeMap<String, String> {
    let entry = |(name, value): &(String, String)| {
        let sum = match Declaration::find(name).map_or("", |option| option.name) {
            "Coefficients" | "Set" => return None,
            "EvalFile" | "Profile" => checksum::of(Path::new(value)),
            _ => None,
        };
        Some((name.to_lowercase(), sum.map_or_else(|| value.clone(), |sum| format!("CRC-32 {sum:08x}"))))
    };
    given.iter().filter_map(entry).collect()
}

fn first_difference(name: &str, stored: &Value, wanted: &Value) -> Option<String> {
    let inner = |key: &dyn std::fmt::Display| if name.is_empty() { key.to_string() } else { format!("{name}.{key}") };
    let words = |value: &Value| if value.is_null() { "not set".into() } else { excerpt(&value.to_string()) };
    match (stored, wanted) {
        _ if stored == wanted => None,
        (Value::Object(old), Value::Object(new)) => {
            old.keys().chain(new.keys()).find_map(|key| first_difference(&inner(key), &stored[key], &wanted[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| first_difference(&inner(&(index + 1)), &old[index], &new[index]))
        }
        _ => Some(format!("{name} was {} and is now {}", words(stored), words(wanted))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::System;

    fn start(pairs: &str) -> Start {
        let mut options = Options::new(&System);
        options.set("Set", pairs).unwrap();
        Start::new(&options, &[])
    }

    #[test]
    fn only_what_the_user_changed_must_stay_the_same() {
        let mut stored = start("tempo=11");
        // An earlier build had another value for one coefficient, and lacked another.
        *stored.coefficients.get_mut("tower_2").unwrap() += 7;
        stored.coefficients.remove("tower_3");
        assert_eq!(stored.difference(&start("tempo=11")), None);
        assert_eq!(stored.difference(&start(&format!("tempo=11,tower_2={}", stored.coefficients["tower_2"]))), None);
        for pairs in ["", "tempo=12", "tempo=11,tower_2=333", "tempo=11,tower_3=333"] {
            assert!(stored.difference(&start(pairs)).is_some(), "{pairs}");
        }
    }
}
