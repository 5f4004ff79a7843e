//! The saved analyses, one file each.

use std::io::ErrorKind;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::tree::{Content, Edit, Precedence, SavedAnalysis, VERSION};
use crate::store::Folder;

/// In characters.
const LONGEST_NAME: usize = 1000;

pub struct Library(pub(crate) Folder);

impl Library {
    /// False if another writer has saved a version that this edit does not build on.
    pub fn save(&self, id: &str, edit: Edit) -> Result<bool> {
        ensure!(edit.content.name.chars().count() <= LONGEST_NAME, "A name has at most {LONGEST_NAME} characters.");
        edit.content.record.moves()?;
        self.0.storage.create().context("the folder of analyses cannot be made")?;
        let _lock = self.0.storage.lock();
        let precedence = match self.0.read::<SavedAnalysis>(id) {
            Ok(stored) => stored.map_or(Precedence::Newer, |stored| edit.against(&stored.stamp)),
            // That file is not ours to replace, so the page saves a copy.
            Err(_) if edit.is_of_a_stored_analysis() => Precedence::Conflict,
            Err(error) => return Err(error),
        };
        if let Precedence::Newer = precedence {
            self.0.write(id, &SavedAnalysis { version: VERSION, stamp: edit.stamp, content: edit.content })?;
        }
        Ok(!matches!(precedence, Precedence::Conflict))
    }

    /// Null if there is none with this id.
    pub fn load(&self, id: &str) -> Result<Value> {
        let Some(SavedAnalysis { stamp, content, .. }) = self.0.read(id)? else { return Ok(Value::Null) };
        let record = content.record.view().context("That saved analysis is damaged")?;
        Ok(json!({ "name": content.name, "flipped": content.flipped, "stamp": stamp, "record": record }))
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<Value>> {
        let files = match self.0.storage.newest_first() {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            files => files.context("cannot list the saved analyses")?,
        };
        let summary = |(saved, id): (u64, String)| {
            let Content { name, flipped, record } = self.0.read::<SavedAnalysis>(&id).ok()??.content;
            let (moves, reviewed) = (record.nodes.len(), record.nodes.iter().any(|node| node.review.is_some()));
            let fen = record.end().ok().map(|position| position.to_string());
            Some(json!({ "id": id, "name": name, "variant": record.variant, "moves": moves, "reviewed": reviewed,
                "saved": saved, "fen": fen, "flipped": flipped }))
        };
        Ok(files.into_iter().filter_map(summary).collect())
    }

    pub fn set_discarded(&self, id: &str, discarded: bool) -> Result<()> {
        let _lock = self.0.storage.lock();
        self.0.read::<SavedAnalysis>(id)?;
        self.0.set_discarded(id, discarded)
    }
}
