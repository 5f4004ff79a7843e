//! The engines that are attached to the board. They are spoken to through the same client as in a match.

mod engine;
mod info;
mod session;

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::sync::Semaphore;

pub(super) use engine::{Engine, Go};
pub(super) use info::Info;

use super::Config;
use crate::arena::client::{Budget, Spec};

/// How often in a row an engine may fail before it is left alone.
pub(super) const ATTEMPTS: u32 = 3;
const MOST_PROCESSES: usize = 32;
const OWN_NAME: &str = "dualchess";

/// The engines that the page can choose from: those attached on the command line, then ours.
pub(super) struct Roster {
    entries: Vec<(String, Spec)>,
    processes: Arc<Semaphore>,
}

impl Roster {
    /// Starts each attached engine once, to learn its name and its protocol.
    pub async fn assemble(config: &Config) -> Result<Roster> {
        let limits = &config.move_limits;
        let budget = Budget { control: None, movetime: limits.movetime, nodes: limits.nodes, depth: limits.depth };
        let ours = Spec { options: config.option_pairs.clone(), budget, ..Spec::default() };
        let mut roster = Roster { entries: Vec::new(), processes: Arc::new(Semaphore::new(MOST_PROCESSES)) };
        for command in &config.engines {
            let attached = roster.attach(command, ours.clone()).await;
            attached.with_context(|| format!("cannot start the engine '{command}'"))?;
        }
        roster.entries.push((OWN_NAME.into(), ours));
        Ok(roster)
    }

    async fn attach(&mut self, command: &str, mut spec: Spec) -> Result<()> {
        spec.set_command(command).map_err(anyhow::Error::msg)?;
        let probed = spec.clone();
        let (protocol, own_name) = tokio::task::spawn_blocking(move || session::probe(&probed)).await??;
        spec.protocol = protocol;
        let mut name = own_name.unwrap_or_else(|| spec.label());
        while name == OWN_NAME || self.names().any(|taken| taken == name) {
            name.push('′');
        }
        self.entries.push((name, spec));
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    pub fn ours(&self) -> Engine {
        self.engine(OWN_NAME)
    }

    /// The engine in `seat`, replaced first if it is not the one named.
    pub fn engage<'a>(&self, seat: &'a mut Option<Engine>, name: &str) -> &'a mut Engine {
        let wanted = self.engine(name);
        seat.take_if(|seated| seated.name() != wanted.name());
        seat.get_or_insert(wanted)
    }

    /// Ours, for a name that is not in the list.
    fn engine(&self, name: &str) -> Engine {
        let index = self.names().position(|known| known == name).unwrap_or(self.entries.len() - 1);
        let (name, spec) = self.entries[index].clone();
        Engine::new(name, spec, self.processes.clone())
    }
}
