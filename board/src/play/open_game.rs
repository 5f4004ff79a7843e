//! A game that is open: it tells its pages of each change, and runs only while one of them is there.
//! Another board may have the same game open, so each change is made under a lock, to what the file holds then.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use tokio::sync::watch;

use super::driver;
use crate::engines::EngineList;
use crate::game::{GameState, Role, Saved};
use crate::platform::Task;
use crate::progress::Progress;
use crate::secret::is_secret;
use crate::store::Folder;

/// How often the clock is counted, and how soon a page sees what was played through another board.
const TICK: Duration = Duration::from_secs(1);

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
    /// While a page is there: the driver, and what counts the clock.
    tasks: Mutex<Option<[Task; 2]>>,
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
        OpenGame { id: id.into(), state: watch::Sender::new(state), folder, engines, disk, tasks: Mutex::default() }
    }

    /// Reports the game now and after each change, and a running clock alone in between, until the request is dropped.
    pub async fn watch(self: Arc<OpenGame>, role: Role, progress: &Progress) -> Result<()> {
        let (_presence, platform) = (Presence::new(self.clone(), role), self.engines.platform);
        let mut changes = self.state.subscribe();
        changes.mark_changed();
        loop {
            let has_changed = tokio::select! {
                biased;
                _ = changes.changed() => true,
                () = platform.sleep(TICK) => false,
            };
            let report = match (changes.borrow_and_update(), platform.time_of_day()) {
                (state, now) if has_changed || state.has_changed() => state.view(&self.id, role, now),
                (state, now) if state.clock_runs() => json!({ "tick": state.clock_view(now) }),
                _ => continue,
            };
            progress.report(report).await;
        }
    }

    /// Counts the clock and takes over what other boards have saved. The pages are told if more than the clock changed.
    async fn keep_time(self: Arc<OpenGame>) {
        loop {
            self.engines.platform.sleep(TICK).await;
            let is_outdated = || self.folder.read(&self.id).is_ok_and(|it| it.is_some() && it != self.disk().content);
            let runs = self.state.borrow().clock_runs();
            if runs || is_outdated() {
                self.state.send_if_modified(|state| {
                    let (saved, notice) = (state.saved(), state.notice.clone());
                    self.save_change(state, |_| {});
                    !saved.is_same_but_for_clock(&state.saved()) || notice != state.notice
                });
            }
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
        self.state.send_modify(|state| self.save_change(state, change));
    }

    fn save_change(&self, state: &mut GameState, change: impl FnOnce(&mut GameState)) {
        let (_lock, mut disk) = (self.folder.storage.lock(), self.disk());
        let caught_up = self.catch_up(state, &mut disk);
        let before = state.saved();
        state.change_at(self.engines.platform.time_of_day(), change);
        let after = state.saved();
        let written = match disk.is_behind || after.revision != before.revision {
            true => caught_up.and_then(|()| self.folder.write(&self.id, &after)),
            false if after == before => return,
            false => caught_up.and_then(|()| self.folder.write_undated(&self.id, &after)),
        };
        disk.is_behind = written.is_err();
        match written {
            Ok(()) => disk.content = Some(after),
            Err(error) => {
                if state.notice.replace(CANNOT_SAVE.into()).is_none() {
                    log::warn!("{error:#}");
                }
            }
        }
    }

    /// Takes over what another board has saved. After an error the file is not ours to replace.
    fn catch_up(&self, state: &mut GameState, disk: &mut Disk) -> Result<()> {
        let found: Option<Saved> = self.folder.read(&self.id)?;
        let Some(found) = found.filter(|found| Some(found) != disk.content.as_ref()) else { return Ok(()) };
        if found.is_same_but_for_clock(&state.saved()) {
            state.set_clock(found.clock);
        } else {
            let present = state.present;
            *state = GameState::restore(found.clone())?;
            state.present = present;
        }
        *disk = Disk { content: Some(found), is_behind: false };
        Ok(())
    }

    /// Counts a page in or out, and starts or ends the game's tasks with the first or the last.
    fn count(self: &Arc<OpenGame>, role: Role, pages: isize) {
        let (mut tasks, platform) = (self.tasks.lock().unwrap_or_else(PoisonError::into_inner), self.engines.platform);
        self.change(|state| state.present[role as usize] = state.present[role as usize].saturating_add_signed(pages));
        if self.state.borrow().is_attended() {
            let start = || [platform.start(driver::drive(self.clone())), platform.start(self.clone().keep_time())];
            tasks.get_or_insert_with(start);
        } else {
            *tasks = None;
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
