//! The arguments of every subcommand that has the engine play itself.

use anyhow::Result;
use clap::Args;
use dualchess_core::rules::Variant;

use super::{LimitArgs, OptionArgs, SeedArg, ThreadsArg, VariantArg};
use crate::data::{Contestant, SearchLimit};
use crate::storage::Guard;

// How games are played.
#[derive(Args)]
pub(crate) struct PlayArgs {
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
        let given = SearchLimit {
            nodes: self.limit.nodes,
            depth: self.limit.depth,
            movetime: self.limit.movetime,
            rough_nodes: None,
        };
        Contestant::new(
            &self.options.options,
            if given == SearchLimit::default() { SearchLimit::nodes(nodes) } else { given },
        )
    }

    /// The engine as the options set it up, at `nodes` a move whatever limit was given.
    pub fn contestant_at(&self, nodes: u64) -> Result<Contestant> {
        Contestant::new(&self.options.options, SearchLimit::nodes(nodes))
    }

    /// Sets an option after those that were given, if there is a value for it.
    pub fn add_option(&mut self, name: &str, value: Option<String>) {
        self.options.options.extend(value.map(|value| (name.into(), value)));
    }

    pub fn options(&mut self) -> &mut OptionArgs {
        &mut self.options
    }

    pub fn variant(&self, contestant: &Contestant) -> Result<Variant> {
        Ok(self.variant.given()?.unwrap_or_else(|| contestant.options().variant()))
    }

    /// Guards the files that these arguments name.
    pub fn guard(&self) -> Guard {
        Guard::reading(self.variant.file()).and(self.options.files())
    }

    pub fn seed(&self) -> u64 {
        self.seed.or_fixed()
    }
}
