//! A game as a page is told of it.

use std::time::Duration;

use serde_json::{Value, json};

use super::setup::Role;
use super::state::{AutoMove, GameState};

impl GameState {
    pub fn view(&self, id: &str, role: Role, now: Duration) -> Value {
        let plies = self.plies.iter().enumerate().map(|(index, ply)| {
            let mut ply = json!(ply);
            ply["random"] = self.is_random(index).into();
            ply
        });
        let clocks = self.clocks.map(|clocks| {
            let [white, black] = clocks.milliseconds(now);
            json!({ "white": white, "black": black, "running": clocks.time_to_flag(now).is_some() })
        });
        json!({
            "revision": self.revision,
            "setup": self.setup,
            "fen": self.game.start().to_string(),
            "plies": plies.collect::<Vec<_>>(),
            "result": self.ending(),
            "yours": self.setup.sides_of(role),
            "your_move": self.is_move_of(role),
            "random_next": matches!(self.auto_move(), Some(AutoMove::Random)),
            "can_take_back": self.can_take_back(),
            "paused": self.paused,
            "clocks": clocks,
            "plans": { "white": self.plans[0], "black": self.plans[1] },
            "invitation": self.key.as_ref().filter(|_| role == Role::Host).map(|key| format!("{id}.{key}")),
            "host_present": self.present[Role::Host as usize] > 0,
            "guest_present": self.present[Role::Guest as usize] > 0,
            "notice": self.notice,
        })
    }

    /// `saved` is in seconds since 1970.
    pub fn summary(&self, id: &str, saved: u64) -> Value {
        json!({ "id": id, "setup": self.setup, "plies": self.plies.len(), "result": self.ending(), "saved": saved })
    }
}
