//! `tune fit`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, value_parser};
use dualchess_core::coefficients::Id;
use serde_json::json;

use super::arguments::{ChoiceArgs, share};
use crate::cli::common::{JsonArg, OptionArgs, SeedArg, ThreadsArg, VariantArg, print_json, progress_bar, say};
use crate::data::read;
use crate::learn::fit::{Corpus, Fit, Fitted, Target};
use crate::storage::Guard;
use crate::storage::atomic::{self, AtomicFile};

/// Fit the named coefficients to games that you have
///
/// They are fitted as they act on the network, unless --option Evaluation=coefficients turns that off.
/// A tenth of the games is held out, and the loss is reported on those. With --variant, only the
/// games of that variant are used. A lower loss need not mean stronger play: confirm it by a match.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune fit games --out fitted.toml --freeze kernels")]
pub(in crate::cli) struct Arguments {
    /// Self-play folders, .dcg files or PGN files
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// The coefficients file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What the coefficients are to predict
    #[arg(long, value_enum, default_value_t = Target::Eval, ignore_case = true)]
    target: Target,
    #[command(flatten)]
    choice: ChoiceArgs,
    /// The weight of the game's result in what is learned; the rest is the search's score
    #[arg(long, value_name = "SHARE", default_value_t = Fit::RESULT_WEIGHT, value_parser = share)]
    result_weight: f64,
    /// The most rounds of descent; with 0 the loss is only measured
    #[arg(long, value_name = "N", default_value_t = Fit::ROUNDS)]
    rounds: u32,
    /// The most positions to hold in memory; from more, games are drawn by lot [default: 3000000; for ratings 30000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    positions: Option<u32>,
    /// The plot of the loss [default: beside the coefficients file]
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(mut self) -> Result<()> {
        self.choice.add_start(&mut self.options)?;
        let evaluator = Arc::clone(self.options.load()?.evaluator());
        let fit = Fit::new(self.target, self.choice.selection()?, evaluator, self.threads.workers());
        let fit = Fit { rounds: self.rounds, result_weight: self.result_weight, ..fit };
        let svg = self.svg.clone().unwrap_or_else(|| self.out.with_extension("svg"));
        let mut guard = Guard::reading(read::files(&self.data)).and(self.options.files()).and(self.variant.file());
        guard.output(&self.out)?;
        guard.output(&svg)?;
        // A place that cannot be written should show before the work, not after it.
        drop(AtomicFile::create(&self.out)?);

        let bar = progress_bar(None, "rounds").with_message("reading");
        let most_positions = self.positions.map_or(self.target.most_positions(), |most| most as usize);
        let corpus = Corpus::read(&self.data, self.variant.given()?, most_positions, self.seed.or_fixed())?;
        bar.set_message(format!("fitting to {} games", corpus.games()));
        let fitted = fit.run(&corpus, &mut |round| {
            bar.set_message(format!("held-out loss {:.5}", round.held_out_loss));
            bar.inc(1);
        })?;
        drop(bar);

        atomic::write(&self.out, fitted.coefficients.to_toml())?;
        if self.svg.is_some() || self.out.is_file() {
            atomic::write(&svg, fitted.plot().to_svg()?)?;
        }
        let changed = Id::all().filter(|&id| fitted.coefficients[id] != fit.evaluator.coefficients()[id]).count();
        match self.json.json {
            true => print_json(&as_json(self.target, &corpus, &fitted, changed)),
            false => self.describe(&corpus, &fitted, changed, &svg),
        }
    }

    fn describe(&self, corpus: &Corpus, fitted: &Fitted, changed: usize, svg: &Path) -> Result<()> {
        let (before, after) = (fitted.before, fitted.after());
        let Fitted { training_positions, held_out_positions, .. } = fitted;
        say!(
            "{} games: {training_positions} positions to learn from, and {held_out_positions} held out",
            corpus.games()
        )?;
        if corpus.surplus > 0 {
            say!("{} more games were left out; a larger --positions would take them", corpus.surplus)?;
        }
        say!("Training loss  {:.5} -> {:.5}", before.training_loss, after.training_loss)?;
        say!("Held-out loss  {:.5} -> {:.5}", before.held_out_loss, after.held_out_loss)?;
        if self.target == Target::Ratings {
            let [before, after] = [before, after].map(|round| 100.0 * round.top_rate);
            say!("The top-rated move is the chosen one in {before:.1}% -> {after:.1}% of the held-out positions")?;
        }
        if changed > 0 && after.held_out_loss >= before.held_out_loss {
            say!("The held-out games are predicted no better, so this fit needs more games")?;
        }
        say!("{changed} coefficients changed; wrote {} and {}", self.out.display(), svg.display())
    }
}

fn as_json(target: Target, corpus: &Corpus, fitted: &Fitted, changed: usize) -> serde_json::Value {
    let (before, after) = (fitted.before, fitted.after());
    let mut line = json!({
        "games": corpus.games(),
        "games_left_out": corpus.surplus,
        "positions": fitted.training_positions,
        "held_out_positions": fitted.held_out_positions,
        "loss_before": before.held_out_loss,
        "loss_after": after.held_out_loss,
        "training_loss_before": before.training_loss,
        "training_loss_after": after.training_loss,
        "rounds": fitted.rounds.len(),
        "changed": changed,
        "pass_seconds": fitted.pass_seconds,
    });
    match target {
        Target::Eval => line["scale"] = json!(fitted.scale),
        Target::Ratings => (line["top1_before"], line["top1_after"]) = (json!(before.top_rate), json!(after.top_rate)),
    }
    line
}
