//! What `tune engine` and `tune auto` share: their length, and how their generations are shown.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::arguments::positive;
use crate::arena::stats::Pentanomial;
use crate::cli::common::{print_json, progress_bar, say};
use crate::learn::generations::{Generation, Observer, Subject};

// How long a run is, and where.
#[derive(Args)]
pub(super) struct RunArgs {
    /// How long the run may take in all
    #[arg(long, value_name = "N", value_parser = positive, required_unless_present = "generations")]
    minutes: Option<f64>,
    /// End after this many generations; without --minutes, the result is the same on every run
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    generations: Option<u32>,
    /// The run's folder
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

impl RunArgs {
    pub fn seconds(&self) -> f64 {
        self.minutes.map_or(f64::INFINITY, |minutes| 60.0 * minutes)
    }

    pub fn generations(&self) -> u32 {
        self.generations.unwrap_or(u32::MAX)
    }

    pub fn printer(&self, json: bool) -> Printer {
        Printer { bar: progress_bar(self.minutes.map(|_| self.seconds() as u64), "seconds"), json }
    }
}

pub(super) struct Printer {
    bar: ProgressBar,
    json: bool,
}

impl Observer for Printer {
    fn working(&mut self, seconds: f64, activity: String) {
        self.bar.set_position(seconds as u64);
        self.bar.set_message(activity);
    }

    fn finished(
        &mut self,
        &Generation { generation, games, pentanomial, kept, subject, .. }: &Generation,
    ) -> Result<()> {
        self.bar.suspend(|| {
            if self.json {
                let (elo, elo_error) = elo(&pentanomial);
                return print_json(&json!({
                    "generation": generation, "selfplay_games": games, "games": 2 * pentanomial.pairs(),
                    "pentanomial": pentanomial, "elo": elo, "elo_error": elo_error, "kept": kept, "subject": subject,
                }));
            }
            let tried = match subject {
                Subject::Coefficients => format!("{games} games of self-play"),
                Subject::Adoption => "another variant's network".into(),
                Subject::Network => format!("a network that learned from {games} more games"),
                Subject::Margins => format!("search margins tuned in {games} games"),
            };
            let result = if pentanomial.pairs() == 0 { "no change".into() } else { in_words(&pentanomial) };
            say!("Generation {generation}: {tried} gave {result}: {}", if kept { "kept" } else { "dropped" })
        })
    }
}

/// With no games, which is when both sides are the same, the difference is exactly none.
fn elo(results: &Pentanomial) -> (f64, f64) {
    results.estimate().map_or((0.0, 0.0), |estimate| (estimate.elo, estimate.elo_error))
}

pub(super) fn in_words(results: &Pentanomial) -> String {
    let ((elo, error), games) = (elo(results), 2 * results.pairs());
    // A clean sweep has no finite Elo.
    match results.0 {
        [0, 0, 0, 0, _] => format!("wins in all {games} games, too many for an Elo figure"),
        [_, 0, 0, 0, 0] => format!("losses in all {games} games"),
        _ => format!("{elo:+.0} ± {error:.0} Elo in {games} games"),
    }
}

pub(super) fn match_json(results: &Pentanomial) -> Value {
    let (elo, elo_error) = elo(results);
    json!({
        "games": 2 * results.pairs(),
        "pentanomial": results,
        "elo": elo,
        "elo_error": elo_error,
        "significant": results.is_significant(),
    })
}

/// The last line of a run.
pub(super) fn summary_json(generations: &[Generation], final_match: &Pentanomial) -> Value {
    let mut line = match_json(final_match);
    line["generations"] = generations.len().into();
    line["kept"] = generations.iter().filter(|generation| generation.kept).count().into();
    line
}
