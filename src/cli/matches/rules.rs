//! The arguments that say when a game, or a whole test, is over.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::ensure;
use clap::{Args, value_parser};
use dualchess_core::rules::{Variant, excerpt};

use super::engines::milliseconds;
use crate::arena::adjudication::{Draw, Resign, TableResults, TablebaseRule};
use crate::arena::referee::Conditions;
use crate::arena::stats::{Model, Sprt};
use dualchess_core::clock::parse_seconds;

const WIDEST_BOUND: f64 = 1000.0;

#[derive(Args)]
#[command(next_help_heading = "Games")]
pub(super) struct ConditionArgs {
    /// Let a side resign when its score stays low [defaults: movecount=4 score=1000 twosided=false]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., value_delimiter = ',')]
    resign: Option<Vec<String>>,
    /// Call a draw when both scores stay near zero [defaults: movenumber=40 movecount=8 score=10]
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., value_delimiter = ',')]
    draw: Option<Vec<String>>,
    /// End a game as soon as the tables in this folder know its result
    #[arg(long, visible_alias = "tb", value_name = "DIR")]
    pub tablebase: Option<PathBuf>,
    /// Which results the tables may call
    #[arg(
        long,
        alias = "tbadjudicate",
        value_enum,
        value_name = "RESULTS",
        default_value_t,
        ignore_case = true,
        requires = "tablebase"
    )]
    tb_adjudicate: TableResults,
    /// Call a draw when each side has made this many moves after the opening
    #[arg(long, value_name = "N", default_value_t = Conditions::MOST_MOVES,
          value_parser = value_parser!(u32).range(1..=i64::from(Conditions::MOST_MOVES)))]
    max_moves: u32,
    /// Make every Nth move of each side at random
    #[arg(long, value_name = "N")]
    random_every: Option<NonZeroU32>,
    /// How far an engine may overdraw its clock before it loses
    #[arg(long, value_name = "MS", default_value_t = 50)]
    time_margin: u64,
}

impl ConditionArgs {
    /// `variants` are those of the openings.
    pub(super) fn tablebase_rule(&self, variants: &[Variant]) -> anyhow::Result<Option<TablebaseRule>> {
        let Some(folder) = &self.tablebase else { return Ok(None) };
        let rule = TablebaseRule::try_from((folder.clone(), self.tb_adjudicate))?;
        let (folder, variant) = (folder.display(), rule.tables.variant());
        ensure!(variants.contains(variant), "the tables in {folder} are for variant {variant}, which is not played");
        Ok(Some(rule))
    }

    pub(super) fn conditions(&self) -> Result<Conditions, String> {
        Ok(Conditions {
            resign: settings("--resign", self.resign.as_deref(), set_resign)?,
            draw: settings("--draw", self.draw.as_deref(), set_draw)?,
            max_moves: self.max_moves,
            random_every: self.random_every,
            time_margin: milliseconds(self.time_margin),
        })
    }
}

fn settings<T: Default>(
    flag: &str,
    words: Option<&[String]>,
    set: fn(&mut T, &str, &str) -> Result<(), String>,
) -> Result<Option<T>, String> {
    let Some(words) = words else { return Ok(None) };
    let mut rule = T::default();
    for word in words.iter().flat_map(|word| word.split_whitespace()) {
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        set(&mut rule, &key.to_ascii_lowercase(), value)
            .map_err(|cause| format!("invalid setting '{}' for {flag}: {cause}", excerpt(word)))?;
    }
    Ok(Some(rule))
}

fn set_resign(rule: &mut Resign, key: &str, value: &str) -> Result<(), String> {
    match key {
        "movecount" => rule.moves = number::<NonZeroU32>(value)?.get(),
        "score" => rule.score = number::<NonZeroU32>(value)?.get().try_into().unwrap_or(i32::MAX),
        "twosided" => rule.two_sided = value.parse().map_err(|_| "expected true or false")?,
        _ => return Err("expected movecount=N, score=N or twosided=true".into()),
    }
    Ok(())
}

fn set_draw(rule: &mut Draw, key: &str, value: &str) -> Result<(), String> {
    match key {
        "movenumber" => rule.from_move = number(value)?,
        "movecount" => rule.moves = number::<NonZeroU32>(value)?.get(),
        "score" => rule.score = number::<u32>(value)?.try_into().unwrap_or(i32::MAX),
        _ => return Err("expected movenumber=N, movecount=N or score=N".into()),
    }
    Ok(())
}

#[derive(Args)]
#[command(next_help_heading = "Sequential test")]
pub(super) struct SprtArgs {
    /// Test whether the first engine's advantage is ELO1 rather than ELO0
    #[arg(long, value_name = "ELO0,ELO1", value_parser = bounds, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,
    /// What the bounds measure
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    model: Model,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = Sprt::USUAL_ERROR_RATE, value_parser = error_rate)]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = Sprt::USUAL_ERROR_RATE, value_parser = error_rate)]
    beta: f64,
}

impl SprtArgs {
    pub(super) fn test(&self) -> Option<Sprt> {
        self.sprt.map(|[elo0, elo1]| Sprt { alpha: self.alpha, beta: self.beta, ..Sprt::new(elo0, elo1, self.model) })
    }
}

fn bounds(text: &str) -> Result<[f64; 2], String> {
    let is_fit = |&[elo0, elo1]: &[f64; 2]| -WIDEST_BOUND <= elo0 && elo0 < elo1 && elo1 <= WIDEST_BOUND;
    list(text)
        .filter(is_fit)
        .ok_or(format!("expected two numbers within ±{WIDEST_BOUND}, the smaller first, as in 0,5"))
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&rate| 0.0 < rate && rate < 0.5).ok_or("expected a number between 0 and 0.5")
}

/// Exactly `N` numbers joined by commas, perhaps in the brackets in which they are printed.
pub(super) fn list<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let numbers = text.trim().trim_matches(['[', ']']).split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<T>>>()?.try_into().ok()
}

pub(super) fn number<T: FromStr<Err = std::num::ParseIntError>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|error| format!("expected a whole number above zero ({error})"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    parse_seconds(text).filter(|time| !time.is_zero()).ok_or("expected seconds, from 0.001 to 30 days")
}
