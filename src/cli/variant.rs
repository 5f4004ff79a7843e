//! `variant`: a variant's rules, and how it plays.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use dualchess_core::book::LONGEST_OFFER;
use dualchess_core::protocol::diagram;
use dualchess_core::rules::{Position, Variant};
use serde_json::json;

use crate::analysis::variants::{
    FirstMove, Opening, Report, Trial, differences, like_with_like, plot_names, plots, rules_in_words, table,
};
use crate::cli::common::{JsonArg, PlayArgs, print, print_json, progress_bar, say};
use crate::storage::atomic;
use crate::storage::input;

const NODES: u64 = 2000;
/// The default strengths, as multiples of the nodes of a move.
const STRENGTHS: [u64; 3] = [1, 4, 16];
const REPORT: &str = "report.md";
const TEXT_WIDTH: usize = 70;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a variant's rules in words, and its start
    #[command(after_help = "Example:\n  dualchess variant show files=6,ranks=6,home_ranks=2,max_eats=2")]
    Show {
        /// standard, full, small, tiny, key=value pairs joined by commas, or a TOML file
        #[arg(value_name = "V", default_value = "standard")]
        variant: String,
        #[command(flatten)]
        json: JsonArg,
    },
    Test(Box<TestArguments>),
}

/// Play a variant and report how it plays; given two, compare them
///
/// The default limit is 2,000 nodes a move. Further games, from the start and after the swap opening,
/// show what the first move is worth at several strengths.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dualchess variant test standard max_range=4 --out plots")]
#[command(mut_arg("variant", |argument| argument.hide(true)))]
pub(super) struct TestArguments {
    /// standard, full, small, tiny, key=value pairs joined by commas, or a TOML file
    #[arg(value_name = "V", required_unless_present = "variant", conflicts_with = "variant", num_args = 1..=7)]
    variants: Vec<String>,
    /// How many games to play of each
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(2..=1_000_000))]
    games: u64,
    /// Open each game with this many random moves of each side
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=100))]
    random_moves: u32,
    /// Measure the first move's worth at these nodes a move [default: 1, 4 and 16 times --nodes]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = value_parser!(u64).range(1..))]
    strengths: Vec<u64>,
    /// The games for each strength and opening, or 0 [default: a fifth of --games, halved at each strength]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(0..=1_000_000))]
    strength_games: Option<u64>,
    /// The openings to measure at each strength
    #[arg(long, value_name = "KIND,…", value_delimiter = ',', default_value = "plain,swap")]
    first_moves: Vec<Opening>,
    /// The length of the offer in a swap
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u8).range(1..=LONGEST_OFFER as i64))]
    offer_plies: u8,
    /// Write the table and the plots, as SVG, into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        match self {
            Command::Show { variant, json } => show(input::variant(&variant)?, json),
            Command::Test(arguments) => arguments.run(),
        }
    }
}

fn show(variant: Variant, json: JsonArg) -> Result<()> {
    let (start, rules) = (Position::start(variant), rules_in_words(&variant));
    if json.json {
        let mut object = json!({"variant": variant, "fen": start.to_string()});
        variant.parameters().for_each(|(name, value)| object[name] = value.into());
        object["rules"] = rules.iter().map(|(heading, text)| (*heading, text.as_str())).collect();
        return print_json(&object);
    }
    say!("Variant {variant}\n")?;
    for (heading, text) in rules {
        say!("{heading:<10}{}", wrap(text.split(' '), " ").join("\n          "))?;
    }
    let pairs: Vec<_> = variant.parameters().map(|(name, value)| format!("{name}={value}")).collect();
    say!("\n{}\n\n{start}\n\n{}", diagram(&start), wrap(pairs.iter().map(String::as_str), ", ").join(",\n"))
}

