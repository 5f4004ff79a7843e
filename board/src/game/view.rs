//! A game as a page is told of it.

use std::time::Duration;

use dualchess_core::rules::{Side, Spelling};
use serde_json::{Value, json};

use super::setup::Role;
use super::state::{AutoMove, GameState};
use crate::moves::{Ply, Voice, quiet_warning};

impl GameState {
    pub fn view(&self, id: &str, role: Role, now: Duration) -> Value {
        let yours = self.setup.sides_of(role);
        let you = (yours.len() == 1).then(|| yours[0]);
        let plies = self.game.start().along(self.game.moves()).enumerate().map(|(index, (position, mv))| {
            // A move that was drawn, offered, or made before a change of sides is not that of the side's player.
            let is_players = index >= self.opening_plies().max(self.header.seated_after) && !self.is_random(index);
            let mut ply = json!(Ply::new(&position, mv, Voice::Report(you.filter(|_| is_players))));
            ply["random"] = self.is_random(index).into();
            ply
        });
        let dropped = self.link.dropped.filter(|dropped| dropped.by != role);
        let rematch = |invitation: &String| json!({ "game": invitation.split('.').next(), "invitation": invitation });
        json!({
            "revision": self.revision,
            "setup": self.setup,
            "fen": self.game.start().to_string(),
            "plies": plies.collect::<Vec<_>>(),
            "result": self.ending().map(|ending| ending.view(&self.game, you)),
            "warning": quiet_warning(&self.game),
            "yours": yours,
            "your_move": self.is_move_of(role),
            "random_next": matches!(self.auto_move(), Some(AutoMove::Random)),
            "can_take_back": self.can_take_back(role),
            "can_swap": self.can_swap(),
            "opening": self.opening_view(role),
            "next_game": self.next_game(),
            "paused": self.paused,
            "clocks": self.clock_view(now),
            "names": self.names(),
            "started": self.header.started,
            "aids": self.header.aids,
            "rated": self.rated_level().is_some(),
            "deleted": self.header.deleted,
            "plans": { "white": self.plans[0], "black": self.plans[1] },
            "invitation": self.invitation(id).filter(|_| role == Role::Host),
            "host_present": self.present[Role::Host as usize] > 0,
            "guest_present": self.present[Role::Guest as usize] > 0,
            "notice": self.notice,
            "by_link": self.setup.is_by_link(),
            "offer": self.link.offer.map(|(offer, by)| json!({ "kind": offer, "yours": by == role })),
            "dropped": dropped,
            "rematch": self.link.rematch.as_ref().map(rematch),
            "engine_help": self.link.engine_help.len(),
        })
    }

    /// `saved` is when it was last played, in seconds since 1970.
    pub fn summary(&self, id: &str, saved: u64) -> Value {
        json!({
            "id": id,
            "setup": self.setup,
            "names": self.names(),
            "started": self.header.started.unwrap_or(saved),
            "plies": self.plies(),
            "first_move": self.game.moves().first().map(|&mv| self.game.start().draft(mv).spell(Spelling::Marked)),
            "fen": self.game.position().to_string(),
            "result": self.ending(),
            "aids": self.header.aids,
            "deleted": self.header.deleted,
        })
    }

    /// Of two people at one screen, neither has the host's name.
    fn names(&self) -> Value {
        let [white, black] = Side::BOTH.map(|side| {
            let role = self.setup.role_at(side);
            self.header.names[role as usize].as_ref().filter(|_| self.setup.sides_of(role) == [side])
        });
        json!({ "white": white, "black": black })
    }
}

#[cfg(test)]
mod tests {
    use dualchess_core::rules::Game;

    use super::super::Action;
    use super::super::samples::{engine, game, guest, opened, play};
    use super::*;

    fn subjects(state: &GameState) -> Vec<String> {
        let view = state.view("", Role::Host, Duration::ZERO);
        let subject = |ply: &Value| ply["words"].as_str().unwrap().split(' ').next().unwrap().to_owned();
        view["plies"].as_array().unwrap().iter().map(subject).collect()
    }

    #[test]
    fn only_a_move_that_the_player_made_is_called_theirs() {
        let mut state = opened("lot", engine(1));
        state.open_with(Game::parse("startpos moves Ra1b1 Rh8g8", state.setup.variant).unwrap().moves());
        play(&mut state, "Rc3-c4 Rb6-b5");
        assert_eq!(subjects(&state), ["White", "Black", "You", "Black"]);
        state.act(Role::Host, state.revision, Action::Swap).unwrap();
        play(&mut state, "Rc4-c3 Rb5-b6");
        assert_eq!(subjects(&state), ["White", "Black", "White", "Black", "White", "You"]);
    }

    #[test]
    fn a_name_is_one_short_line_and_stays_with_its_player() {
        let mut state = game(guest());
        let mut call = |name: &str| state.act(Role::Guest, 0, Action::Name { name: name.into() }).is_ok();
        assert!(call(" Второй ") && !call("two\nlines") && !call(&"x".repeat(41)));
        state.act(Role::Host, 0, Action::Swap).unwrap();
        assert_eq!(state.names(), json!({ "white": "Второй", "black": null }));
    }
}
