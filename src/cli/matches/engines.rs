//! `--engine KEY=VALUE…`, where each occurrence is one engine.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::Path;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches};
use dualchess_core::rules::excerpt;

use super::rules::{number, seconds};
use crate::arena::client::{Budget, Protocol, Spec};
use crate::arena::clock::LONGEST_TIME;

const MOST_ENGINES: usize = 64;
const KEYS: &str = "name, cmd, arg, args, dir, proto, tc, movetime, st, nodes, depth and option.NAME";

/// clap's derive cannot keep the words of each occurrence apart.
pub(super) struct EngineArgs {
    engines: Vec<Vec<String>>,
    each: Vec<String>,
}

impl clap::Args for EngineArgs {
    fn augment_args(command: clap::Command) -> clap::Command {
        let words = |name| Arg::new(name).long(name).value_name("KEY=VALUE").action(ArgAction::Append);
        command
            .arg(words("engine").num_args(0..).help(
                "An engine; give two or more. Keys: name, cmd (this program if left out), arg, dir, \
                 proto (uci or ugi), option.NAME, and its own limit: tc, movetime, nodes, depth",
            ))
            .arg(words("each").num_args(1..).help("Keys for every engine"))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        EngineArgs::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<EngineArgs, clap::Error> {
        let occurrences = matches.get_occurrences::<String>("engine").into_iter().flatten();
        let each = matches.get_many::<String>("each").into_iter().flatten().cloned().collect();
        Ok(EngineArgs { engines: occurrences.map(|words| words.cloned().collect()).collect(), each })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = EngineArgs::from_arg_matches(matches)?;
        Ok(())
    }
}

impl EngineArgs {
    /// Each engine, laid over what all share. Limits of its own replace the shared ones as a whole.
    pub(super) fn specs(&self, shared: Spec) -> Result<Vec<Spec>, String> {
        if !(2..=MOST_ENGINES).contains(&self.engines.len()) {
            return Err(format!("a match needs --engine from 2 to {MOST_ENGINES} times, not {}", self.engines.len()));
        }
        let shared = laid_over(&shared, &self.each)?;
        self.engines.iter().map(|words| laid_over(&shared, words)).collect()
    }
}

fn laid_over(base: &Spec, words: &[String]) -> Result<Spec, String> {
    let mut spec = Spec { budget: Budget::default(), ..base.clone() };
    for word in words {
        apply(&mut spec, word).map_err(|cause| format!("invalid engine setting '{}': {cause}", excerpt(word)))?;
    }
    Ok(Spec { budget: spec.budget.or(base.budget), ..spec })
}

fn apply(spec: &mut Spec, word: &str) -> Result<(), String> {
    let (key, value) = word.split_once('=').ok_or_else(|| format!("expected KEY=VALUE; the keys are {KEYS}"))?;
    if let Some((_, name)) = key.split_once('.').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("option")) {
        spec.options.push((name.to_owned(), value.to_owned()));
        return Ok(());
    }
    let split = |text| shell_words::split(text).map_err(|error| error.to_string());
    match key.to_ascii_lowercase().as_str() {
        "name" => spec.name = Some(value.to_owned()),
        "cmd" if value.trim().contains(' ') && !Path::new(value).exists() => {
            let mut words = split(value)?.into_iter();
            spec.program = Some(words.next().ok_or("it names no program")?.into());
            spec.arguments.splice(..0, words);
        }
        "cmd" => spec.program = Some(value.into()),
        "arg" => spec.arguments.push(value.to_owned()),
        "args" => spec.arguments.extend(split(value)?),
        "dir" if Path::new(value).is_dir() => spec.folder = Some(value.into()),
        "dir" => return Err("there is no such folder".into()),
        "proto" if value.eq_ignore_ascii_case("uci") => spec.protocol = Protocol::Uci,
        "proto" if value.eq_ignore_ascii_case("ugi") => spec.protocol = Protocol::Ugi,
        "proto" => return Err("expected uci or ugi".into()),
        "tc" => spec.budget.control = Some(value.parse()?),
        "st" => spec.budget.movetime = Some(seconds(value)?),
        "movetime" => spec.budget.movetime = Some(milliseconds(number::<NonZeroU64>(value)?.get())),
        "nodes" => spec.budget.nodes = Some(number::<NonZeroU64>(value)?.get()),
        "depth" => spec.budget.depth = Some(number::<NonZeroU32>(value)?.get()),
        _ => return Err(format!("unknown key; the keys are {KEYS}")),
    }
    Ok(())
}

pub(super) fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count).min(LONGEST_TIME)
}
