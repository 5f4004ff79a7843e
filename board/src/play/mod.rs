//! Games in progress. The board holds them, so that every browser sees the same game and clocks,
//! and stores each change before it is shown.

mod driver;
mod open_game;

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use dualchess_core::rules::Game;
use rustc_hash::FxHashMap;
use serde_json::Value;

use open_game::OpenGame;

use super::engines::EngineList;
use super::game::{Action, GameState, Record, Role, Saved, Setup};
use super::secret::random_hex;
use super::store::Folder;

/// How many games the page lists, and how many deleted ones. Older ones are kept, and open by their address.
const LISTED_GAMES: usize = 100;

/// All games, whether open or stored.
pub(super) struct Games {
    folder: Folder,
    engines: Arc<EngineList>,
    open: Mutex<FxHashMap<String, Arc<OpenGame>>>,
}

impl Games {
    pub fn new(folder: Folder, engines: Arc<EngineList>) -> Games {
        Games { folder, engines, open: Mutex::default() }
    }

    /// Returns the new game's id.
    pub fn create(&self, setup: Setup) -> Result<String> {
        self.add(GameState::new(setup)?)
    }

    fn add(&self, mut state: GameState) -> Result<String> {
        let platform = self.engines.platform;
        let id = random_hex::<8>(platform)?;
        state.begin(random_hex::<16>(platform)?, platform.time_of_day());
        self.open_with(&id, || Ok((state, None)))?.change(|_| {});
        Ok(id)
    }

    pub fn open(&self, id: &str) -> Result<Arc<OpenGame>> {
        self.open_with(id, || {
            let saved: Saved = self.folder.read(id)?.context("There is no such game.")?;
            Ok((GameState::restore(saved.clone()).context("That saved game is damaged")?, Some(saved)))
        })
    }

    /// Returns the id of the game in which play goes on, if that is a new one. Both players of a game by link are told
    /// of that by the old game instead.
    pub fn act(&self, id: &str, role: Role, revision: u64, action: Action) -> Result<Option<String>> {
        let (game, mut outcome) = (self.open(id)?, Ok(None));
        game.change(|state| outcome = state.act(role, revision, action));
        let Some(sequel) = outcome? else { return Ok(None) };
        let next = self.add(sequel)?;
        let Some(invitation) = self.open(&next)?.state.borrow().invitation(&next) else { return Ok(Some(next)) };
        game.change(|state| state.link.rematch = Some(invitation));
        Ok(None)
    }

    /// Tells the guest of any game by link that the host is asking an engine about its position.
    pub fn note_engine_use(&self, asked: &Game) {
        let open: Vec<_> = self.open.lock().unwrap_or_else(PoisonError::into_inner).values().cloned().collect();
        for game in open.iter().filter(|game| game.state.borrow().is_helped_by(asked)) {
            game.change(|state| state.note_engine_use(asked));
        }
    }

    /// Whether a game is over, and had exactly these moves.
    pub fn has_ended_as(&self, id: &str, asked: &Game) -> bool {
        self.open(id).is_ok_and(|open| {
            let state = open.state.borrow();
            state.ending().is_some() && state.game.start() == asked.start() && state.game.moves() == asked.moves()
        })
    }

    /// The game to which an invitation, `GAME.KEY`, admits.
    pub fn invited_by(&self, invitation: &str) -> Option<String> {
        let (id, key) = invitation.split_once('.')?;
        self.open(id).ok()?.admits(key).then(|| id.to_owned())
    }

    /// The latest games in which a move has been made, newest first.
    pub fn recent_games(&self) -> Result<Vec<Value>> {
        let mut listed = [0; 2];
        let is_listed = |(_, _, saved): &(u64, String, Saved)| {
            let count = &mut listed[usize::from(saved.header.deleted)];
            *count += 1;
            *count <= LISTED_GAMES
        };
        let summary =
            |(date, id, saved): (u64, String, Saved)| Some(GameState::restore(saved).ok()?.summary(&id, date));
        Ok(self.played()?.filter(is_listed).filter_map(summary).collect())
    }

    /// It is worked out from all stored games, the deleted ones too, in the order in which they ended.
    pub fn record(&self) -> Result<Record> {
        let mut record = Record::default();
        for (_, id, saved) in self.played()?.rev() {
            if let Ok(game) = GameState::restore(saved) {
                record.add(&id, &game);
            }
        }
        Ok(record)
    }

    /// The readable games in which a move has been made, with their dates and ids, newest first.
    fn played(&self) -> Result<impl DoubleEndedIterator<Item = (u64, String, Saved)>> {
        Ok(self.folder.storage.newest_first()?.into_iter().filter_map(|(date, id)| {
            let saved = self.folder.read::<Saved>(&id).ok()?.filter(|saved| !saved.moves.is_empty())?;
            Some((date, id, saved))
        }))
    }

    fn open_with(&self, id: &str, load: impl FnOnce() -> Result<(GameState, Option<Saved>)>) -> Result<Arc<OpenGame>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        // A game that could not be saved exists nowhere else.
        open.retain(|_, game| Arc::strong_count(game) > 1 || game.is_unsaved());
        if let Some(game) = open.get(id) {
            return Ok(game.clone());
        }
        let (state, saved) = load()?;
        let game = Arc::new(OpenGame::new(id, state, saved, self.folder.clone(), self.engines.clone()));
        open.insert(id.to_owned(), game.clone());
        Ok(game)
    }
}
