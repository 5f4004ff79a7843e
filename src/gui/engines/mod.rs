//! The engines that are attached to the board. They are spoken to through the same client as in a match.

mod engine;
mod info;
mod session;

use std::sync::Arc;

use anyhow::{Context, Result};
use dualchess_core::engine::Options;
use dualchess_core::search::Limits;
use tokio::sync::Semaphore;

pub(super) use engine::{Engine, Go};
pub(super) use info::{Info, LONGEST_LINE};

use super::Config;
use super::own_engine::{MOST_ENGINES, OwnEngine};
use crate::arena::client::{Budget, Spec};

/// How often in a row an engine may fail before it is left alone.
pub(super) const ATTEMPTS: u32 = 3;
const OWN_NAME: &str = "dualchess";

/// The engines that the page can choose from: those attached on the command line, then ours.
pub(super) struct EngineList {
    attached: Vec<(String, Spec)>,
    options: Options,
    move_limits: Limits,
    /// One for each running engine, attached or ours.
    permits: Arc<Semaphore>,
}

impl EngineList {
    /// Starts each attached engine once, to learn its name and its protocol.
    pub async fn assemble(config: &Config) -> Result<EngineList> {
        let limits = &config.move_limits;
        let budget = Budget { control: None, movetime: limits.movetime, nodes: limits.nodes, depth: limits.depth };
        let template = Spec { options: config.option_pairs.clone(), budget, ..Spec::default() };
        let mut engines = EngineList {
            attached: Vec::new(),
            options: config.options.clone(),
            move_limits: limits.clone(),
            permits: Arc::new(Semaphore::new(MOST_ENGINES)),
        };
        for command in &config.engines {
            let attached = engines.attach(command, template.clone()).await;
            attached.with_context(|| format!("cannot start the engine '{command}'"))?;
        }
        Ok(engines)
    }

    async fn attach(&mut self, command: &str, mut spec: Spec) -> Result<()> {
        spec.set_command(command).map_err(anyhow::Error::msg)?;
        let probed = spec.clone();
        let (protocol, own_name) = tokio::task::spawn_blocking(move || session::probe(&probed)).await??;
        spec.protocol = protocol;
        let mut name = own_name.unwrap_or_else(|| spec.label());
        while self.names().any(|taken| taken == name) {
            name.push('′');
        }
        self.attached.push((name, spec));
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.attached.iter().map(|(name, _)| name.as_str()).chain([OWN_NAME])
    }

    pub fn own(&self) -> OwnEngine {
        OwnEngine::new(self.options.clone(), self.move_limits.clone(), self.permits.clone())
    }

    pub fn attached(&self, name: &str) -> Option<Engine> {
        let (name, spec) = self.attached.iter().find(|(known, _)| known == name)?.clone();
        Some(Engine::new(name, spec, self.permits.clone()))
    }
}
