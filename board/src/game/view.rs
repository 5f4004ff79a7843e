//! A game as a page is told of it.

use std::time::Duration;

use serde_json::{Value, json};

use super::setup::Role;
use super::state::{AutoMove, GameState};
use crate::moves::{Ply, Voice, quiet_warning};

impl GameState {
    pub fn view(&self, id: &str, role: Role, now: Duration) -> Value {
        let yours = self.setup.sides_of(role);
        let you = (yours.len() == 1).then(|| yours[0]);
        let plies = Ply::line(self.game.start(), self.game.moves(), Voice::Report(you));
        let plies = plies.iter().enumerate().map(|(index, ply)| {
            let mut ply = json!(ply);
            ply["random"] = self.is_random(index).into();
            ply
        });
        let clocks = self.clocks.map(|clocks| {
            let [white, black] = clocks.milliseconds(now);
            json!({ "white": white, "black": black, "running": clocks.time_to_flag(now).is_some() })
        });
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
            "opening": self.opening_view(role),
            "next_game": self.next_game(),
            "paused": self.paused,
            "clocks": clocks,
            "plans": { "white": self.plans[0], "black": self.plans[1] },
            "invitation": self.invitation(id).filter(|_| role == Role::Host),
            "host_present": self.present[Role::Host as usize] > 0,
            "guest_present": self.present[Role::Guest as usize] > 0,
            "notice": self.notice,
            "by_link": self.setup.is_by_link(),
            "offer": self.link.offer.map(|(offer, by)| json!({ "kind": offer, "yours": by == role })),
            "rematch": self.link.rematch.as_ref().map(rematch),
            "engine_help": self.link.engine_help.len(),
        })
    }

    /// `saved` is in seconds since 1970.
    pub fn summary(&self, id: &str, saved: u64) -> Value {
        json!({ "id": id, "setup": self.setup, "plies": self.plies(), "result": self.ending(), "saved": saved })
    }
}
