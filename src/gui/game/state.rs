//! One game, and what its players may do to it.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use dualchess_core::rules::{Game, Move, Side, Spelling};
use serde::Deserialize;
use serde_json::Value;

use super::saved::{Saved, VERSION};
use super::setup::{EngineSeat, Role, Seat, Setup};
use crate::arena::clock::Clocks;
use crate::arena::played;
use crate::arena::referee::Conditions;
use crate::gui::moves::{Ending, MOST_PLIES, Ply};

/// Each side's first move is free, so that no clock runs before both players are there.
const FREE_PLIES: usize = 2;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    Move { r#move: String },
    Resign,
    TakeBack,
    Swap,
    Pause,
    Resume,
}

/// A move that the server has to make.
pub enum AutoMove {
    Random,
    Engine(EngineSeat),
}

pub struct GameState {
    pub setup: Setup,
    pub game: Game,
    pub plies: Vec<Ply>,
    pub clocks: Option<Clocks>,
    /// A resignation or a loss on time.
    forfeit: Option<Ending>,
    /// The secret in the guest's invitation.
    pub key: Option<String>,
    pub paused: bool,
    /// Counts the changes to the game. An action names the one that it saw, so a repeated or stale one does nothing.
    pub revision: u64,
    /// How many pages of each role show the game.
    pub present: [usize; 2],
    /// Each engine's plan when it last moved.
    pub plans: [Option<Value>; 2],
    pub notice: Option<String>,
}

impl GameState {
    /// `key` is the secret for an invitation, if the game has a guest.
    pub fn new(mut setup: Setup, key: String) -> Result<GameState> {
        setup.start = Game::parse(&setup.start, setup.variant)?.position().to_string();
        let key = (!setup.sides_of(Role::Guest).is_empty()).then_some(key);
        let moves = Vec::new();
        GameState::restore(Saved {
            version: VERSION,
            setup,
            moves,
            clocks: None,
            forfeit: None,
            key,
            paused: false,
            revision: 0,
        })
    }

    pub fn restore(Saved { setup, moves, clocks, forfeit, key, paused, revision, .. }: Saved) -> Result<GameState> {
        setup.check()?;
        let game = Game::parse(&format!("{} moves {}", setup.start, moves.join(" ")), setup.variant)?;
        let plies = Ply::line(game.start(), game.moves());
        let clocks = setup.clock.map(|setting| Clocks::resume(setting.into(), clocks));
        let (present, plans, notice) = Default::default();
        Ok(GameState { setup, game, plies, clocks, forfeit, key, paused, revision, present, plans, notice })
    }

    pub fn saved(&self, now: Duration) -> Saved {
        Saved {
            version: VERSION,
            setup: self.setup.clone(),
            moves: self.game.start().spell_line(self.game.moves(), Spelling::Marked),
            clocks: self.clocks.map(|clocks| clocks.milliseconds(now)),
            forfeit: self.forfeit.clone(),
            key: self.key.clone(),
            paused: self.paused,
            revision: self.revision,
        }
    }

    pub fn turn(&self) -> Side {
        self.game.position().side_to_move()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.forfeit.clone().or_else(|| match self.conditions().ending(&self.game, self.plies.len())? {
            played::Ending::Rules(outcome) => Some(outcome.into()),
            _ => Some(Ending { winner: None, text: format!("Draw after {MOST_PLIES} plies") }),
        })
    }

    fn conditions(&self) -> Conditions {
        let random_every = NonZeroU32::new(2).filter(|_| self.setup.party);
        Conditions { max_moves: (MOST_PLIES / 2) as u32, random_every, ..Conditions::default() }
    }

    pub fn is_attended(&self) -> bool {
        self.present != [0, 0]
    }

    fn goes_on(&self) -> bool {
        !self.paused && self.ending().is_none()
    }

    pub fn is_random(&self, ply: usize) -> bool {
        self.conditions().is_random(ply)
    }

