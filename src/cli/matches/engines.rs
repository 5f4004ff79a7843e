//! `--engine KEY=VALUE…`, where each occurrence is one engine.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches};
use dualchess_core::rules::excerpt;

use super::rules::{number, seconds};
use crate::arena::client::{Budget, Protocol, Spec, split_words};
use dualchess_core::clock::{LONGEST_TIME, TimeControl};

const MOST_ENGINES: usize = 64;
const KEYS: &str =
    "name, cmd, arg, args, dir, proto, restart, tc, timemargin, movetime, st, nodes, depth, plies and option.NAME";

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
                 proto (uci or ugi), option.NAME, restart, timemargin, and its own limit: tc, movetime, nodes, depth",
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
    /// Each engine, laid over what all share. `usual` is the clock of one that has no limit at all.
    pub(super) fn specs(&self, shared: Spec, usual: Option<TimeControl>) -> Result<Vec<Spec>, String> {
        if !(2..=MOST_ENGINES).contains(&self.engines.len()) {
            return Err(format!("a match needs --engine from 2 to {MOST_ENGINES} times, not {}", self.engines.len()));
        }
        let shared = Settings { spec: shared, command: None, has_no_clock: false }.with(&self.each)?;
        self.engines.iter().map(|words| shared.with(words)?.into_spec(usual)).collect()
    }
}

/// An engine whose keys are still being read.
struct Settings {
    spec: Spec,
    /// What `cmd` means depends on `dir`, which may come later.
    command: Option<String>,
    /// Whether its last word on the clock was `tc=inf`, which also removes a shared clock.
    has_no_clock: bool,
}

impl Settings {
    fn with(&self, words: &[String]) -> Result<Settings, String> {
        let spec = Spec { budget: Budget::default(), ..self.spec.clone() };
        let mut settings = Settings { spec, command: self.command.clone(), has_no_clock: self.has_no_clock };
        for word in words {
            settings.apply(word).map_err(|cause| invalid(word, &cause))?;
        }
        settings.spec.budget = settings.spec.budget.or(self.spec.budget);
        settings.spec.budget.control.take_if(|_| settings.has_no_clock);
        Ok(settings)
    }

    fn into_spec(mut self, usual: Option<TimeControl>) -> Result<Spec, String> {
        if let Some(command) = &self.command {
            self.spec.set_command(command).map_err(|cause| invalid(&format!("cmd={command}"), &cause))?;
        }
        if self.spec.budget == Budget::default() {
            self.spec.budget.control = usual.filter(|_| !self.has_no_clock);
        }
        if self.spec.budget == Budget::default() {
            return Err("with no clock, an engine needs another limit: movetime, nodes or depth".into());
        }
        Ok(self.spec)
    }

    fn apply(&mut self, word: &str) -> Result<(), String> {
        let (key, value) = word.split_once('=').ok_or_else(|| format!("expected KEY=VALUE; the keys are {KEYS}"))?;
        let spec = &mut self.spec;
        if let Some((_, name)) = key.split_once('.').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("option")) {
            spec.options.push((name.to_owned(), value.to_owned()));
            return Ok(());
        }
        let is = |word: &str| value.eq_ignore_ascii_case(word);
        match key.to_ascii_lowercase().as_str() {
            "name" => spec.name = Some(value.to_owned()),
            "cmd" => self.command = Some(value.to_owned()),
            "arg" => spec.arguments.push(value.to_owned()),
            "args" => spec.arguments.extend(split_words(value)?),
            "dir" if Path::new(value).is_dir() => spec.folder = Some(value.into()),
            "dir" => return Err("there is no such folder".into()),
            "proto" if is("uci") => spec.protocol = Protocol::Uci,
            "proto" if is("ugi") => spec.protocol = Protocol::Ugi,
            "proto" => return Err("expected uci or ugi".into()),
            "restart" if is("on") || is("off") => spec.restarts = is("on"),
            "restart" => return Err("expected on or off".into()),
            "tc" => {
                spec.budget.control = value.parse::<ClockArg>()?.0;
                self.has_no_clock = spec.budget.control.is_none();
            }
            "timemargin" => {
                spec.time_margin = Some(milliseconds(value.trim().parse().map_err(|_| "expected milliseconds")?));
            }
            "st" => spec.budget.movetime = Some(seconds(value)?),
            "movetime" => spec.budget.movetime = Some(milliseconds(number::<NonZeroU64>(value)?.get())),
            "nodes" => spec.budget.nodes = Some(number::<NonZeroU64>(value)?.get()),
            "depth" | "plies" => spec.budget.depth = Some(number::<NonZeroU32>(value)?.get()),
            _ => return Err(format!("unknown key; the keys are {KEYS}")),
        }
        Ok(())
    }
}

fn invalid(word: &str, cause: &str) -> String {
    format!("invalid engine setting '{}': {cause}", excerpt(word))
}

/// A time control, or `inf` for no clock.
#[derive(Clone, Copy)]
pub(super) struct ClockArg(pub Option<TimeControl>);

impl FromStr for ClockArg {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<ClockArg, &'static str> {
        let is_infinite = ["inf", "infinite"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
        Ok(ClockArg(if is_infinite { None } else { Some(text.parse()?) }))
    }
}

pub(super) fn milliseconds(count: u64) -> Duration {
    Duration::from_millis(count).min(LONGEST_TIME)
}
