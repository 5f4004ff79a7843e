//! A game that is open: it tells its pages of each change, and runs only while one of them is there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use super::setup::Role;
use super::store::Store;
use super::table::{Action, Table};
use super::{driver, view};
use crate::gui::engines::Roster;
use crate::gui::is_secret;
use crate::gui::web::Progress;

pub(in crate::gui) struct Room {
    id: String,
    pub(super) table: watch::Sender<Table>,
    store: Arc<Store>,
    pub(super) roster: Arc<Roster>,
    unsaved: AtomicBool,
    driver: Mutex<Option<JoinHandle<()>>>,
}

impl Room {
    pub(super) fn new(id: &str, table: Table, store: Arc<Store>, roster: Arc<Roster>) -> Room {
        let (unsaved, driver) = Default::default();
        Room { id: id.into(), table: watch::Sender::new(table), store, roster, unsaved, driver }
    }

    /// Reports the game now and after each change, until the request is dropped.
    pub async fn watch(self: Arc<Room>, role: Role, progress: &Progress) -> Result<()> {
        let _presence = Presence::new(self.clone(), role);
        let mut changes = self.table.subscribe();
        loop {
            let view = view::view(&changes.borrow_and_update(), &self.id, role);
            progress.report(view).await;
            changes.changed().await?;
        }
    }

    /// Does nothing if the game has changed since `revision`.
    pub fn act(&self, role: Role, revision: u64, action: Action) -> Result<()> {
        // An engine may well move between a click and its arrival, and these two are still meant.
        let is_timeless = matches!(action, Action::Pause | Action::Resign);
        let mut outcome = Ok(());
        self.change(|table| {
            if is_timeless || table.revision == revision {
                outcome = table.act(role, action);
            }
        });
        outcome
    }

    pub(super) fn admits(&self, guess: &str) -> bool {
        self.table.borrow().key.as_ref().is_some_and(|key| is_secret(guess, key))
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved.load(Ordering::Relaxed)
    }

    pub(super) fn save(&self) {
        self.table.send_modify(|table| self.write(table));
    }

    /// Changes the game, saves it, and only then tells the pages.
    pub(super) fn change(&self, change: impl FnOnce(&mut Table)) {
        self.table.send_modify(|table| {
            let revision = table.revision;
            table.with_clocks_stopped(change);
            if table.revision != revision || (!table.is_attended() && table.clocks.is_some()) {
                self.write(table);
            }
        });
    }

    fn write(&self, table: &mut Table) {
        let written = self.store.save(&self.id, &table.saved());
        self.unsaved.store(written.is_err(), Ordering::Relaxed);
        if let Err(error) = written {
            log::warn!("{error:#}");
            table.notice =
                Some("The game cannot be saved just now, and would not outlast a restart of the server.".into());
        }
    }

    /// Counts a page in or out, and starts or ends the driver with the first or the last.
    fn count(self: &Arc<Room>, role: Role, pages: isize) {
        let mut driver = self.driver.lock().unwrap_or_else(PoisonError::into_inner);
        self.change(|table| table.present[role as usize] = table.present[role as usize].saturating_add_signed(pages));
        if self.table.borrow().is_attended() {
            driver.get_or_insert_with(|| tokio::spawn(driver::drive(self.clone())));
        } else if let Some(driver) = driver.take() {
            driver.abort();
        }
    }
}

/// A page in a room, for as long as this lives.
struct Presence(Arc<Room>, Role);

impl Presence {
    fn new(room: Arc<Room>, role: Role) -> Presence {
        room.count(role, 1);
        Presence(room, role)
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.count(self.1, -1);
    }
}
