//! Every older format of a run, and how it becomes today's. Each step may be repeated after a kill.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use dualchess_core::coefficients::{Coefficients, CoefficientsFile, Group, Id, is_earlier_search_value};
use dualchess_core::engine::Profile;
use serde_json::{Value, json};

use super::journal::{self, Records};
use super::manifest::{Manifest, Start, VERSION};
use crate::machine::System;
use crate::storage::runs::{GENERATION, RunKind, read_manifest};
use crate::storage::{atomic, input};

/// Stands for the build of a run that recorded none.
pub(super) const UNKNOWN_BUILD: &str = "unrecorded";

/// What the first release stored as the checksum of every network.
const ANY_NETWORK: &str = "CRC-32 2144df1c";

/// A manifest of version 1 as one of today. What it did not record is taken from `wanted`, which is of the same kind.
pub(super) fn manifest(mut stored: Manifest, wanted: &Manifest) -> Result<Manifest> {
    let build = match &wanted.start {
        None => match_settings(&mut stored.settings, &wanted.settings)?,
        Some(start) => {
            stored.start = Some(engine_settings(&mut stored.settings, wanted, start)?);
            UNKNOWN_BUILD.into()
        }
    };
    stored.add_build(build, "the start".into());
    Ok(Manifest { version: VERSION, ..stored })
}

/// A match had a format of its own, and its programs' checksums among its settings. Returns its build.
fn match_settings(settings: &mut Value, wanted: &Value) -> Result<Value> {
    let is_of_format_1 = take(settings, "format") == 1;
    let engines = settings.get_mut("engines").and_then(Value::as_array_mut).context("it has no engines")?;
    let mut programs = Vec::new();
    for (index, engine) in engines.iter_mut().enumerate() {
        programs.push(json!({"checksum": take(engine, "program_checksum")}));
        if let Some(checksums) = engine.get_mut("file_checksums").filter(|_| is_of_format_1) {
            *checksums = wanted["engines"][index]["file_checksums"].clone();
        }
    }
    // Format 1 called draws by another rule, so no later build can go on with it, whatever the engines.
    Ok(if is_of_format_1 { UNKNOWN_BUILD.into() } else { programs.into() })
}

/// A run in this process had all its coefficients among its settings, whether the user had set them or not.
fn engine_settings(settings: &mut Value, wanted: &Manifest, asked: &Start) -> Result<Start> {
    let tuned = take(settings, "tuned").as_str().unwrap_or_default().split_terminator(',').map(String::from).collect();
    let engine = settings.get_mut("engine").context("it has no engine")?;
    let mut coefficients: BTreeMap<String, i32> = serde_json::from_value(take(engine, "coefficients"))?;
    let options = engine.get_mut("options").and_then(Value::as_object_mut).context("it has no options")?;
    for (name, value) in options.iter_mut().filter(|(_, value)| **value == ANY_NETWORK) {
        *value = wanted.settings["engine"]["options"][name].clone();
    }
    // Setting a coefficient turned the network off unless it was asked for, and the run goes on as it began.
    let evaluation = options.get("evaluation").and_then(Value::as_str).unwrap_or("auto").to_lowercase();
    let has_network = match wanted.kind() {
        RunKind::Engine => true,
        RunKind::Selfplay if evaluation == "auto" => asked.edited.is_empty(),
        _ => evaluation == "network",
    };
    // These had no say in a network's games, whereas now any difference from the built-in values has.
    let had_no_say =
        |id: Id| has_network && (id.declaration().group.is_scored() || id.declaration().group == Group::Ratings);
    for (name, value) in &mut coefficients {
        let is_outdated = |id: Id| had_no_say(id) || is_earlier_search_value(id, *value);
        if let Some(id) =
            Id::lookup(name).ok().filter(|&id| is_outdated(id) && !asked.edited.contains(&id.declaration().name))
        {
            *value = Coefficients::built_in()[id];
        }
    }
    Ok(Start { has_network, edited: Vec::new(), tuned, coefficients })
}

