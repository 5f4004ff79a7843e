//! `tune auto`.

use anyhow::Result;
use clap::Args;

use super::arguments::ChoiceArgs;
use super::caveats::{compare_with_default, warn_of_no_effect};
use super::generations::{RunArgs, in_words, summary_json};
use crate::cli::common::{JsonArg, PlayArgs, print_json, say};
use crate::learn::auto::{Auto, Summary};
use crate::learn::fit::Target;

const NODES: u64 = 1000;

/// Improve the evaluation's coefficients: play, fit, confirm by match, and repeat
///
/// Keeps the best coefficients so far in DIR/coefficients.toml, and ends with a match against those
/// it began with. The same command resumes a run, and more --minutes extend it. The default limit
/// is 1,000 nodes a move. The network plays better than any coefficients: `tune engine` improves that.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune auto --minutes 10 --variant small --out tuned")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    play: PlayArgs,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let (contestant, selection) = self.choice.for_run(&self.run.out, &self.play.contestant(NODES)?)?;
        let (variant, workers) = (self.play.variant(&contestant)?, self.play.threads.workers());
        let (seconds, generations) = (self.run.seconds(), self.run.generations());
        let (fitted, with_network) = (selection.filter(|id| Target::Eval.uses(id)), contestant.has_network(&variant));
        if !fitted.ids().is_empty() {
            warn_of_no_effect(&contestant, &variant, &fitted);
        }
        let auto = Auto { variant, contestant, selection, seed: self.play.seed(), seconds, generations, workers };
        let guard = self.play.guard().and(&self.choice.start);
        let summary = auto.run(&self.run.out, guard, &mut self.run.printer(self.json.json))?;
        if !self.json.json {
            describe(&summary)?;
        }
        let mut line = summary_json(&summary.generations, &summary.final_match);
        line["file"] = summary.file.to_string_lossy().into();
        line["against_default"] = compare_with_default(&summary.best, with_network, variant, workers)?;
        if self.json.json { print_json(&line) } else { Ok(()) }
    }
}

fn describe(Summary { final_match, file, .. }: &Summary) -> Result<()> {
    if final_match.pairs() == 0 {
        return say!("No candidate won its match, so the gain is 0 Elo; {} holds the starting values", file.display());
    }
    let doubt = if final_match.is_significant() { "" } else { ", which is not significant" };
    say!("Against the starting coefficients: {}{doubt}", in_words(final_match))?;
    say!("Play with them: --option Coefficients={}", file.display())
}
