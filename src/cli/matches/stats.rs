//! `stats`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args};
use dualchess_core::rules::excerpt;

use super::report::Report;
use super::rules::{SprtArgs, list};
use crate::arena::stats::{Pentanomial, Scoreboard};
use crate::cli::common::{ItemCount, JsonArg, VariantArg, print, print_json};
use crate::storage::input;

const MOST_PLAYERS: usize = 256;
const MOST_PAIRS: u64 = 1_000_000_000_000;

#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true).args(["files", "pentanomial"])))]
pub(crate) struct Arguments {
    /// Files of games, which are counted together
    #[arg(value_name = "GAMES.pgn")]
    files: Vec<PathBuf>,
    /// How many pairs of games scored 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", value_parser = pentanomial)]
    pentanomial: Option<Pentanomial>,
    /// Whose results to give [default: White of the first game]
    #[arg(long, value_name = "NAME", conflicts_with = "pentanomial")]
    player: Option<String>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    sprt: SprtArgs,
}

fn pentanomial(text: &str) -> Result<Pentanomial, &'static str> {
    let counts = list(text).filter(|counts: &[u64; 5]| counts.iter().all(|&count| count <= MOST_PAIRS));
    counts.map(Pentanomial).ok_or("expected five whole numbers from 0 to 10^12, as in 3,20,51,26,4")
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let (sprt, json) = (arguments.sprt.test(), arguments.json.json);
    if let Some(pairs) = arguments.pentanomial {
        ensure!(pairs.pairs() > 0, "all five counts are zero, so there is nothing to estimate");
        return Report::of_pairs(pairs, sprt).print(json);
    }
    let (scoreboard, games) = count(&arguments)?;
    let names: Vec<&str> = scoreboard.players().iter().map(|player| player.name.as_str()).collect();
    let wanted = arguments.player.as_deref().unwrap_or(names[0]);
    let Some(player) = names.iter().position(|&name| name == wanted) else {
        bail!("'{}' has no game; the players are {}", excerpt(wanted), names.join(", "));
    };
    let is_paired = scoreboard.players()[player].against_the_field().all.is_paired();
    ensure!(sprt.is_none() || is_paired, "--sprt needs games in pairs: each opening played with both colours");
    let (report, ItemCount { done, skipped }) = (Report::of_games(&scoreboard, player, sprt, None), games);
    if json {
        let mut summary = report.json();
        summary["skipped_games"] = skipped.into();
        print_json(&summary)?;
    } else {
        print(report)?;
    }
    // Leaving a game out could change the verdict, so a script must not take this for success.
    ensure!(skipped == 0, "{skipped} of {} games could not be read, and are not counted", done + skipped);
    Ok(())
}

/// A bad game is reported, and the others are counted.
fn count(arguments: &Arguments) -> Result<(Scoreboard, ItemCount)> {
    let mut games = ItemCount::default();
    let (variant, mut scoreboard) = (arguments.variant.load()?, Scoreboard::default());
    for path in &arguments.files {
        let (name, mut finished, mut unfinished) = (input::name_of(path), 0_u64, 0_u64);
        for record in input::games(path, variant)? {
            let Ok(record) = record.map_err(|error| games.skip(error)) else { continue };
            games.done += 1;
            *(if record.result.is_some() { &mut finished } else { &mut unfinished }) += 1;
            scoreboard.add(&record);
            ensure!(
                scoreboard.players().len() <= MOST_PLAYERS,
                "{name}: more players than the limit of {MOST_PLAYERS}"
            );
        }
        if unfinished > 0 {
            log::warn!("{name}: left out {unfinished} of {} games, which have no result", finished + unfinished);
        }
    }
    let names: Vec<String> = arguments.files.iter().map(|path| input::name_of(path)).collect();
    ensure!(!scoreboard.players().is_empty(), "{}: there is no finished game", names.join(", "));
    Ok((scoreboard, games))
}
