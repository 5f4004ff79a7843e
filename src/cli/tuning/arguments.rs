//! The arguments that self-play and the tuners share.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};

use crate::arena::selfplay::{Contestant, Effort, Workers};
use crate::cli::common::{LimitArgs, OptionArgs, SeedArg, VariantArg};
use crate::coefficients::Coefficients;
use crate::rules::Variant;
use crate::tune::{self, Selection};

pub(super) const SEED: u64 = 1;

#[derive(Args, Clone, Copy)]
pub(in crate::cli) struct ThreadsArg {
    /// How many cores to use; the results do not depend on it [default: all]
    #[arg(long, visible_alias = "concurrency", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsArg {
    pub fn workers(self) -> Workers {
        Workers::new(self.threads.map(usize::from))
    }
}

// How games are played.
#[derive(Args)]
pub(in crate::cli) struct PlayArgs {
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    variant: VariantArg,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    pub threads: ThreadsArg,
}

impl PlayArgs {
    /// The engine as the options set it up. It searches `nodes` a move unless a limit was given.
    pub fn contestant(&self, nodes: u64) -> Result<Contestant> {
        let given = Effort { nodes: self.limit.nodes, depth: self.limit.depth, movetime: self.limit.movetime };
        Contestant::new(&self.options.options, if given == Effort::default() { Effort::nodes(nodes) } else { given })
    }

    pub fn variant(&self, contestant: &Contestant) -> Result<Variant> {
        Ok(self.variant.given()?.unwrap_or_else(|| contestant.options().variant()))
    }

    /// Fixed unless one was given, so that the same command resumes the same run.
    pub fn seed(&self) -> u64 {
        self.seed.seed.unwrap_or(SEED)
    }
}

// What is tuned, and from where.
#[derive(Args)]
pub(super) struct ChoiceArgs {
    /// Begin from the coefficients of this file [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Change only these: coefficients, series, groups or patterns with *, joined by commas
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Change none of these
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    freeze: Vec<String>,
}

impl ChoiceArgs {
    pub fn selection(&self) -> Result<Selection> {
        Selection::new(&self.only, &self.freeze)
    }

    pub fn start(&self, base: &Coefficients) -> Result<Coefficients> {
        self.start.as_deref().map_or_else(|| Ok(base.clone()), |path| tune::load(path, base))
    }

    /// The contestant with the starting coefficients.
    pub fn applied_to(&self, contestant: &Contestant) -> Result<Contestant> {
        contestant.with(&self.start(contestant.coefficients())?)
    }
}

pub(super) fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&number: &f64| number > 0.0 && number.is_finite()).ok_or("expected a number above 0")
}

pub(super) fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}
