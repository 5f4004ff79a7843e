//! `coefficients show` and `coefficients diff`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Subcommand;
use dualchess_core::coefficients::{Coefficients, Id};
use serde_json::json;

use crate::cli::common::{JsonArg, print, print_json, say};
use crate::learn::{self, Selection};
use crate::storage::Guard;

/// Stands for the built-in coefficients, unless a file has this name.
const BUILT_IN: &str = "default";

#[derive(Subcommand)]
pub(in crate::cli) enum Command {
    /// List the coefficients with their values, ranges and meanings
    #[command(after_help = "Example:\n  dualchess coefficients show --only 'tower,threat*'")]
    Show {
        /// A coefficients file, laid over the built-in values
        file: Option<PathBuf>,
        /// Only these: coefficients, series, groups or patterns with *, joined by commas
        #[arg(long, value_name = "NAMES", value_delimiter = ',')]
        only: Vec<String>,
        /// Print a complete coefficients file instead
        #[arg(long, conflicts_with_all = ["json", "only"])]
        toml: bool,
        #[command(flatten)]
        json: JsonArg,
    },
    /// List the coefficients in which two files differ
    #[command(after_help = "Example:\n  dualchess coefficients diff default tuned/coefficients.toml")]
    Diff {
        /// A coefficients file, or `default` for the built-in values
        a: PathBuf,
        /// Another
        b: PathBuf,
        #[command(flatten)]
        json: JsonArg,
    },
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Show { file, only, toml, json } => {
                Guard::reading(&file).standard_output()?;
                let coefficients = file.as_deref().map(load).transpose()?.unwrap_or_default();
                if toml {
                    print(coefficients.to_toml())
                } else {
                    show(&coefficients, &Selection::new(&only, &[])?, json)
                }
            }
            Command::Diff { a, b, json } => {
                Guard::reading([&a, &b]).standard_output()?;
                diff(&load(&a)?, &load(&b)?, json)
            }
        }
    }
}

fn load(path: &Path) -> Result<Coefficients> {
    let built_in = Coefficients::default();
    if path == Path::new(BUILT_IN) && !path.is_file() { Ok(built_in) } else { learn::load(path, &built_in) }
}

fn name_width() -> usize {
    Id::all().map(|id| id.declaration().name.len()).max().unwrap_or(0)
}

fn show(coefficients: &Coefficients, selection: &Selection, JsonArg { json }: JsonArg) -> Result<()> {
    let (width, mut last_group) = (name_width(), None);
    for &id in selection.ids() {
        let (declared, value) = (id.declaration(), coefficients[id]);
        let (name, group, meaning) = (&declared.name, declared.group.name(), &declared.meaning);
        let (min, max, effect) = (declared.range.start(), declared.range.end(), declared.group.effect());
        if json {
            print_json(&json!({
                "name": name, "value": value, "min": min, "max": max,
                "group": group, "meaning": meaning, "acts_on": effect,
            }))?;
            continue;
        }
        if last_group != Some(group) {
            say!("{}[{group}] {effect}", if last_group.replace(group).is_some() { "\n" } else { "" })?;
        }
        say!("{name:width$} {value:6}  {min:>6} to {max:<5}  {meaning}")?;
    }
    Ok(())
}

/// Prints the coefficients that differ.
pub(super) fn diff(a: &Coefficients, b: &Coefficients, JsonArg { json }: JsonArg) -> Result<()> {
    let width = name_width();
    for id in Id::all().filter(|&id| a[id] != b[id]) {
        let (name, meaning, change) = (&id.declaration().name, &id.declaration().meaning, b[id] - a[id]);
        if json {
            print_json(&json!({"name": name, "a": a[id], "b": b[id], "change": change}))?;
        } else {
            say!("{name:width$} {:6} -> {:<6} {change:+6}  {meaning}", a[id], b[id])?;
        }
    }
    if a == b && !json { say!("No coefficient differs") } else { Ok(()) }
}