/// Version 1 did not record which coefficients the user had set. So a part counts as played with another value if
/// that is neither the run's nor the one that was built in. Returns the first, in words.
pub(super) fn edited_coefficient(part_manifest: &Path, run: &Start) -> Option<String> {
    let stored = take(&mut read_manifest(part_manifest).ok()?["settings"]["engine"], "coefficients");
    let unedited = CoefficientsFile::parse("version = 1").expect("a file may set nothing but its version");
    let (own, built_in) = (run.values(), Coefficients::without_network(&[&unedited]));
    serde_json::from_value::<BTreeMap<String, i32>>(stored).ok()?.into_iter().find_map(|(name, value)| {
        let (id, now) = Id::lookup(&name).ok().and_then(|id| Some((id, *own.get(&id)?)))?;
        (value != now && value != built_in[id] && !is_earlier_search_value(id, value))
            .then(|| format!("{name} was {value} and is now {now}"))
    })
}

fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.shift_remove(key)).unwrap_or_default()
}

/// Brings the files of a tuner's run of version 1 up to date. `start` is the profile that it began with.
pub(super) fn folder(path: &Path, kind: RunKind, start: &Profile) -> Result<()> {
    if !kind.is_tuner() {
        return Ok(());
    }
    let (progress, steps) = (path.join("progress.journal"), path.join("steps.journal"));
    if progress.exists() {
        journal::replace(&progress, entries(&progress)?.into_iter().map(with_subject))?;
    } else if steps.exists() {
        journal::replace(&progress, leads(&entries(&steps)?))?;
    }
    for entry in path.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(GENERATION) {
            generation(&entry.path(), start)?;
            generation(&entry.path().join("final"), start)?;
        }
    }
    // The result of these two was a bare file, which must not pass for the user's edit of the profile.
    let (bare, kept) = (path.join(Profile::COEFFICIENTS), path.join("coefficients-1.toml"));
    if kind != RunKind::Engine && bare.exists() && !kept.exists() {
        fs::rename(&bare, &kept).map_err(|error| atomic::naming(&kept, &error))?;
        log::warn!("{} becomes a profile; its earlier result is now {}", path.display(), kept.display());
    }
    Ok(())
}

fn entries(journal: &Path) -> Result<Vec<Value>> {
    let entry = |record: std::io::Result<Vec<u8>>| Ok(serde_json::from_slice(&record?)?);
    Records::open(journal)?.map(entry).collect::<Result<_>>().with_context(|| journal.display().to_string())
}

/// The first release's generations had no subject and no time, and a later one's could adopt another variant's network.
fn with_subject(mut entry: Value) -> Value {
    if let Some(generation) = entry.get_mut("generation").and_then(Value::as_object_mut) {
        generation.entry("seconds").or_insert(0.into());
        let subject = generation.entry("subject").or_insert("coefficients".into());
        if subject == "adoption" {
            *subject = "network".into();
        }
    }
    entry
}

/// SPSA had a journal of its own, with its steps in any order. Those after a gap are played again.
fn leads(steps: &[Value]) -> impl Iterator<Item = Value> {
    let leads: BTreeMap<_, _> = steps.iter().map(|step| (step["step"].as_u64(), &step["lead"])).collect();
    (0..).map_while(move |step| Some(json!({"lead": leads.get(&Some(step))?})))
}

/// A candidate of `tune auto` was a bare file, and one of `tune engine` might have no network.
fn generation(place: &Path, start: &Profile) -> Result<()> {
    let (candidate, network) = (place.join("candidate.toml"), place.join(Profile::NETWORK));
    if !Profile::is_in(&System, place) && candidate.exists() {
        let file = CoefficientsFile::parse(&input::own_lines(&candidate)?.read_all()?);
        let coefficients = Coefficients::without_network(&[&file.with_context(|| candidate.display().to_string())?]);
        Profile { coefficients, ..start.clone() }.write(&System, place)?;
    } else if Profile::is_in(&System, place) && !network.exists() {
        atomic::write(&network, start.network.to_bytes())?;
    }
    Ok(())
}
