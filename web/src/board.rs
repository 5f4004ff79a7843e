//! The board for one page, whose requests come as messages.

use std::sync::Arc;
use std::time::Duration;

use dualchess_board::engines::EngineList;
use dualchess_board::{Board, Config, Connection, MOVE_TIME, REVIEW_NODES, Visitor};
use dualchess_core::engine::Options;
use dualchess_core::search::Limits;
use serde::Deserialize;

use crate::executor::Inbox;
use crate::imports::{self, Stream};
use crate::platform::Web;
use crate::storage::Shelf;

/// What `tools/build-site` was given.
#[derive(Deserialize)]
struct Settings {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<u64>,
}

pub async fn serve(mut inbox: Inbox) {
    let (mut connection, mut replies) = Connection::new(Arc::new(board()), Visitor::Owner);
    loop {
        let reply = tokio::select! {
            biased;
            Some(reply) = replies.recv() => Some(reply),
            Some(request) = inbox.recv() => connection.take(&request).err().map(|refusal| refusal.to_string()),
        };
        reply.inspect(|reply| imports::write(Stream::Messages, reply));
    }
}

fn board() -> Board {
    let Settings { depth, nodes, movetime } = imports::call(["settings"]).expect("the site was built with settings");
    let given = Some(Limits::first_of(depth, nodes, movetime.map(Duration::from_millis))).filter(Limits::is_limited);
    Board::new(Config {
        engines: EngineList::new(&Web, Options::new(&Web), given.clone().unwrap_or(Limits::movetime(MOVE_TIME))),
        review_limits: given.unwrap_or(Limits::nodes(REVIEW_NODES)),
        games: Arc::new(Shelf("games")),
        analyses: Arc::new(Shelf("analyses")),
        puzzles: include_str!("../../positions/puzzles.txt"),
        invitations: false,
        public_host: None,
    })
}
