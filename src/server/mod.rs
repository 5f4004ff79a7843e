//! The board in a browser: a web server, and the page that it serves. `docs/internals/board.md` describes both.

mod engines;
mod platform;
mod store;
mod web;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use dualchess_board::Board;
use dualchess_core::engine::Options;
use dualchess_core::search::Limits;

use crate::machine::SEARCH_STACK_BYTES;

/// How long the server waits for its tasks to end.
const LAST_TASKS: Duration = Duration::from_millis(300);

/// How long a browser has to start and to read the file that sends it to the board.
const BROWSER_START: Duration = Duration::from_secs(60);

pub(crate) struct Config {
    /// The address or name to listen on.
    pub host: String,
    /// Without one, the first free port from the usual one.
    pub port: Option<u16>,
    /// Further names by which browsers may reach the server.
    pub aliases: Vec<String>,
    /// Whether to open the board in the user's browser.
    pub opens_browser: bool,
    /// Where games are kept; without it, in the user's data folder.
    pub data: Option<PathBuf>,
    /// The command lines of other engines.
    pub engines: Vec<String>,
    /// Given to every attached engine that declares them.
    pub option_pairs: Vec<(String, String)>,
    /// The options of our own engine.
    pub options: Options,
    /// For a move without a clock, and for a hint.
    pub move_limits: Limits,
    /// For each position of a review.
    pub review_limits: Limits,
}

/// Serves until the process is interrupted. `announce` gets the address to open, once it works.
pub(crate) fn serve(config: Config, announce: impl FnOnce(&str) -> Result<()>) -> Result<()> {
    // Saving a game or reading a file of games blocks a thread for a moment, so one core's worth is too few.
    const THREADS: usize = 4;
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.worker_threads(THREADS).thread_stack_size(SEARCH_STACK_BYTES).enable_all().build()?;
    let served = runtime.block_on(async {
        let store = store::Store::open(config.data.as_deref())?;
        let engines = engines::assemble(&config).await?;
        let listener = web::Listener::bind(&config.host, config.port).await?;
        let access = web::AccessControl::new(&config, listener.address(), &store)?;
        let private_folder = store.games.path.clone();
        let board = Board::new(dualchess_board::Config {
            engines,
            review_limits: config.review_limits,
            games: Arc::new(store.games),
            analyses: Arc::new(store.analyses),
            puzzles: include_str!("../../positions/puzzles.txt"),
            invitations: true,
            public_host: access.public_host().map(String::from),
        });
        let app = Arc::new(web::App { access, board: Arc::new(board) });
        // From here on an interruption is ours to handle.
        let interruption = interruption()?;
        announce(&app.access.url())?;
        if config.opens_browser
            && let Err(error) = open_browser(&app.access.url(), &private_folder)
        {
            log::warn!("cannot open a browser ({error}); open the address yourself");
        }
        tokio::select! {
            served = web::serve(listener, app) => served.context("the server has stopped"),
            () = interruption => Ok(()),
        }
    });
    // This drops every request, which saves the clocks and ends attached engines. A search is not waited for.
    runtime.shutdown_timeout(LAST_TASKS);
    served
}

fn open_browser(url: &str, private_folder: &Path) -> std::io::Result<()> {
    let file = web::forwarding_file(url, private_folder)?;
    open::that_detached(&file)?;
    // The file goes with this task, also when the server ends first.
    tokio::spawn(async move {
        tokio::time::sleep(BROWSER_START).await;
        drop(file);
    });
    Ok(())
}

#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
