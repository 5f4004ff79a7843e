//! Where games and analyses are kept. Several boards may share the place.

use std::any::Any;
use std::io;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::secret::is_hex;

const LONGEST_ID: usize = 64;

/// Texts of one kind, each named by an id of hexadecimal digits.
pub trait Storage: Send + Sync {
    /// Makes the place, if it is not there.
    fn create(&self) -> io::Result<()>;

    /// Keeps other writers waiting until it is dropped. `None` where the system has no locks.
    fn lock(&self) -> Option<Box<dyn Any>>;

    /// Where a text is, for a message.
    fn place_of(&self, id: &str) -> String;

    /// `None` if there is no such text.
    fn read(&self, id: &str) -> io::Result<Option<Vec<u8>>>;

    /// Replaces a text whole, or not at all.
    fn write(&self, id: &str, text: &str) -> io::Result<()>;

    /// Like [`Storage::write`], but the text keeps its date, and so its place in the list.
    fn write_undated(&self, id: &str, text: &str) -> io::Result<()>;

    /// Takes a text off the list, or brings back the one that was taken off last. Nothing is erased, and false
    /// means that a newer one is in the way.
    fn set_discarded(&self, id: &str, discarded: bool) -> io::Result<bool>;

    /// Each text's date, in seconds since 1970, and its id.
    fn newest_first(&self) -> io::Result<Vec<(u64, String)>>;
}

/// JSON texts of one format.
#[derive(Clone)]
pub(super) struct Folder {
    pub storage: Arc<dyn Storage>,
    version: u32,
}

impl Folder {
    pub fn new(storage: Arc<dyn Storage>, version: u32) -> Folder {
        Folder { storage, version }
    }

    /// `None` if there is no such text.
    pub fn read<T: DeserializeOwned>(&self, id: &str) -> Result<Option<T>> {
        let Ok(id) = checked(id) else { return Ok(None) };
        let read = || {
            let Some(bytes) = self.storage.read(id)? else { return Ok(None) };
            let content: serde_json::Value = serde_json::from_slice(&bytes)?;
            let (found, known) = (&content["version"], self.version);
            ensure!(*found == known, "it has version {found}, and this program reads {known}");
            Ok(Some(serde_json::from_value(content)?))
        };
        read().with_context(|| format!("Cannot read {}", self.storage.place_of(id)))
    }

    /// The caller holds the lock, and has read what this replaces.
    pub fn write(&self, id: &str, content: &impl Serialize) -> Result<()> {
        Ok(self.storage.write(checked(id)?, &text_of(content)?)?)
    }

    pub fn write_undated(&self, id: &str, content: &impl Serialize) -> Result<()> {
        Ok(self.storage.write_undated(checked(id)?, &text_of(content)?)?)
    }

    pub fn set_discarded(&self, id: &str, discarded: bool) -> Result<()> {
        let moved = self.storage.set_discarded(checked(id)?, discarded);
        let moved = moved.with_context(|| format!("Cannot move {}", self.storage.place_of(id)))?;
        ensure!(moved, "A newer one has taken its place.");
        Ok(())
    }
}

fn text_of(content: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(content)? + "\n")
}

/// An id comes from the page, so nothing but hexadecimal digits may reach a path.
fn checked(id: &str) -> Result<&str> {
    ensure!((1..=LONGEST_ID).contains(&id.len()) && is_hex(id), "An id is a few hexadecimal digits.");
    Ok(id)
}
