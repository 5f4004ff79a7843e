//! What the tuners say: a line for each generation, and what the run has gained.

use std::path::Path;

use anyhow::Result;
use dualchess_core::engine::Profile;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::coefficients;
use crate::arena::stats::Pentanomial;
use crate::cli::common::{JsonArg, print_json, progress_bar, say};
use crate::learn::{Generation, Method, Observer, Subject, Summary, Tuner};
use crate::machine::System;

pub(super) struct Report<'a> {
    tuner: &'a Tuner,
    folder: &'a Path,
    bar: ProgressBar,
    format: JsonArg,
}

impl<'a> Report<'a> {
    pub fn new(tuner: &'a Tuner, folder: &'a Path, format: JsonArg) -> Report<'a> {
        let bar = progress_bar(tuner.seconds.is_finite().then_some(tuner.seconds as u64), "seconds");
        Report { tuner, folder, bar, format }
    }

    pub fn sum_up(self, summary: &Summary) -> Result<()> {
        self.bar.finish_and_clear();
        if self.format.json { print_json(&self.json(summary)) } else { self.describe(summary) }
    }

    /// `elo` is the gain of what the folder holds.
    fn json(&self, Summary { generations, final_match, is_rejected, .. }: &Summary) -> Value {
        let mut line = match_json(&if *is_rejected { Pentanomial::default() } else { *final_match });
        line["generations"] = generations.len().into();
        line["kept"] = generations.iter().filter(|generation| generation.kept).count().into();
        line["rejected"] = is_rejected.then(|| match_json(final_match)).into();
        line["profile"] = self.folder.to_string_lossy().into();
        line["file"] = self.folder.join(Profile::COEFFICIENTS).to_string_lossy().into();
        if let Method::Spsa { schedule, .. } = self.tuner.method {
            line["steps"] = schedule.steps.into();
        }
        line
    }

    fn describe(&self, Summary { final_match, is_rejected, has_network, .. }: &Summary) -> Result<()> {
        let (folder, result) = (self.folder.display(), in_words(final_match));
        if let Method::Spsa { .. } = self.tuner.method {
            let [start, tuned] = ["generation-00", "generation-01"].map(|name| self.folder.join(name));
            let [before, after] = [&start, &tuned].map(|place| Profile::read(&System, place));
            say!("The values that the steps arrived at are in {}:", tuned.display())?;
            coefficients::diff(&before?.coefficients, &after?.coefficients, self.format)?;
        }
        if *is_rejected {
            return say!("Nothing was gained: the final match gave {result}, so {folder} holds the starting engine");
        }
        if final_match.pairs() == 0 {
            return say!(
                "Nothing was gained: no candidate won its match, so {folder} plays as the starting engine does"
            );
        }
        let verdict = if final_match.is_significant() {
            "is stronger"
        } else {
            "may be stronger, but it takes a longer run to tell"
        };
        say!("The new engine {verdict}: against the start it scored {result}")?;
        let evaluation = if *has_network { "" } else { " --option Evaluation=coefficients" };
        say!("Play with it: --variant {} --option Profile={folder}{evaluation}", self.tuner.variant)
    }
}

impl Observer for Report<'_> {
    fn working(&mut self, seconds: f64, activity: String) {
        self.bar.set_position(seconds as u64);
        self.bar.set_message(activity);
    }

    fn finished(
        &mut self,
        &Generation { generation, games, pentanomial, kept, subject, .. }: &Generation,
    ) -> Result<()> {
        self.bar.suspend(|| {
            if self.format.json {
                let (elo, elo_error) = elo(&pentanomial);
                return print_json(&json!({
                    "generation": generation, "selfplay_games": games, "games": 2 * pentanomial.pairs(),
                    "pentanomial": pentanomial, "elo": elo, "elo_error": elo_error, "kept": kept, "subject": subject,
                }));
            }
            let tried = match subject {
                Subject::Coefficients => format!("coefficients tuned in {games} games"),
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

fn in_words(results: &Pentanomial) -> String {
    let ((elo, error), games) = (elo(results), 2 * results.pairs());
    // A clean sweep has no finite Elo.
    match results.0 {
        [0, 0, 0, 0, _] => format!("wins in all {games} games, too many for an Elo figure"),
        [_, 0, 0, 0, 0] => format!("losses in all {games} games"),
        _ => format!("{elo:+.0} ± {error:.0} Elo in {games} games"),
    }
}

fn match_json(results: &Pentanomial) -> Value {
    let (elo, elo_error) = elo(results);
    json!({
        "games": 2 * results.pairs(),
        "pentanomial": results,
        "elo": elo,
        "elo_error": elo_error,
        "significant": results.is_significant(),
    })
}
