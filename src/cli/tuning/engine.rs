//! `tune engine` and `tune engine-unit`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use super::generations::{RunArgs, in_words, match_json, summary_json};
use super::spsa::for_each_line;
use crate::arena::stats::Pentanomial;
use crate::cli::common::{JsonArg, PlayArgs, print_json, say};
use crate::data::read;
use crate::learn::engine::{EngineTuner, Summary, Table, Unit, Venue};
use crate::run::folder::RunDir;
use crate::storage::Guard;

const NODES: u64 = 1200;
/// The games of a generation when no time bounds it.
const UNTIMED_GAMES: u64 = 5000;

/// Improve the engine as it plays: its network, ratings, search margins and winning chances
///
/// Plays, learns, confirms by match, keeps only what won, and repeats. DIR is then a profile, which
/// --option Profile=DIR loads, and is never weaker than the start. The same command resumes a run,
/// and more --minutes extend it. The default limit is 1,200 nodes a move; one game in 30 has 8 times that.
#[derive(Args)]
#[command(
    after_help = "Example:\n  dualchess tune engine --minutes 10 --variant files=7,ranks=7,home_ranks=2 --out tuned"
)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    run: RunArgs,
    /// Begin from this profile, of any variant [default: the built-in engine]
    #[arg(long, value_name = "DIR")]
    start: Option<PathBuf>,
    /// About the most games of self-play in a generation [default: as time allows; without --minutes, 5000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Learn from these games too: self-play folders or files, or PGN
    #[arg(long, value_name = "DATA", num_args = 1..)]
    data: Vec<PathBuf>,
    #[command(flatten)]
    play: PlayArgs,
    /// Play nothing, but print units for `tune engine-unit`, so many at a time, and read their results
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    relay: Option<u16>,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<()> {
        self.play.add_option("Profile", self.start.as_ref().map(|start| start.to_string_lossy().into()));
        // A run goes on with its own limit, since the default was another in an earlier release.
        let stored = RunDir::settings(&self.run.out).and_then(|settings| settings["engine"]["limit"]["nodes"].as_u64());
        let (contestant, workers) = (self.play.contestant(stored.unwrap_or(NODES))?, self.play.threads.workers());
        let (variant, seconds) = (self.play.variant(&contestant)?, self.run.seconds());
        // Data that cannot be read should show before the games, not after them.
        read::for_each_game(&self.data, Some(variant), |_| Ok(()))?;
        let tuner = EngineTuner {
            contestant,
            variant,
            seed: self.play.seed(),
            seconds,
            generations: self.run.generations(),
            games: self.games.unwrap_or(if seconds.is_finite() { u64::MAX } else { UNTIMED_GAMES }),
            data: self.data.clone(),
            venue: self.relay.map_or_else(|| Venue::local(workers), |units| Venue::relayed(units.into())),
            workers,
        };
        let guard = self.play.guard().and(read::files(&self.data));
        let summary = tuner.run(&self.run.out, guard, &mut self.run.printer(self.json.json))?;
        if self.json.json { self.print_json(&summary) } else { self.describe(&summary, &tuner) }
    }

    /// `elo` is the gain of what the folder holds.
    fn print_json(&self, Summary { generations, final_match, is_rejected }: &Summary) -> Result<()> {
        let mut line = summary_json(generations, &if *is_rejected { Pentanomial::default() } else { *final_match });
        line["rejected"] = is_rejected.then(|| match_json(final_match)).into();
        line["profile"] = self.run.out.to_string_lossy().into();
        print_json(&line)
    }

    fn describe(&self, Summary { generations, final_match, is_rejected }: &Summary, tuner: &EngineTuner) -> Result<()> {
        let (folder, result) = (self.run.out.display(), in_words(final_match));
        if *is_rejected {
            return say!("Nothing was gained: the final match gave {result}, so {folder} holds the starting engine");
        }
        if generations.iter().all(|generation| !generation.kept) {
            return say!(
                "Nothing was gained: no candidate won its match, so {folder} plays as the starting engine does"
            );
        }
        let verdict = if final_match.is_significant() {
            "is stronger"
        } else {
            "may be stronger, but it takes more --minutes to tell"
        };
        say!("The new engine {verdict}: against the start it scored {result}")?;
        say!("Play with it: --variant {} --option Profile={folder}", tuner.variant)
    }
}

/// Play units that `tune engine --relay` printed, on any machine, and print their results as JSON
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune engine-unit units.jsonl")]
pub(in crate::cli) struct UnitArguments {
    /// The units, one a line
    #[arg(value_name = "FILE", default_value = "-")]
    units: PathBuf,
    #[command(flatten)]
    json: JsonArg,
}

#[derive(serde::Deserialize)]
struct Request {
    id: u64,
    unit: Unit,
}

impl UnitArguments {
    pub(super) fn run(self) -> Result<()> {
        Guard::reading([&self.units]).standard_output()?;
        let mut table = Table::default();
        for_each_line(&self.units, |Request { id, unit }| {
            print_json(&serde_json::json!({"id": id, "played": unit.play(&mut table)?}))
        })
    }
}
