//! `tune policy`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use dualchess_core::rules::Variant;

use crate::cli::common::{JsonArg, OptionArgs, SeedArg, print_json, progress_bar, say};
use crate::data::read;
use crate::learn::network::{Epoch, Trainer};
use crate::storage::Guard;
use crate::storage::atomic::{self, AtomicFile};

/// Teach a network which moves the search chooses
///
/// Writes a copy of the built-in network, or of --option EvalFile=FILE, with a new policy head. The
/// policy is a term of the operation ratings, and the search orders and prunes moves by it.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess tune policy games --option EvalFile=mine.dcn --out mine-with-policy.dcn")]
pub(in crate::cli) struct Arguments {
    /// Self-play folders or files, or PGN
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The passes over the data
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        Guard::reading(read::files(&self.data)).and(self.options.files()).output(&self.out)?;
        // A place that cannot be written should show before the work, not after it.
        drop(AtomicFile::create(&self.out)?);
        let options = self.options.load()?;
        let named = Some(options.variant()).filter(|&variant| variant != Variant::default());
        let variant = named.or(options.given_network().map(|network| *network.variant())).unwrap_or_default();
        let network = options.evaluator().network_for(&variant);
        let network = network.context("a policy is part of a network, and the options turn that off")?.clone();
        let mut trainer = Trainer::for_policy(&self.data, variant, network, self.epochs.into(), self.seed.or_fixed())?;
        if !self.json.json {
            let (positions, held_out) = trainer.positions();
            say!("Training on {positions} positions, with {held_out} held out")?;
        }
        let bar = progress_bar(Some(self.epochs.into()), "epochs");
        while let Some(done @ Epoch { epoch, loss, held_out_loss, top1 }) = trainer.run_epoch() {
            bar.inc(1);
            bar.suspend(|| match self.json.json {
                true => print_json(&done),
                false => say!(
                    "epoch {epoch}: loss {loss:.4}, held out {held_out_loss:.4}, first choice right in {:.1}%",
                    100.0 * top1.unwrap_or_default()
                ),
            })?;
        }
        drop(bar);
        atomic::write(&self.out, trainer.network().to_bytes())?;
        if self.json.json { Ok(()) } else { say!("The network is in {}", self.out.display()) }
    }
}
