//! The subcommand that serves the board.

use std::path::PathBuf;

use anyhow::Result;
use dualchess_board::{MOVE_TIME, REVIEW_NODES};
use dualchess_core::search::Limits;

use super::common::{JsonArg, LimitArgs, OptionArgs, print_json, say};
use crate::server::{self, Config};
use crate::work::Workers;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Play, learn and analyse on a board in the browser
    #[command(after_help = "A limit applies to moves without a clock, to hints, and to each position of a review.\n\n\
        Examples:\n  dualchess gui\n  dualchess gui --host 192.168.1.20 --no-open\n  \
        dualchess gui --engine './my-engine --fast'")]
    Gui(Arguments),
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The address to listen on; by default only this computer can reach the board
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,
    /// The port; 0 is any free one [default: the first free one from 7464]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// A name by which other computers reach this one, used in invitations; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Attach another UCI or UGI engine; may be repeated
    #[arg(long, value_name = "COMMAND")]
    engine: Vec<String>,
    /// Where games are kept [default: `dualchess` in the user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    output: JsonArg,
}

impl Command {
    pub(super) fn run(self) -> Result<()> {
        let Command::Gui(arguments) = self;
        let config = Config {
            host: arguments.host,
            port: arguments.port,
            aliases: arguments.allow_host,
            opens_browser: !arguments.no_open,
            data: arguments.data,
            engines: arguments.engine,
            options: arguments.options.load()?.with_cores(arguments.options.cores(Workers::new(None))),
            option_pairs: arguments.options.options,
            move_limits: arguments.limits.or(Limits::movetime(MOVE_TIME)),
            review_limits: arguments.limits.or(Limits::nodes(REVIEW_NODES)),
        };
        server::serve(config, |url| match arguments.output.json {
            true => print_json(&serde_json::json!({ "url": url })),
            false => say!("The board is at {url}"),
        })
    }
}
