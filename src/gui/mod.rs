//! The board in a browser: a web server, and the page that it serves. `docs/board.md` describes both.

mod engines;
mod moves;
mod play;
mod study;
mod web;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use dualchess_core::engine::Options;
use dualchess_core::search::Limits;

pub(crate) struct Config {
    /// The address or name to listen on.
    pub host: String,
    /// Without one, the first free port from the usual one.
    pub port: Option<u16>,
    /// Further names by which browsers may reach the server.
    pub aliases: Vec<String>,
    /// Where games are kept; without it, in the user's data folder.
    pub data: Option<PathBuf>,
    /// The command lines of other engines.
    pub engines: Vec<String>,
    /// Given to every engine that declares them.
    pub option_pairs: Vec<(String, String)>,
    /// The same, for work in this process.
    pub options: Options,
    /// For a move without a clock, and for a hint.
    pub move_limits: Limits,
    /// For each position of a review.
    pub review_limits: Limits,
}

/// What all connections share.
struct App {
    config: Config,
    gate: web::Gate,
    roster: Arc<engines::Roster>,
    hall: play::Hall,
}

/// Serves until the process is interrupted. `announce` gets the address to open, once it works.
pub(crate) fn serve(config: Config, announce: impl FnOnce(&str) -> Result<()>) -> Result<()> {
    // Saving a game or reading a file of games blocks a thread for a moment, so one core's worth is too few.
    const THREADS: usize = 4;
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(THREADS).enable_all().build()?;
    runtime.block_on(async {
        let store = play::Store::open(config.data.as_deref())?;
        let roster = Arc::new(engines::Roster::assemble(&config).await?);
        let listener = web::Listener::bind(&config.host, config.port).await?;
        let gate = web::Gate::new(&config, listener.address(), &store)?;
        let app = Arc::new(App { config, gate, hall: play::Hall::new(store, roster.clone()), roster });
        announce(&app.gate.entrance())?;
        tokio::select! {
            served = web::serve(listener, app) => served.context("the server has stopped"),
            interrupted = interruption() => Ok(interrupted?),
        }
    })
}

#[cfg(unix)]
async fn interruption() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn interruption() -> std::io::Result<()> {
    tokio::signal::ctrl_c().await
}

/// Random bytes from the operating system, in hexadecimal.
fn random_hex<const BYTES: usize>() -> Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| anyhow::anyhow!("the system gives no random numbers: {error}"))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Compares in a time that does not tell how much of a guess was right.
fn is_secret(guess: &str, secret: &str) -> bool {
    guess.len() == secret.len() && guess.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}
