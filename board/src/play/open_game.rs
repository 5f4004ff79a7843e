//! A game that is open: it tells its pages of each change, and runs only while one of them is there.
//! Another board may have the same game open, so each change is made under a lock, to what the file holds then.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use tokio::sync::watch;

use super::driver;
use crate::engines::EngineList;
use crate::game::{GameState, Role, Saved};
use crate::platform::Task;
use crate::progress::Progress;
use crate::secret::is_secret;
use crate::store::Folder;

/// How soon a page sees what was played through another board.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

const CANNOT_SAVE: &str = "The game cannot be saved just now, and would not outlast a restart.";

/// What this board knows of the game's file.
struct Disk {
    /// As it was last read or written.
    content: Option<Saved>,
    /// Whether the game has changes that the file lacks.
    is_behind: bool,
}

pub(crate) struct OpenGame {
    id: String,
    pub(super) state: watch::Sender<GameState>,
    folder: Folder,
    pub(super) engines: Arc<EngineList>,
    disk: Mutex<Disk>,
    driver: Mutex<Option<Task>>,
}

impl OpenGame {
    /// `content` is what the game's file holds, if it has one yet.
    pub(super) fn new(
        id: &str,
        state: GameState,
        content: Option<Saved>,
        folder: Folder,
        engines: Arc<EngineList>,
    ) -> OpenGame {
        let disk = Mutex::new(Disk { is_behind: content.is_none(), content });
        OpenGame { id: id.into(), state: watch::Sender::new(state), folder, engines, disk, driver: Mutex::default() }
    }

    /// Reports the game now and after each change, until the request is dropped.
    pub async fn watch(self: Arc<OpenGame>, role: Role, progress: &Progress) -> Result<()> {
        let _presence = Presence::new(self.clone(), role);
        let mut changes = self.state.subscribe();
        loop {
            let view = changes.borrow_and_update().view(&self.id, role, self.engines.platform.now());
            progress.report(view).await;
            loop {
                tokio::select! {
                    _ = changes.changed() => break,
                    () = self.engines.platform.sleep(POLL_INTERVAL) => self.poll(),
                }
            }
        }
    }

    fn poll(&self) {
        if self.folder.read(&self.id).is_ok_and(|found| found.is_some() && found != self.disk().content) {
            self.change(|_| {});
        }
    }

    pub(super) fn admits(&self, guess: &str) -> bool {
        self.state.borrow().key.as_ref().is_some_and(|key| is_secret(guess, key))
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.disk().is_behind
    }

    fn disk(&self) -> MutexGuard<'_, Disk> {
        self.disk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the game, saves it, and only then tells the pages.
    pub(super) fn change(&self, change: impl FnOnce(&mut GameState)) {
        self.state.send_modify(|state| {
            let (_lock, mut disk, now) = (self.folder.storage.lock(), self.disk(), self.engines.platform.now());
            let caught_up = self.catch_up(state, &mut disk);
            let before = state.saved(now);
            state.with_clocks_stopped(now, change);
            let after = state.saved(now);
            let is_played = disk.is_behind || after != Saved { clocks: after.clocks, ..before };
            let has_ticked = disk.content.as_ref().is_some_and(|content| content.clocks != after.clocks);
            let written = match (is_played, has_ticked && !state.is_attended()) {
                (true, _) => caught_up.and_then(|()| self.folder.write(&self.id, &after)),
                (false, true) => caught_up.and_then(|()| self.folder.write_undated(&self.id, &after)),
                (false, false) => return,
            };
            disk.is_behind = written.is_err();
            match written {
                Ok(()) => disk.content = Some(after),
                Err(error) => {
                    log::warn!("{error:#}");
                    state.notice = Some(CANNOT_SAVE.into());
                }
            }
        });
    }

    /// Takes over what another board has saved. After an error the file is not ours to replace.
    fn catch_up(&self, state: &mut GameState, disk: &mut Disk) -> Result<()> {
        let found: Option<Saved> = self.folder.read(&self.id)?;
        if let Some(found) = found.filter(|found| Some(found) != disk.content.as_ref()) {
            let present = state.present;
            *state = GameState::restore(found.clone())?;
            state.present = present;
            *disk = Disk { content: Some(found), is_behind: false };
        }
        Ok(())
    }

    /// Counts a page in or out, and starts or ends the driver with the first or the last.
    fn count(self: &Arc<OpenGame>, role: Role, pages: isize) {
        let mut driver = self.driver.lock().unwrap_or_else(PoisonError::into_inner);
        self.change(|state| state.present[role as usize] = state.present[role as usize].saturating_add_signed(pages));
        if self.state.borrow().is_attended() {
            driver.get_or_insert_with(|| self.engines.platform.start(driver::drive(self.clone())));
        } else {
            *driver = None;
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
