//! What players may do to a game. Between two browsers, whatever affects both is an offer that the other must accept.

use anyhow::{Context, Result, bail, ensure};
use dualchess_core::rules::{Game, Side};
use serde::Deserialize;

use super::opening::{Opening, Settled};
use super::saved::{Aid, Header, Link, Offer, Saved};
use super::setup::{Role, Seat};
use super::state::GameState;
use crate::moves::Ending;

/// The most characters in a player's name.
const LONGEST_NAME: usize = 40;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    Move {
        r#move: String,
    },
    /// After the offer of a swap opening.
    Choose {
        side: Side,
    },
    Resign,
    TakeBack,
    Swap,
    Pause,
    Resume,
    Offer {
        offer: Offer,
    },
    Accept {
        offer: Offer,
    },
    /// Declines the other's offer, or withdraws one's own.
    Decline,
    /// Gives one's name, or with an empty one takes it away.
    Name {
        name: String,
    },
    /// Notes that the player has asked the engine's advice.
    Hint,
    /// Takes the game off the list, or brings it back.
    Delete {
        deleted: bool,
    },
}

/// Something that a player has decided, and can take back.
#[derive(Clone, Copy)]
enum Decision {
    /// The ply with this index.
    Move(usize),
    Side,
}

impl GameState {
    /// `seen` is the revision that the page showed. A stale or repeated action does nothing.
    /// Returns the game in which play goes on, if that is a new one: a rematch, or the copy of a finished game.
    pub fn act(&mut self, role: Role, seen: u64, action: Action) -> Result<Option<GameState>> {
        let is_meant = match action {
            Action::Move { .. } | Action::Choose { .. } => seen == self.revision,
            // An engine may well move between a click and its arrival.
            Action::TakeBack | Action::Swap | Action::Resume => (self.last_action..=self.revision).contains(&seen),
            _ => true,
        };
        if !is_meant {
            return Ok(None);
        }
        let before = self.revision;
        let sequel = self.apply(role, action)?;
        if self.revision != before {
            (self.last_action, self.notice) = (self.revision, None);
        }
        Ok(sequel)
    }

