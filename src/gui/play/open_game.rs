//! A game that is open: it tells its pages of each change, and runs only while one of them is there.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use dualchess_core::host::Host;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use super::driver;
use crate::gui::engines::EngineList;
use crate::gui::game::{Action, GameState, Role};
use crate::gui::progress::Progress;
use crate::gui::secret::is_secret;
use crate::gui::store::Store;
use crate::machine::System;

pub(in crate::gui) struct OpenGame {
    id: String,
    pub(super) state: watch::Sender<GameState>,
    store: Arc<Store>,
    pub(super) engines: Arc<EngineList>,
    unsaved: AtomicBool,
    driver: Mutex<Option<JoinHandle<()>>>,
}

impl OpenGame {
    pub(super) fn new(id: &str, state: GameState, store: Arc<Store>, engines: Arc<EngineList>) -> OpenGame {
        let (unsaved, driver) = Default::default();
        OpenGame { id: id.into(), state: watch::Sender::new(state), store, engines, unsaved, driver }
    }

    /// Reports the game now and after each change, until the request is dropped.
    pub async fn watch(self: Arc<OpenGame>, role: Role, progress: &Progress) -> Result<()> {
        let _presence = Presence::new(self.clone(), role);
        let mut changes = self.state.subscribe();
        loop {
            let view = changes.borrow_and_update().view(&self.id, role, System.now());
            progress.report(view).await;
            changes.changed().await?;
        }
    }

    /// Does nothing if the game has changed since `revision`.
    pub fn act(&self, role: Role, revision: u64, action: Action) -> Result<()> {
        // An engine may well move between a click and its arrival, and these two are still meant.
        let ignores_revision = matches!(action, Action::Pause | Action::Resign);
        let mut outcome = Ok(());
        self.change(|state| {
            if ignores_revision || state.revision == revision {
                outcome = state.act(role, action);
            }
        });
        outcome
    }

    pub(super) fn admits(&self, guess: &str) -> bool {
        self.state.borrow().key.as_ref().is_some_and(|key| is_secret(guess, key))
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.unsaved.load(Ordering::Relaxed)
    }

    pub(super) fn save(&self) {
        self.state.send_modify(|state| self.write(state));
    }

    /// Changes the game, saves it, and only then tells the pages.
    pub(super) fn change(&self, change: impl FnOnce(&mut GameState)) {
        self.state.send_modify(|state| {
            let revision = state.revision;
            state.with_clocks_stopped(System.now(), change);
            if state.revision != revision || (!state.is_attended() && state.clocks.is_some()) {
                self.write(state);
            }
        });
    }

    fn write(&self, state: &mut GameState) {
        let written = self.store.save(&self.id, &state.saved(System.now()));
        self.unsaved.store(written.is_err(), Ordering::Relaxed);
        if let Err(error) = written {
            log::warn!("{error:#}");
            state.notice =
                Some("The game cannot be saved just now, and would not outlast a restart of the server.".into());
        }
    }

    /// Counts a page in or out, and starts or ends the driver with the first or the last.
    fn count(self: &Arc<OpenGame>, role: Role, pages: isize) {
        let mut driver = self.driver.lock().unwrap_or_else(PoisonError::into_inner);
        self.change(|state| state.present[role as usize] = state.present[role as usize].saturating_add_signed(pages));
        if self.state.borrow().is_attended() {
            driver.get_or_insert_with(|| tokio::spawn(driver::drive(self.clone())));
        } else if let Some(driver) = driver.take() {
            driver.abort();
        }
    }
}

/// Counts a page as showing a game, for as long as this lives.
struct Presence(Arc<OpenGame>, Role);

impl Presence {
    fn new(game: Arc<OpenGame>, role: Role) -> Presence {
        game.count(role, 1);
        Presence(game, role)
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.count(self.1, -1);
    }
}
