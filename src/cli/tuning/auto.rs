//! `tune auto`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use serde_json::json;

use super::arguments::{ChoiceArgs, positive};
use crate::arena::stats::Pentanomial;
use crate::cli::common::{JsonArg, PlayArgs, print_json, progress_bar, say};
use crate::tune::auto::{Auto, Generation, Observer, Summary};

const NODES: u64 = 1000;

/// Play, fit, confirm by match, keep only what won, and repeat
///
/// Keeps the best coefficients so far in DIR/coefficients.toml, and ends with a match against those
/// it began with. The same command resumes a run, and more --minutes extend it. The default limit
/// is 1,000 nodes a move.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune auto --minutes 10 --variant small --out tuned")]
pub(in crate::cli) struct Arguments {
    /// How long the run may take in all
    #[arg(long, value_name = "N", value_parser = positive, required_unless_present = "generations")]
    minutes: Option<f64>,
    /// End after this many generations; without --minutes, the result is the same on every run
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    generations: Option<u32>,
    /// The run's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let contestant = self.choice.applied_to(&self.play.contestant(NODES)?)?;
        let auto = Auto {
            variant: self.play.variant(&contestant)?,
            contestant,
            selection: self.choice.selection()?,
            seed: self.play.seed(),
            seconds: self.minutes.map_or(f64::INFINITY, |minutes| 60.0 * minutes),
            generations: self.generations.unwrap_or(u32::MAX),
            workers: self.play.threads.workers(),
        };
        let bar = progress_bar(self.minutes.map(|_| auto.seconds as u64), "seconds");
        let guard = self.play.guard().and(&self.choice.start);
        let outcome = auto.run(&self.out, guard, &mut Printer { bar, json: self.json.json })?;
        if self.json.json { print_json(&summary(&outcome)) } else { describe(&outcome) }
    }
}

struct Printer {
    bar: ProgressBar,
    json: bool,
}

impl Observer for Printer {
    fn working(&mut self, seconds: f64, activity: String) {
        self.bar.set_position(seconds as u64);
        self.bar.set_message(activity);
    }

    fn finished(&mut self, &Generation { generation, games, pentanomial, kept }: &Generation) -> Result<()> {
        self.bar.suspend(|| {
            if self.json {
                let (elo, elo_error) = elo(&pentanomial);
                return print_json(&json!({
                    "generation": generation, "selfplay_games": games, "games": 2 * pentanomial.pairs(),
                    "pentanomial": pentanomial, "elo": elo, "elo_error": elo_error, "kept": kept,
                }));
            }
            let result = if pentanomial.pairs() == 0 { "no change".into() } else { in_words(&pentanomial) };
            say!(
                "Generation {generation}: {games} games of self-play gave {result}: {}",
                if kept { "kept" } else { "dropped" }
            )
        })
    }
}

/// With no games, which is when both sides are the same, the difference is exactly none.
fn elo(results: &Pentanomial) -> (f64, f64) {
    results.estimate().map_or((0.0, 0.0), |estimate| (estimate.elo, estimate.elo_error))
}

fn in_words(results: &Pentanomial) -> String {
    let ((elo, error), games) = (elo(results), 2 * results.pairs());
    // A clean sweep has no finite Elo.
    match results.0 {
        [0, 0, 0, 0, _] => format!("wins in all {games} games, too many for an Elo figure"),
        [_, 0, 0, 0, 0] => format!("losses in all {games} games"),
        _ => format!("{elo:+.0} ± {error:.0} Elo in {games} games"),
    }
}

fn summary(Summary { generations, final_match, file }: &Summary) -> serde_json::Value {
    let (elo, elo_error) = elo(final_match);
    json!({
        "generations": generations.len(),
        "kept": generations.iter().filter(|generation| generation.kept).count(),
        "games": 2 * final_match.pairs(),
        "pentanomial": final_match,
        "elo": elo,
        "elo_error": elo_error,
        "significant": final_match.is_significant(),
        "file": file.to_string_lossy(),
    })
}

fn describe(Summary { final_match, file, .. }: &Summary) -> Result<()> {
    if final_match.pairs() == 0 {
        return say!("No candidate won its match, so the gain is 0 Elo; {} holds the starting values", file.display());
    }
    let doubt = if final_match.is_significant() { "" } else { ", which is not significant" };
    say!("Against the starting coefficients: {}{doubt}", in_words(final_match))?;
    say!("Play with them: --option Coefficients={}", file.display())
}