    fn apply(&mut self, role: Role, action: Action) -> Result<Option<GameState>> {
        match action {
            Action::Move { r#move } => {
                ensure!(self.is_move_of(role), "It is not your move.");
                self.play(self.game.position().parse_move(&r#move)?);
            }
            Action::Choose { side } => self.choose_as(role, side)?,
            Action::Resign => self.resign(role)?,
            Action::Offer { offer } => return self.offer(role, offer),
            Action::Accept { offer } => {
                if let Some((_, by)) = self.link.offer.filter(|&(standing, by)| standing == offer && by != role) {
                    return self.carry_out(offer, by);
                }
            }
            Action::Decline => self.link.drop_offer(role),
            Action::Name { name } => self.name(role, name.trim())?,
            _ if role == Role::Guest => bail!("A guest can only move and resign."),
            Action::TakeBack => return self.offer(role, Offer::TakeBack),
            Action::Swap => return self.offer(role, Offer::Swap),
            Action::Pause => self.pause(true),
            Action::Resume => self.pause(false),
            Action::Hint => self.header.aids.extend(self.ending().is_none().then_some(Aid::Hint)),
            Action::Delete { deleted } => self.header.deleted = deleted,
        }
        Ok(None)
    }

    fn name(&mut self, role: Role, name: &str) -> Result<()> {
        let fits = name.chars().count() <= LONGEST_NAME && !name.contains(char::is_control);
        ensure!(fits, "A name is one line of at most {LONGEST_NAME} characters.");
        self.header.names[role as usize] = (!name.is_empty()).then(|| name.to_owned());
        Ok(())
    }

    /// Once the offer of a swap opening has begun, only the choice decides who has which side.
    pub(super) fn can_swap(&self) -> bool {
        self.ending().is_none() && (self.setup.opening != Opening::Swap || self.plies() == 0)
    }

    fn offer(&mut self, role: Role, offer: Offer) -> Result<Option<GameState>> {
        let (is_by_link, is_over) = (self.setup.is_by_link(), self.ending().is_some());
        match offer {
            Offer::TakeBack => ensure!(self.can_take_back(role), "There is no move to take back."),
            Offer::Swap => ensure!(self.can_swap(), "The sides of this game are settled."),
            Offer::Draw => ensure!(is_by_link && !is_over, "A draw can be offered only during a game by link."),
            Offer::Rematch if self.link.rematch.is_some() => return Ok(None),
            Offer::Rematch => ensure!(is_by_link && is_over, "A rematch can be offered only after a game by link."),
        }
        let is_awaited = self.plies() == 0 && self.present[Role::Guest as usize] == 0 && offer == Offer::Swap;
        match self.link.offer {
            _ if role == Role::Host && (!is_by_link || is_awaited) => self.carry_out(offer, role),
            Some((standing, by)) if standing == offer && by != role => self.carry_out(offer, by),
            _ => {
                (self.link.offer, self.link.dropped) = (Some((offer, role)), None);
                Ok(None)
            }
        }
    }

    fn carry_out(&mut self, offer: Offer, asked_by: Role) -> Result<Option<GameState>> {
        self.link.offer = None;
        match offer {
            Offer::TakeBack if self.ending().is_some() => {
                let header = Header { deleted: false, ..self.header.clone() };
                let mut copy = GameState::restore(Saved { link: Link::default(), header, ..self.saved() })?;
                copy.take_back(asked_by)?;
                return Ok(Some(copy));
            }
            Offer::TakeBack => self.take_back(asked_by)?,
            Offer::Swap => self.swap_sides(),
            Offer::Draw => self.end(Ending { winner: None, text: "Draw by agreement".into() }),
            Offer::Rematch => return GameState::new(self.next_game()).map(Some),
        }
        Ok(None)
    }

    fn swap_sides(&mut self) {
        self.setup.swap_sides();
        self.header.seated_after = self.plies();
        self.header.aids.extend((self.plies() > self.opening_plies()).then_some(Aid::Swap));
        self.plans = Default::default();
        self.revision += 1;
    }

    fn resign(&mut self, role: Role) -> Result<()> {
        ensure!(self.ending().is_none(), "The game is over.");
        // Of two people at one screen, the one to move.
        let side = self.setup.sides_of(role).into_iter().max_by_key(|&side| side == self.turn());
        self.end(Ending::resignation(side.context("You play neither side.")?));
        Ok(())
    }

    fn mover_of(&self, ply: usize) -> Side {
        let first = self.game.start().side_to_move();
        if ply.is_multiple_of(2) { first } else { !first }
    }

    /// What this player decided last, which is where a take-back leads.
    fn last_decision(&self, role: Role) -> Option<Decision> {
        let is_own = |side| match self.setup.is_by_link() {
            true => self.setup.sides_of(role) == [side],
            false => !matches!(self.setup.seat(side), Seat::Engine(_)),
        };
        let opening = self.opening_plies().min(self.plies());
        let played = (opening..self.plies()).rfind(|&ply| is_own(self.mover_of(ply)) && !self.is_random(ply));
        let has_chosen = matches!(self.settled, Some(Settled::Chosen(side)) if is_own(side));
        // The moves of an offer belong to the player who made it, whichever side they now have.
        let has_offered = self.setup.opening == Opening::Swap && is_own(self.offering_seat());
        let offered = opening.checked_sub(1).filter(|_| has_offered);
        played.map(Decision::Move).or(has_chosen.then_some(Decision::Side)).or(offered.map(Decision::Move))
    }

    pub fn can_take_back(&self, role: Role) -> bool {
        self.forfeit.is_none() && self.link.rematch.is_none() && self.last_decision(role).is_some()
    }

    fn take_back(&mut self, role: Role) -> Result<()> {
        let decision = self.last_decision(role).context("There is no move to take back.")?;
        let kept = if let Decision::Move(ply) = decision { ply } else { self.opening_plies().min(self.plies()) };
        if matches!(decision, Decision::Side) || kept < self.opening_plies() {
            self.take_back_choice();
        }
        for ply in kept.max(self.free_plies())..self.plies() {
            let side = self.mover_of(ply);
            self.clocks.iter_mut().for_each(|clocks| clocks.take_back_increment(side));
        }
        let mut game = Game::new(*self.game.start());
        self.game.moves()[..kept].iter().for_each(|&mv| game.push(mv));
        (self.game, self.paused) = (game, false);
        self.header.seated_after = self.header.seated_after.min(kept);
        self.header.aids.insert(Aid::TakeBack);
        self.plans = Default::default();
        self.revision += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::{engine, game, guest, opened, person, play};
    use super::*;

    #[test]
    fn a_take_back_returns_the_increments_and_outlasts_an_engines_move_but_counts_once() {
        let mut state = game(engine(1));
        play(&mut state, "Rc3-c4 Rb6-b5 Ra1-b1");
        let seen = state.revision;
        play(&mut state, "Rb5-b6");
        assert_eq!(state.reading().clocks, Some([70_000; 2]));
        for _ in 0..2 {
            state.act(Role::Host, seen, Action::TakeBack).unwrap();
            assert_eq!((state.plies(), state.reading().clocks), (2, Some([60_000; 2])));
        }
    }

    #[test]
    fn after_an_offer_only_the_other_player_chooses_and_nobody_moves() {
        for (side, white) in [(Side::White, Seat::Guest), (Side::Black, Seat::Person)] {
            let mut state = opened("swap", guest());
            let act = |state: &mut GameState, role, action| state.act(role, state.revision, action).is_ok();
            assert!(!act(&mut state, Role::Guest, Action::Choose { side }));
            play(&mut state, "Rf2-e2");
            assert!(!act(&mut state, Role::Guest, Action::Move { r#move: "Rb6-b5".into() }));
            assert!(!act(&mut state, Role::Host, Action::Choose { side }));
            assert!(act(&mut state, Role::Guest, Action::Choose { side }));
            assert!([Role::Host, Role::Guest].iter().all(|&role| !act(&mut state, role, Action::Choose { side })));
            assert!(!act(&mut state, Role::Guest, Action::Offer { offer: Offer::Swap }));
            assert_eq!((&state.setup.white, state.turn()), (&white, Side::Black));
            assert_eq!(state.next_game().white, Seat::Guest, "the chooser offers in the rematch");
        }
    }

    #[test]
    fn a_take_back_undoes_the_players_own_offer_or_choice() {
        let mut state = opened("swap", engine(1));
        for (person_offers, kept) in [(true, 0), (false, 1)] {
            if !person_offers {
                state.setup.swap_sides();
            }
            let seats = state.setup.clone();
            play(&mut state, "Rf2-e2");
            state.choose(Side::White);
            if !person_offers {
                play(&mut state, "Rb6-b5");
            }
            state.act(Role::Host, state.revision, Action::TakeBack).unwrap();
            assert_eq!((state.plies(), state.settled, &state.setup), (kept, None, &seats));
            assert!(!state.can_take_back(Role::Host) && state.is_turn_of(Role::Host));
        }
    }

    #[test]
    fn one_player_makes_every_move_of_a_longer_offer() {
        let mut state = opened("swap", guest());
        state.setup.offer_plies = 3;
        for text in ["Rf2-e2", "Rh8-h7", "Ra1-b1"] {
            assert!(!state.is_turn_of(Role::Guest) && !state.can_take_back(Role::Guest));
            state.act(Role::Host, state.revision, Action::Move { r#move: text.into() }).unwrap();
        }
        state.act(Role::Guest, state.revision, Action::Choose { side: Side::White }).unwrap();
        state.take_back(Role::Host).unwrap();
        assert!(state.plies() == 2 && state.setup.white == Seat::Person && state.is_move_of(Role::Host));
    }

    #[test]
    fn a_finished_game_stays_as_it_is_and_play_goes_on_in_a_copy() {
        let mut setup = game(engine(1)).setup;
        setup.start = "8/8/8/8/8/8/8/Aa6 w".into();
        let mut state = GameState::new(setup).unwrap();
        play(&mut state, "Ba1+b1");
        let finished = state.saved();
        let copy = state.act(Role::Host, state.revision, Action::TakeBack).unwrap().unwrap();
        assert!(state.act(Role::Host, state.revision, Action::Swap).is_err());
        assert!(state.saved() == finished && state.ending().is_some());
        assert!(copy.plies() == 0 && copy.is_move_of(Role::Host) && copy.header.aids.contains(&Aid::TakeBack));
    }

    #[test]
    fn drawn_moves_stay_and_are_not_timed() {
        let mut state = opened("lot", person());
        assert!(!state.is_move_of(Role::Host));
        state.open_with(Game::parse("startpos moves Ra1b1 Rh8g8 Rg1h1", state.setup.variant).unwrap().moves());
        assert!(state.is_move_of(Role::Host) && !state.can_take_back(Role::Host));
        play(&mut state, "Rb8-a8 Rb2-c2 Rb6-b5");
        assert_eq!(state.reading().clocks, Some([60_000, 70_000]));
    }

    #[test]
    fn by_link_nothing_happens_until_the_other_accepts() {
        let mut state = game(guest());
        let act = |state: &mut GameState, role, action| state.act(role, state.revision, action).unwrap();
        play(&mut state, "Rc3-c4 Rb6-b5");
        act(&mut state, Role::Host, Action::TakeBack);
        act(&mut state, Role::Host, Action::Accept { offer: Offer::TakeBack });
        act(&mut state, Role::Guest, Action::Accept { offer: Offer::Draw });
        assert_eq!((state.plies(), state.ending()), (2, None));
        act(&mut state, Role::Guest, Action::Accept { offer: Offer::TakeBack });
        assert_eq!(state.plies(), 0);

        act(&mut state, Role::Guest, Action::Offer { offer: Offer::Draw });
        play(&mut state, "Rc3-c4");
        assert!(state.link.offer.is_none() && state.link.dropped.is_some_and(|it| !it.withdrawn), "a move declines");
        for offer in [Offer::Draw, Offer::Rematch] {
            assert!(act(&mut state, Role::Guest, Action::Offer { offer }).is_none());
            let next = act(&mut state, Role::Host, Action::Accept { offer });
            assert_eq!(next.map(|next| next.setup.white), (offer == Offer::Rematch).then_some(Seat::Guest));
        }
        assert_eq!(state.ending().unwrap().text, "Draw by agreement");
    }
}
