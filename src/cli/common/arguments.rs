//! Groups of arguments, to be flattened into a subcommand's own.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use dualchess_core::engine::{Declaration, Options};
use dualchess_core::rules::Variant;
use dualchess_core::search::Limits;

use crate::machine::System;
use crate::storage::input;
use crate::work::Workers;

#[derive(Args, Clone, Debug)]
pub(crate) struct VariantArg {
    /// The rules: standard, full, small, tiny, key=value pairs joined by commas, or a TOML file
    #[arg(long, value_name = "V")]
    variant: Option<String>,
}

impl VariantArg {
    /// The variant, if one was given.
    pub fn given(&self) -> Result<Option<Variant>> {
        Ok(self.variant.as_deref().map(input::variant).transpose()?)
    }

    /// The file that it is read from, if it is neither a name nor pairs.
    pub fn file(&self) -> Option<&str> {
        self.variant.as_deref().map(str::trim).filter(|given| given.parse::<Variant>().is_err())
    }

    /// The variant given, or the standard one.
    pub fn load(&self) -> Result<Variant> {
        Ok(self.given()?.unwrap_or_default())
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct SeedArg {
    /// Seeds whatever is random, so that a run can be repeated
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedArg {
    /// The seed given, or a fixed one, so that the same command resumes the same run.
    pub fn or_fixed(self) -> u64 {
        self.seed.unwrap_or(1)
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct ThreadsArg {
    /// How many cores to use; without a time limit, the results do not depend on it [default: all]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn workers(self) -> Workers {
        Workers::new(self.threads.map(usize::from))
    }
}

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct JsonArg {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Debug)]
pub(crate) struct OptionArgs {
    /// Set an engine option, such as Hash=64; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub options: Vec<(String, String)>,
}

impl OptionArgs {
    /// The values, any of which may name a file or a folder that the engine reads.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|(_, value)| value.as_str())
    }

    /// The engine's options with these set. Warnings are logged.
    pub fn load(&self) -> Result<Options> {
        let mut options = Options::new(&System);
        for (name, value) in &self.options {
            options.set(name, value)?.iter().for_each(|warning| log::warn!("{warning}"));
        }
        Ok(options)
    }

    /// The cores for a search that has the machine to itself. Whoever sets `Threads` gets just those.
    pub fn cores(&self, workers: Workers) -> usize {
        let sets_threads = |(name, _): &(String, String)| Declaration::find(name).is_ok_and(|it| it.name == "Threads");
        if self.options.iter().any(sets_threads) { 1 } else { workers.count() }
    }
}

pub(crate) fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite()).ok_or("expected a number above 0")
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in Hash=64")?;
    Ok((name.trim().into(), value.trim().into()))
}

// How long to search. If several limits are given, the first to be reached ends the search.
#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct LimitArgs {
    /// Search to this depth, in plies
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    pub movetime: Option<u64>,
}

impl LimitArgs {
    /// The limits given, or `default` if there are none.
    pub fn or(&self, default: Limits) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis);
        let given = Limits::first_of(self.depth, self.nodes, movetime);
        if given.is_limited() { given } else { default }
    }
}
