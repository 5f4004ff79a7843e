//! `train`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use dualchess_core::eval::network::Network;
use dualchess_core::host::Host;

use super::arguments::{positive, share};
use crate::cli::common::{JsonArg, SeedArg, print_json, progress_bar, say};
use crate::learn::network::{Epoch, Options, Training};
use crate::machine::System;
use crate::storage::Guard;
use crate::work::Workers;

/// Learn the kernels of a network from self-play
///
/// Writes FILE, for the engine's EvalFile option, and FILE.svg with the losses. After an
/// interruption the same command goes on from FILE.checkpoint.
#[derive(Args)]
#[command(after_help = "Example:\n  dualchess train games --out mine.dcn")]
pub(in crate::cli) struct Arguments {
    /// Self-play folders or files, or PGN, all of one variant
    #[arg(value_name = "DATA", required = true)]
    data: Vec<PathBuf>,
    /// The network to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from this network, of any variant; `default` is the built-in one [default: random weights]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// The passes over the data
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// The positions in each step
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = value_parser!(u32).range(1..))]
    batch: u32,
    /// The greatest learning rate [default: 0.01, or 0.002 with --start]
    #[arg(long, value_name = "RATE", value_parser = positive)]
    rate: Option<f64>,
    /// How strongly weights are drawn to zero
    #[arg(long, value_name = "SHARE", default_value_t = 0.15, value_parser = share)]
    decay: f64,
    /// The weight of a game's result against the search's score
    #[arg(long, value_name = "SHARE", default_value_t = 0.05, value_parser = share)]
    result_weight: f64,
    /// The weight of what the next position is expected to give: the λ of TD(λ)
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    lookahead: f64,
    /// The score that counts as 73% of the points; a smaller one spends the network on scores near level
    #[arg(long, value_name = "SCORE", default_value_t = Options::usual_scale() as u16, value_parser = value_parser!(u16).range(50..=5000))]
    scale: u16,
    /// Learn the search's moves too, with this weight beside the scores; 0.01 is a good one
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    policy_weight: f64,
    /// The share of the games that is kept for measuring
    #[arg(long, value_name = "SHARE", default_value_t = 0.03, value_parser = share)]
    held_out: f64,
    /// How many cores to use; the same number repeats a network exactly [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    json: JsonArg,
}

impl Arguments {
    pub(super) fn run(self) -> Result<()> {
        let options = Options {
            epochs: self.epochs.into(),
            batch: self.batch as usize,
            rate: self.rate.unwrap_or(if self.start.is_some() { 0.002 } else { 0.01 }) as f32,
            decay: self.decay as f32,
            result_weight: self.result_weight as f32,
            lookahead: self.lookahead as f32,
            scale: self.scale.into(),
            policy_weight: self.policy_weight as f32,
            held_out: self.held_out,
            seed: self.seed.or_fixed(),
        };
        let threads = Workers::new(self.threads.map(usize::from)).count();
        let mut training =
            Training::open(&self.data, &self.out, options, self.start()?, threads, Guard::reading(&self.start))?;
        if !self.json.json {
            let (positions, held_out) = training.positions();
            say!("Training on {positions} positions, with {held_out} held out")?;
            if self.start.is_some() && training.epochs().is_empty() {
                say!("at the start: held out {:.6}", training.held_out_loss())?;
            }
        }
        let bar = progress_bar(Some(self.epochs.into()), "epochs").with_position(training.epochs().len() as u64);
        while let Some(done @ Epoch { epoch, loss, held_out_loss, top1 }) = training.run_epoch()? {
            bar.inc(1);
            let guessed = top1.map_or_else(String::new, |top1| format!("; moves guessed {:.1}%", 100.0 * top1));
            bar.suspend(|| match self.json.json {
                true => print_json(&done),
                false => say!("epoch {epoch}: loss {loss:.6}, held out {held_out_loss:.6}{guessed}"),
            })?;
        }
        bar.finish_and_clear();
        if self.json.json { Ok(()) } else { say!("The network is in {}", self.out.display()) }
    }

    fn start(&self) -> Result<Option<Network>> {
        let load = |path: &PathBuf| match path.to_str() {
            Some("default") => Ok(Network::clone(&Network::shipped())),
            _ => {
                (|| Network::load(System.files()?.open(path)?))().with_context(|| format!("--start {}", path.display()))
            }
        };
        self.start.as_ref().map(load).transpose()
    }
}
