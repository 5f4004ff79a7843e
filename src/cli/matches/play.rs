//! `match`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use super::engines::{ClockArg, EngineArgs, milliseconds};
use super::progress::Progress;
use super::report::Report;
use super::rules::{ConditionArgs, SprtArgs, seconds};
use super::wrong_usage;
use crate::arena::client::{Budget, Spec, Timeouts};
use crate::arena::tournament::{Book, MatchResult, Setup, Tournament};
use crate::cli::common::{JsonArg, LimitArgs, OptionArgs, SeedArg, VariantArg, print, print_json};
use crate::cli::work::RelayArgs;
use crate::machine::interrupt;
use crate::work::Workers;
use dualchess_core::clock::TimeControl;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_CONTROL: TimeControl =
    TimeControl { period: None, base: Duration::from_secs(10), increment: Duration::from_millis(100) };
/// Also the length of a sequential test that is given no other.
const MOST_GAMES: u64 = 1_000_000_000;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Every engine plays every other
    #[default]
    #[value(alias = "round-robin")]
    Roundrobin,
    /// The first engine plays all the others, which do not meet
    Gauntlet,
}

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    engines: EngineArgs,
    /// How many games each two engines play [default: 100, or with --sprt until its verdict]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Who plays whom
    #[arg(long, value_enum, value_name = "TYPE", default_value_t, ignore_case = true)]
    tournament: Format,
    /// How many engines, the first ones, run the gauntlet [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    seeds: Option<u8>,
    /// The clock, in seconds: 10+0.1, 40/900, or inf for none [default, if there is no other limit: 10+0.1]
    #[arg(long, value_name = "TC")]
    tc: Option<ClockArg>,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    options: OptionArgs,
    /// How many games are played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Take the openings from a position list or a .pgn file, instead of making them from the seed
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Play the file's openings in an order made from the seed
    #[arg(long, requires = "openings")]
    shuffle: bool,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    seed: SeedArg,
    /// Skip this even number of games, to play a part of a longer match
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = value_parser!(u64).range(..=MOST_GAMES))]
    first_game: u64,
    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Keep the match in this folder; the same command resumes it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Play nothing, but add the games of these parts' folders to the match in --out
    #[arg(long, value_name = "DIR", num_args = 0.., requires = "out", conflicts_with = "relay")]
    absorb: Option<Vec<PathBuf>>,
    /// How long a move that is limited by nodes or depth may take before the engine counts as hung
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    /// How long an engine may take to start, or to get ready for a game
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    ready_timeout: Duration,
    #[command(flatten)]
    json: JsonArg,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    relay: RelayArgs,
}

impl Arguments {
    fn specs(&self) -> Result<Vec<Spec>, String> {
        let LimitArgs { depth, nodes, movetime } = self.limit;
        let budget =
            Budget { control: self.tc.and_then(|tc| tc.0), movetime: movetime.map(milliseconds), nodes, depth };
        let shared = Spec { budget, options: self.options.options.clone(), ..Spec::default() };
        let specs = self.engines.specs(shared, self.tc.is_none().then_some(DEFAULT_CONTROL))?;
        if specs.len() > 2 && self.sprt.test().is_some() {
            return Err("--sprt compares two engines, not more".into());
        }
        Ok(specs)
    }

    fn tournament(&self) -> Result<Tournament> {
        let engines = self.specs().unwrap_or_else(|cause| wrong_usage(cause));
        let conditions = self.conditions.conditions().unwrap_or_else(|cause| wrong_usage(cause));
        if self.first_game % 2 == 1 {
            wrong_usage("--first-game must be even, since games are played in pairs");
        }
        ensure!(self.pgn.as_ref().is_none_or(|path| path.as_os_str() != "-"), "--pgn needs a file, not -");
        let (variant, seed, sprt) = (self.variant.load()?, self.seed.or_fixed(), self.sprt.test());
        let mut book =
            self.openings.as_ref().map_or_else(|| Ok(Book::seeded(variant, seed)), |path| Book::read(path, variant))?;
        if self.shuffle {
            book.shuffle(seed);
        }
        let games = self.games.unwrap_or(if sprt.is_some() { MOST_GAMES } else { DEFAULT_GAMES });
        let gauntlet = match (self.tournament, self.seeds.map(usize::from)) {
            (Format::Roundrobin, None) => None,
            (Format::Roundrobin, Some(_)) => {
                wrong_usage("--seeds is for --tournament gauntlet; the random seed is --seed")
            }
            (Format::Gauntlet, Some(seeds)) if seeds >= engines.len() => {
                wrong_usage("--seeds must be fewer than the engines")
            }
            (Format::Gauntlet, seeds) => seeds.or(Some(1)),
        };
        let timeouts = Timeouts {
            ready: self.ready_timeout,
            search: self.timeout,
            overtime: Duration::ZERO,
            optional_readyok: None,
        };
        let tablebase = self.conditions.tablebase_rule(&book.variants())?;
        Ok(Tournament {
            setup: Setup { engines, seed, conditions, tablebase, timeouts },
            gauntlet,
            book,
            games: self.first_game..self.first_game + games,
            sprt,
            inputs: self
                .openings
                .iter()
                .chain(&self.conditions.tablebase)
                .cloned()
                .chain(self.variant.file().map(PathBuf::from))
                .collect(),
            pgn: self.pgn.clone(),
            out: self.out.clone(),
        })
    }
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let (tournament, json) = (arguments.tournament()?, arguments.json.json);
    let length = Some(tournament.games.end - tournament.games.start).filter(|&games| games < MOST_GAMES);
    let opponents = tournament.setup.engines.len() as u64 - 1;
    let pairings = tournament.pairings().len() as u64;
    let progress = |json| Progress::new(length.map(|games| games * pairings), tournament.sprt, json);
    let MatchResult { scoreboard, next_game, failure, overhead } = match &arguments.absorb {
        Some(parts) => tournament.absorb(parts, &mut progress(false))?,
        None => {
            let executor = arguments.relay.executor(Workers::new(Some(arguments.concurrency.into())));
            // A relay has no engine to end in good order, and its threads wait for answers, not for the flag.
            let stop = if executor.is_relayed() { Default::default() } else { interrupt::flag()? };
            tournament.run(&executor, &stop, &mut progress(json))?
        }
    };
    let report = Report::of_games(&scoreboard, 0, tournament.sprt, overhead);
    let printed = if json {
        let mut summary = report.json();
        summary["finished"] = next_game.is_none().into();
        summary["next_game"] = next_game.unwrap_or(tournament.games.start + report.games() / opponents).into();
        summary["total"] = length.into();
        print_json(&summary)
    } else {
        print(report)
    };
    match (failure, &tournament.out) {
        (Some(failure), Some(_)) => Err(failure.context("the match is unfinished, and the same command resumes it")),
        (Some(failure), None) => Err(failure.context("the match is unfinished")),
        (None, _) => printed,
    }
}
