//! Games in progress. The server holds them, so that every browser sees the same game and clocks,
//! and writes each change to disk before it is shown.

mod driver;
mod room;
mod setup;
mod store;
mod table;
mod view;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde_json::Value;

use room::Room;
pub(super) use setup::{Role, Setup};
pub(super) use store::Store;
pub(super) use table::Action;
use table::Table;

use super::engines::Roster;
use super::random_hex;

/// How many games the page lists. Older ones are kept, and open by their address.
const LISTED_GAMES: usize = 100;

/// All games, whether open or on disk.
pub(super) struct Hall {
    store: Arc<Store>,
    roster: Arc<Roster>,
    open: Mutex<FxHashMap<String, Arc<Room>>>,
}

impl Hall {
    pub fn new(store: Store, roster: Arc<Roster>) -> Hall {
        Hall { store: Arc::new(store), roster, open: Mutex::default() }
    }

    /// Returns the new game's id.
    pub fn create(&self, setup: Setup) -> Result<String> {
        let (id, table) = (random_hex::<8>()?, Table::new(setup)?);
        self.room(&id, || Ok(table))?.save();
        Ok(id)
    }

    pub fn open(&self, id: &str) -> Result<Arc<Room>> {
        self.room(id, || Table::restore(self.store.load(id)?).context("That saved game is damaged"))
    }

    /// The game to which an invitation, `GAME.KEY`, admits.
    pub fn invited_by(&self, invitation: &str) -> Option<String> {
        let (id, key) = invitation.split_once('.')?;
        self.open(id).ok()?.admits(key).then(|| id.to_owned())
    }

    /// The latest games in which a move has been made, newest first.
    pub fn recent_games(&self) -> Result<Vec<Value>> {
        let summaries = self.store.newest_first()?.into_iter().filter_map(|(saved_at, id)| {
            let saved = self.store.load(&id).ok().filter(|saved| !saved.moves.is_empty())?;
            Some(view::summary(&Table::restore(saved).ok()?, &id, saved_at))
        });
        Ok(summaries.take(LISTED_GAMES).collect())
    }

    fn room(&self, id: &str, table: impl FnOnce() -> Result<Table>) -> Result<Arc<Room>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        // A game that could not be saved exists nowhere else.
        open.retain(|_, room| Arc::strong_count(room) > 1 || room.is_unsaved());
        if let Some(room) = open.get(id) {
            return Ok(room.clone());
        }
        let room = Arc::new(Room::new(id, table()?, self.store.clone(), self.roster.clone()));
        open.insert(id.to_owned(), room.clone());
        Ok(room)
    }
}
