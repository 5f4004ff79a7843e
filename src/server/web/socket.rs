//! A page's socket, which carries the messages of its [`Connection`].

use std::sync::Arc;

use anyhow::Result;
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use dualchess_board::{Board, Connection, Visitor};
use tokio::time::{interval, timeout};

use super::App;
use super::listener::LONGEST_SILENCE;

const LARGEST_MESSAGE: usize = 4 << 20;

pub(super) async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(|socket| async move {
        if let Err(error) = serve_socket(socket, app.board.clone(), visitor).await {
            log::debug!("a page's socket has closed: {error:#}");
        }
    })
}

async fn serve_socket(mut socket: WebSocket, board: Arc<Board>, visitor: Visitor) -> Result<()> {
    let (mut connection, mut queued) = Connection::new(board, visitor);
    if let Some(greeting) = queued.recv().await {
        socket.send(Message::text(greeting)).await?;
    }
    let mut pings = interval(LONGEST_SILENCE / 3);
    loop {
        let outgoing = tokio::select! {
            Some(reply) = queued.recv() => Some(Message::text(reply)),
            _ = pings.tick() => Some(Message::Ping(Default::default())),
            incoming = socket.recv() => match incoming.transpose()? {
                Some(Message::Text(text)) => connection.take(&text).err().map(|refusal| Message::text(refusal.to_string())),
                Some(_) => None,
                None => return Ok(()),
            },
        };
        if let Some(message) = outgoing {
            timeout(LONGEST_SILENCE, socket.send(message)).await??;
        }
    }
}
