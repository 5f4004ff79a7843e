//! Games for the tests.

use std::time::Duration;

use serde_json::{Value, json};

use super::GameState;

pub fn person() -> Value {
    json!({ "kind": "person" })
}

pub fn guest() -> Value {
    json!({ "kind": "guest" })
}

pub fn engine(level: u8) -> Value {
    json!({ "kind": "engine", "engine": "dualchess", "level": level, "plan": "auto", "risk": 0 })
}

/// A person has White, and each side a minute and ten seconds a move.
pub fn opened(opening: &str, black: Value) -> GameState {
    let setup = json!({ "variant": "standard", "start": "startpos", "white": person(), "black": black,
        "clock": { "seconds": 60, "increment": 10 }, "party": false, "opening": opening });
    let mut state = GameState::new(serde_json::from_value(setup).unwrap()).unwrap();
    state.begin("key".into(), Duration::ZERO);
    state
}

pub fn game(black: Value) -> GameState {
    opened("plain", black)
}

pub fn play(state: &mut GameState, moves: &str) {
    for text in moves.split(' ') {
        state.play(state.game.position().parse_move(text).unwrap());
    }
}
