//! A page's messages. Each is a JSON request with an `id`, and is answered by any number of
//! `progress` messages and then one `result` or `error`. Requests run side by side, and the type
//! `cancel` drops the one with the same `id`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::platform::Task;
use super::progress::Progress;
use super::request::Responder;
use super::{Board, Platform, Visitor};

const MOST_OPEN_REQUESTS: usize = 32;
/// A request that gets this far ahead of the page waits for it.
const QUEUED_REPLIES: usize = 16;

/// The open requests of one page. Dropping it drops them all.
pub struct Connection {
    platform: &'static dyn Platform,
    responder: Arc<Responder>,
    replies: mpsc::Sender<String>,
    open: FxHashMap<u64, Task>,
}

impl Connection {
    /// Also returns the messages for the page, of which the first is the greeting.
    pub fn new(board: Arc<Board>, visitor: Visitor) -> (Connection, mpsc::Receiver<String>) {
        let (platform, responder) = (board.engines.platform, Arc::new(Responder::new(board, visitor)));
        let (replies, queued) = mpsc::channel(QUEUED_REPLIES);
        replies.try_send(json!({ "greeting": responder.greeting() }).to_string()).expect("the queue is empty");
        (Connection { platform, responder, replies, open: FxHashMap::default() }, queued)
    }

    /// Starts on a request, or returns the reply that refuses it.
    pub fn take(&mut self, text: &str) -> Result<(), Value> {
        let request: Value = serde_json::from_str(text).unwrap_or_default();
        let id = request["id"].as_u64().ok_or_else(|| json!({ "error": "a request is a JSON object with an id" }))?;
        self.open.retain(|&other, task| other != id && !task.is_finished());
        if request["type"] == "cancel" {
            return Ok(());
        }
        if self.open.len() >= MOST_OPEN_REQUESTS {
            return Err(json!({ "id": id, "error": format!("a page may have {MOST_OPEN_REQUESTS} requests open") }));
        }
        let (responder, progress) = (self.responder.clone(), Progress::new(id, self.replies.clone()));
        let task = self.platform.start(async move {
            let result = responder.answer(request, &progress).await;
            progress.finish(result).await;
        });
        self.open.insert(id, task);
        Ok(())
    }
}
