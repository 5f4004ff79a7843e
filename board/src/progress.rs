//! The replies to one request of a page.

use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

pub(super) struct Progress {
    id: u64,
    replies: mpsc::Sender<String>,
}

impl Progress {
    pub fn new(id: u64, replies: mpsc::Sender<String>) -> Progress {
        Progress { id, replies }
    }

    pub async fn report(&self, progress: impl Serialize) {
        self.send("progress", json!(progress)).await;
    }

    pub async fn finish(self, result: anyhow::Result<Value>) {
        match result {
            Ok(result) => self.send("result", result).await,
            Err(error) => self.send("error", format!("{error:#}").into()).await,
        }
    }

    async fn send(&self, key: &str, value: Value) {
        // If the socket has closed, this request is about to be dropped.
        self.replies.send(json!({ "id": self.id, key: value }).to_string()).await.ok();
    }
}