fn wrap<'a>(words: impl Iterator<Item = &'a str>, divider: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + divider.len() + word.len() <= TEXT_WIDTH) {
            Some(line) => line.extend([divider, word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

impl TestArguments {
    fn run(self) -> Result<()> {
        let contestant = self.play.contestant(NODES)?;
        let mut variants = self.variants.iter().map(|text| input::variant(text)).collect::<Result<Vec<_>, _>>()?;
        if variants.is_empty() {
            variants.push(self.play.variant(&contestant)?);
        }
        if let Some(out) = &self.out {
            let mut guard = self.play.guard().and(&self.variants);
            guard.output(&out.join(REPORT))?;
            plot_names(variants.len()).try_for_each(|name| guard.output(&out.join(name)))?;
            std::fs::create_dir_all(out).map_err(|error| atomic::naming(out, &error))?;
        }
        let contestant = contestant.with_options(|options| like_with_like(options, &variants));
        let trials = self.trials(contestant.limit().nodes.unwrap_or(NODES), &variants)?;
        let workers = self.play.threads.workers();
        let games = self.games + trials.iter().map(|trial| trial.games).sum::<u64>();
        let bar = progress_bar(Some(games * variants.len() as u64), "games");
        let mut reports = Vec::new();
        for (place, variant) in (0..).zip(variants) {
            bar.set_message(variant.to_string());
            // Other games for each variant, since the margin of a difference takes them as independent.
            let (seed, on_game) = (self.play.seed().wrapping_add(place), || bar.inc(1));
            let first_move = FirstMove::measure(&trials, variant, self.offer_plies.into(), seed, workers, on_game)?;
            let setup = (&contestant, variant, seed);
            reports.push(Report::measure(setup, self.games, self.random_moves, first_move, workers, on_game)?);
        }
        drop(bar);
        if let Some(out) = &self.out {
            atomic::write(&out.join(REPORT), table(&reports))?;
            plots(&reports)
                .iter()
                .try_for_each(|(name, plot)| anyhow::Ok(atomic::write(&out.join(name), plot.to_svg()?)?))?;
        }
        if self.json.json { print_objects(&reports) } else { self.print_table(&reports) }
    }

    fn trials(&self, nodes: u64, variants: &[Variant]) -> Result<Vec<Trial>> {
        let usual = STRENGTHS.map(|factor| nodes.saturating_mul(factor));
        let strengths = BTreeSet::from_iter(if self.strengths.is_empty() { &usual } else { &self.strengths[..] });
        let mut trials = Vec::new();
        for opening in [Opening::Plain, Opening::Swap].into_iter().filter(|kind| self.first_moves.contains(kind)) {
            for (step, &&nodes) in (0..).zip(&strengths) {
                let games = self.strength_games.unwrap_or((self.games / 5).unbounded_shr(step).max(2));
                if games > 0 {
                    let contestant = self.play.contestant_at(nodes)?;
                    let contestant = contestant.with_options(|options| like_with_like(options, variants));
                    trials.push(Trial { opening, contestant, nodes, games });
                }
            }
        }
        Ok(trials)
    }

    fn print_table(&self, reports: &[Report]) -> Result<()> {
        print(table(reports))?;
        let marks = if reports.len() == 2 { "; (!) marks a difference beyond its own" } else { "" };
        say!("\n{} games a variant, opened at random. Margins are 95%{marks}.", self.games)?;
        if self.strength_games != Some(0) {
            say!("The rows with nodes are White's score in further games, without random moves.")?;
            say!("One that climbs with the nodes means that the first move wins; after the swap, 50% is fair.")?;
        }
        say!("A tower's worth is in units of mass, and is left out where the games say too little.")?;
        match &self.out {
            Some(out) => say!("The plots are in {}", out.display()),
            None => say!("--out DIR writes plots."),
        }
    }
}

fn print_objects(reports: &[Report]) -> Result<()> {
    reports.iter().try_for_each(|report| print_json(&report.to_json()))?;
    if let [first, second] = reports { print_json(&differences(first, second)) } else { Ok(()) }
}
