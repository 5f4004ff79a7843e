//! A game as a page is told of it.

use std::time::SystemTime;

use dualchess_core::host::Host;
use serde_json::{Value, json};

use super::setup::Role;
use super::table::{Duty, Table};
use crate::machine::System;

pub(super) fn view(table: &Table, id: &str, role: Role) -> Value {
    let plies = table.plies.iter().enumerate().map(|(index, ply)| {
        let mut ply = json!(ply);
        ply["random"] = table.is_random(index).into();
        ply
    });
    let clocks = table.clocks.map(|clocks| {
        let [white, black] = clocks.milliseconds(System.now());
        json!({ "white": white, "black": black, "running": clocks.time_to_flag(System.now()).is_some() })
    });
    json!({
        "revision": table.revision,
        "setup": table.setup,
        "fen": table.game.start().to_string(),
        "plies": plies.collect::<Vec<_>>(),
        "result": table.verdict(),
        "yours": table.setup.sides_of(role),
        "your_move": table.is_move_of(role),
        "random_next": matches!(table.duty(), Some(Duty::Random)),
        "can_take_back": table.can_take_back(),
        "paused": table.paused,
        "clocks": clocks,
        "plans": { "white": table.plans[0], "black": table.plans[1] },
        "invitation": table.key.as_ref().filter(|_| role == Role::Host).map(|key| format!("{id}.{key}")),
        "host_present": table.present[Role::Host as usize] > 0,
        "guest_present": table.present[Role::Guest as usize] > 0,
        "notice": table.notice,
    })
}

pub(super) fn summary(table: &Table, id: &str, saved_at: SystemTime) -> Value {
    let saved = saved_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    json!({ "id": id, "setup": table.setup, "plies": table.plies.len(), "result": table.verdict(), "saved": saved })
}