    pub fn auto_move(&self) -> Option<AutoMove> {
        match self.setup.seat(self.turn()) {
            _ if !self.goes_on() => None,
            _ if self.is_random(self.plies.len()) => Some(AutoMove::Random),
            Seat::Engine(opponent) => Some(AutoMove::Engine(opponent.clone())),
            Seat::Person | Seat::Guest => None,
        }
    }

    pub fn is_move_of(&self, role: Role) -> bool {
        self.goes_on() && self.auto_move().is_none() && self.setup.sides_of(role).contains(&self.turn())
    }

    /// The last ply that a person chose: where a take-back leads.
    fn last_decision(&self) -> Option<usize> {
        let first = self.game.start().side_to_move();
        let by_engine =
            |ply: usize| matches!(self.setup.seat(if ply.is_multiple_of(2) { first } else { !first }), Seat::Engine(_));
        (0..self.plies.len()).rfind(|&ply| !by_engine(ply) && !self.is_random(ply))
    }

    /// Makes a change with the clocks stopped. One that has run out ends the game first.
    pub fn with_clocks_stopped(&mut self, now: Duration, change: impl FnOnce(&mut GameState)) {
        if let Some(loser) = self.clocks.as_mut().and_then(|clocks| clocks.stop(now)) {
            self.forfeit(loser, "has run out of time");
        }
        change(self);
        let (runs, turn) = (self.goes_on() && self.is_attended() && self.plies.len() >= FREE_PLIES, self.turn());
        if let Some(clocks) = self.clocks.as_mut().filter(|_| runs) {
            clocks.start(turn, now);
        }
    }

    pub fn act(&mut self, role: Role, action: Action) -> Result<()> {
        match action {
            Action::Move { r#move } => {
                ensure!(self.is_move_of(role), "It is not your move.");
                self.play(self.game.position().parse_move(&r#move)?);
            }
            Action::Resign => self.resign(role)?,
            _ if role == Role::Guest => bail!("A guest can only move and resign."),
            Action::TakeBack => self.take_back()?,
            Action::Swap => {
                std::mem::swap(&mut self.setup.white, &mut self.setup.black);
                self.plans = Default::default();
                self.revision += 1;
            }
            Action::Pause => self.pause(true),
            Action::Resume => self.pause(false),
        }
        self.notice = None;
        Ok(())
    }

    pub fn play(&mut self, mv: Move) {
        let (mover, is_timed) = (self.turn(), self.plies.len() >= FREE_PLIES);
        if let Some(clocks) = self.clocks.as_mut().filter(|_| is_timed) {
            clocks.add_increment(mover);
        }
        self.plies.push(Ply::new(self.game.position(), mv));
        self.game.push(mv);
        self.revision += 1;
    }

    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
        self.revision += 1;
    }

    fn resign(&mut self, role: Role) -> Result<()> {
        ensure!(self.ending().is_none(), "The game is over.");
        // Of two people at one screen, the one to move.
        let side = self.setup.sides_of(role).into_iter().max_by_key(|&side| side == self.turn());
        self.forfeit(side.context("You play neither side.")?, "resigns");
        Ok(())
    }

    fn forfeit(&mut self, loser: Side, how: &str) {
        self.forfeit = Some(Ending { winner: Some(!loser), text: format!("{} wins: {loser} {how}", !loser) });
        self.revision += 1;
    }

    pub fn can_take_back(&self) -> bool {
        self.forfeit.is_none() && self.last_decision().is_some()
    }

    fn take_back(&mut self) -> Result<()> {
        let kept = self.last_decision().filter(|_| self.can_take_back()).context("There is no move to take back.")?;
        let mut game = Game::new(*self.game.start());
        self.game.moves()[..kept].iter().for_each(|&mv| game.push(mv));
        self.game = game;
        self.plies.truncate(kept);
        self.plans = Default::default();
        self.revision += 1;
        Ok(())
    }
}
