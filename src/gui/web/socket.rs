//! A page's socket. Each message is a JSON request with an `id`, and is answered by any number of
//! `progress` messages and then one `result` or `error`. Requests run side by side, and the type
//! `cancel` drops the one with the same `id`.

use std::sync::Arc;

use anyhow::Result;
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{interval, timeout};

use super::App;
use super::access::Visitor;
use super::listener::LONGEST_SILENCE;
use super::request::Connection;
use crate::gui::progress::Progress;

const LARGEST_MESSAGE: usize = 4 << 20;
const MOST_OPEN_REQUESTS: usize = 32;
/// A request that gets this far ahead of the page waits for it.
const QUEUED_REPLIES: usize = 16;

pub(super) async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(|socket| async {
        if let Err(error) = serve_socket(socket, Connection::new(app, visitor)).await {
            log::debug!("a page's socket has closed: {error:#}");
        }
    })
}

async fn serve_socket(mut socket: WebSocket, connection: Connection) -> Result<()> {
    socket.send(Message::text(json!({ "greeting": connection.greeting() }).to_string())).await?;
    let (replies, mut queued) = mpsc::channel(QUEUED_REPLIES);
    let mut requests =
        Requests { connection: Arc::new(connection), replies, tasks: JoinSet::new(), open: FxHashMap::default() };
    let mut pings = interval(LONGEST_SILENCE / 3);
    loop {
        let outgoing = tokio::select! {
            Some(reply) = queued.recv() => Some(Message::text(reply)),
            _ = pings.tick() => Some(Message::Ping(Default::default())),
            incoming = socket.recv() => match incoming.transpose()? {
                Some(Message::Text(text)) => requests.take(&text).err().map(|refusal| Message::text(refusal.to_string())),
                Some(_) => None,
                None => return Ok(()),
            },
        };
        if let Some(message) = outgoing {
            timeout(LONGEST_SILENCE, socket.send(message)).await??;
        }
    }
}

/// The open requests of one page. Dropping it drops them all.
struct Requests {
    connection: Arc<Connection>,
    replies: mpsc::Sender<String>,
    tasks: JoinSet<()>,
    open: FxHashMap<u64, AbortHandle>,
}

impl Requests {
    /// Starts on a request, or returns the reply that refuses it.
    fn take(&mut self, text: &str) -> Result<(), Value> {
        let request: Value = serde_json::from_str(text).unwrap_or_default();
        let id = request["id"].as_u64().ok_or_else(|| json!({ "error": "a request is a JSON object with an id" }))?;
        while self.tasks.try_join_next().is_some() {}
        self.open.retain(|_, task| !task.is_finished());
        if let Some(earlier) = self.open.remove(&id) {
            earlier.abort();
        }
        if request["type"] == "cancel" {
            return Ok(());
        }
        if self.open.len() >= MOST_OPEN_REQUESTS {
            return Err(json!({ "id": id, "error": format!("a page may have {MOST_OPEN_REQUESTS} requests open") }));
        }
        let (connection, progress) = (self.connection.clone(), Progress::new(id, self.replies.clone()));
        let task = self.tasks.spawn(async move {
            let result = connection.answer(request, &progress).await;
            progress.finish(result).await;
        });
        self.open.insert(id, task);
        Ok(())
    }
}
