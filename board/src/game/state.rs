//! How one game stands.

use std::time::Duration;

use anyhow::Result;
use dualchess_core::rules::{Game, Move, Position, Side, Spelling};
use serde_json::Value;

use super::clock::Reading;
use super::opening::{Settled, Step};
use super::saved::{Header, Link, Offer, Saved, VERSION};
use super::setup::{EngineSeat, Role, Seat, Setup};
use crate::moves::{Ending, MOST_PLIES};
use dualchess_core::clock::Clocks;

/// What the board has to do, since no person does it.
pub enum AutoMove {
    Random,
    Engine(EngineSeat),
    Opening(Step),
}

pub struct GameState {
    pub setup: Setup,
    pub game: Game,
    pub(super) settled: Option<Settled>,
    /// As they stood when they were last counted.
    pub(super) clocks: Option<Clocks>,
    /// When that was, if they are running.
    pub(super) counted_at: Option<Duration>,
    /// A resignation, a loss on time or an agreed draw.
    pub(super) forfeit: Option<Ending>,
    /// The secret in the guest's invitation.
    pub key: Option<String>,
    pub paused: bool,
    /// Counts the changes to the game. An action names the one that it saw, so a repeated or stale one does nothing.
    pub revision: u64,
    /// The revision that a person's last action made. Later ones are the moves of engines and dice.
    pub(super) last_action: u64,
    pub link: Link,
    pub header: Header,
    /// How many pages of each role show the game.
    pub present: [usize; 2],
    /// Each engine's plan when it last moved.
    pub plans: [Option<Value>; 2],
    pub notice: Option<String>,
}

impl GameState {
    pub fn new(mut setup: Setup) -> Result<GameState> {
        setup.start = Game::parse(&setup.start, setup.variant)?.position().to_string();
        GameState::restore(Saved {
            version: VERSION,
            setup,
            moves: Vec::new(),
            settled: None,
            clock: Reading::default(),
            forfeit: None,
            key: None,
            paused: false,
            revision: 0,
            link: Link::default(),
            header: Header::default(),
        })
    }

    /// Dates a new game. `key` is the secret for an invitation, if the game has a guest.
    pub fn begin(&mut self, key: String, now: Duration) {
        self.key = (!self.setup.sides_of(Role::Guest).is_empty()).then_some(key);
        self.header.started = Some(now.as_secs());
    }

    pub fn restore(saved: Saved) -> Result<GameState> {
        let Saved { setup, moves, settled, clock, forfeit, key, paused, revision, link, header, .. } = saved;
        setup.check()?;
        let game = Game::parse(&format!("{} moves {}", setup.start, moves.join(" ")), setup.variant)?;
        let (clocks, counted_at, present, plans, notice) = Default::default();
        let mut state = GameState {
            setup,
            game,
            settled,
            clocks,
            counted_at,
            forfeit,
            key,
            paused,
            revision,
            last_action: revision,
            link,
            header,
            present,
            plans,
            notice,
        };
        state.set_clock(clock);
        Ok(state)
    }

    pub fn saved(&self) -> Saved {
        Saved {
            version: VERSION,
            setup: self.setup.clone(),
            moves: self.game.start().spell_line(self.game.moves(), Spelling::Marked),
            settled: self.settled,
            clock: self.reading(),
            forfeit: self.forfeit.clone(),
            key: self.key.clone(),
            paused: self.paused,
            revision: self.revision,
            link: self.link.clone(),
            header: self.header.clone(),
        }
    }

    pub fn plies(&self) -> usize {
        self.game.moves().len()
    }

    /// The invitation to this game, which has this id.
    pub fn invitation(&self, id: &str) -> Option<String> {
        self.key.as_ref().map(|key| format!("{id}.{key}"))
    }

    pub fn turn(&self) -> Side {
        self.game.position().side_to_move()
    }

    pub fn ending(&self) -> Option<Ending> {
        let too_long = || Ending { winner: None, text: format!("Draw after {MOST_PLIES} plies") };
        let by_rule = || self.game.outcome().map(Ending::from);
        self.forfeit.clone().or_else(by_rule).or_else(|| (self.plies() >= MOST_PLIES).then(too_long))
    }

    pub fn is_attended(&self) -> bool {
        self.present != [0, 0]
    }

    pub(super) fn goes_on(&self) -> bool {
        !self.paused && self.ending().is_none()
    }

    pub fn is_random(&self, ply: usize) -> bool {
        self.setup.party && ply.saturating_sub(self.opening_plies()) / 2 % 2 == 1
    }

    pub fn auto_move(&self) -> Option<AutoMove> {
        match self.setup.seat(self.acting_seat()) {
            _ if !self.goes_on() => None,
            _ if self.is_random(self.plies()) => Some(AutoMove::Random),
            _ if self.step() == Some(Step::Draw) => Some(AutoMove::Opening(Step::Draw)),
            Seat::Engine(opponent) => Some(self.step().map_or(AutoMove::Engine(opponent.clone()), AutoMove::Opening)),
            Seat::Person | Seat::Guest => None,
        }
    }

    pub fn is_move_of(&self, role: Role) -> bool {
        self.is_turn_of(role) && self.step() != Some(Step::Choice)
    }

    /// To move, or to choose a side.
    pub(super) fn is_turn_of(&self, role: Role) -> bool {
        self.goes_on() && self.auto_move().is_none() && self.setup.sides_of(role).contains(&self.acting_seat())
    }

    pub fn play(&mut self, mv: Move) {
        let (mover, is_timed) = (self.turn(), self.plies() >= self.free_plies());
        if let Some(clocks) = self.clocks.as_mut().filter(|_| is_timed) {
            clocks.add_increment(mover);
        }
        // A move declines the other's offer. Of the mover's own, only that of a draw still makes sense.
        let role = self.setup.role_at(self.acting_seat());
        if self.link.offer != Some((Offer::Draw, role)) {
            self.link.drop_offer(role);
        }
        self.game.push(mv);
        if self.game.outcome().is_some() {
            self.link.offer = None;
        }
        self.revision += 1;
    }

    pub(super) fn end(&mut self, ending: Ending) {
        (self.forfeit, self.link.offer) = (Some(ending), None);
        self.revision += 1;
    }

    pub fn pause(&mut self, paused: bool) {
        self.paused = paused;
        self.revision += 1;
    }

    /// Notes that the host has asked an engine about a game, if that passes through this one's position.
    pub fn note_engine_use(&mut self, asked: &Game) {
        if self.is_helped_by(asked) {
            self.link.engine_help.insert(self.revision);
        }
    }

    pub fn is_helped_by(&self, asked: &Game) -> bool {
        let here = |position: &Position| position.hash() == self.game.position().hash();
        // Every game passes through the start.
        let passes = || asked.replay().skip(1).any(|(position, _)| here(&position));
        self.setup.is_by_link() && self.ending().is_none() && (here(asked.position()) || passes())
    }
}
