//! `chances`: what a score means, and fitting that to games.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use dualchess_core::explain::{Model, score_text};
use dualchess_core::search::Score;
use serde_json::json;

use crate::analysis::review::Level;
use crate::cli::common::{JsonArg, OptionArgs, VariantArg, print_json, progress_bar, say};
use crate::data::read::{self, for_each_game};
use crate::learn::chances::Results;
use crate::storage::{Guard, atomic};

const SCORES: [i32; 8] = [0, 50, 100, 200, 400, 800, 1600, 3200];
const MASSES: [u32; 4] = [12, 24, 36, 48];

/// The share of the games on which a fit is judged, and which it does not see.
const HELD_OUT: f64 = 0.2;

pub(super) const EXAMPLES: &str = "\
Each built-in variant has a model of its own, and so has a profile.

Examples:
  dualchess chances
  dualchess chances --level 2
  dualchess chances --fit selfplay --out chances.toml";

#[derive(Args)]
pub(crate) struct Arguments {
    /// Fit the model to games with scores: self-play folders or files, or PGN
    #[arg(long, value_name = "DATA", num_args = 1..)]
    fit: Vec<PathBuf>,
    /// Where to write the fitted model
    #[arg(long, value_name = "FILE", requires = "fit")]
    out: Option<PathBuf>,
    /// Take the chances by which `review` judges players of this level
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    output: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let options = self.options.load()?;
        let model = options.chances_model(&self.variant.given()?.unwrap_or_else(|| options.variant()));
        let model = self.level.and_then(Level::model).unwrap_or(model);
        if self.fit.is_empty() { self.show(&model) } else { self.refit(model) }
    }

    fn show(&self, model: &Model) -> Result<()> {
        if self.output.json {
            let row = |score, mass| json!({ "score": score, "mass": mass, "chances": model.chances(score, mass) });
            return SCORES
                .iter()
                .flat_map(|&score| MASSES.map(|mass| row(score, mass)))
                .try_for_each(|row| print_json(&row));
        }
        say!(
            "Win/draw/loss % by score and total mass\n{:>6}{}",
            "",
            MASSES.map(|mass| format!("{mass:>11}")).concat()
        )?;
        SCORES.iter().try_for_each(|&score| {
            let cells = MASSES.map(|mass| format!("{:>11}", model.chances(score, mass)));
            say!("{:>6}{}", score_text(Score::Cp(score)), cells.concat())
        })
    }

    fn refit(&self, start: Model) -> Result<()> {
        let mut guard = Guard::reading(read::files(&self.fit)).and(self.options.files()).and(self.variant.file());
        guard.standard_output()?;
        self.out.iter().try_for_each(|path| guard.output(path))?;
        let [training, held_out] = self.read()?;
        let model = training.fit(start);
        if let Some(path) = &self.out {
            self.save(&model, path, &training)?;
        }
        let judged = if held_out.positions > 0 { &held_out } else { &training };
        let (before, after, bands) = (judged.loss(&start), judged.loss(&model), judged.bands(&model));
        if self.output.json {
            return print_json(&json!({
                "games": training.games, "positions": training.positions, "held_out_games": held_out.games,
                "loss_before": before, "loss_after": after, "model": model, "bands": bands,
            }));
        }
        self.show(&model)?;
        say!("\nFitted to {} positions of {} games.", training.positions, training.games)?;
        let which =
            if held_out.positions > 0 { format!("{} other games", held_out.games) } else { "the same games".into() };
        say!("On {which}, the log loss goes from {before:.4} to {after:.4}.\n\nExpected  Actual  Positions")?;
        bands.iter().try_for_each(|band| {
            say!("{:>7.1}% {:>6.1}% {:>10}", 100.0 * band.expected, 100.0 * band.actual, band.positions)
        })
    }

    /// The results to fit, and those held out.
    fn read(&self) -> Result<[Results; 2]> {
        let (mut results, progress) = (<[Results; 2]>::default(), progress_bar(None, "games"));
        for_each_game(&self.fit, self.variant.given()?, |game| {
            results[usize::from(results[0].positions > 0 && game.is_held_out(HELD_OUT))].add(&game);
            progress.inc(1);
            Ok(())
        })?;
        ensure!(results[0].positions > 0, "no finished game has scores; `dualchess selfplay` makes such games");
        Ok(results)
    }

    fn save(&self, model: &Model, path: &Path, training: &Results) -> Result<()> {
        let Results { positions, games, .. } = training;
        let text = format!(
            "{}# `dualchess chances --fit` fitted it to {positions} positions of {games} games.\n",
            model.to_toml()
        );
        Ok(atomic::write(path, text)?)
    }
}
