//! The engines that are attached to the board. They are spoken to through the same client as in a match.

mod engine;
mod session;

use anyhow::{Context, Result};
use dualchess_board::engines::EngineList;

use self::engine::Engine;
use super::Config;
use crate::arena::client::{Budget, Spec};
use crate::machine::System;

/// Starts each attached engine once, to learn its name and its protocol.
pub(super) async fn assemble(config: &Config) -> Result<EngineList> {
    let limits = &config.move_limits;
    let budget = Budget { control: None, movetime: limits.movetime, nodes: limits.nodes, depth: limits.depth };
    let template = Spec { options: config.option_pairs.clone(), budget, ..Spec::default() };
    let mut engines = EngineList::new(&System, config.options.clone(), limits.clone());
    for command in &config.engines {
        let attached = attach(&mut engines, command, template.clone()).await;
        attached.with_context(|| format!("cannot start the engine '{command}'"))?;
    }
    Ok(engines)
}

async fn attach(engines: &mut EngineList, command: &str, mut spec: Spec) -> Result<()> {
    spec.set_command(command).map_err(anyhow::Error::msg)?;
    let probed = spec.clone();
    let (protocol, own_name) = tokio::task::spawn_blocking(move || session::probe(&probed)).await??;
    spec.protocol = protocol;
    let name = own_name.unwrap_or_else(|| spec.label());
    engines.attach(name, move |permits| Box::new(Engine::new(spec.clone(), permits)));
    Ok(())
}
