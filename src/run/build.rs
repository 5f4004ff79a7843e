//! Tells builds apart by how they play, so that the same release is the same build on every machine.

use std::sync::LazyLock;

use dualchess_core::coefficients::Coefficients;
use dualchess_core::engine::{Engine, Options};
use dualchess_core::rules::{Game, Position, Variant};
use dualchess_core::search::{Limits, Signals, StopHandle};

use crate::machine::System;

const PLIES: usize = 10;
const NODES: u64 = 3000;

/// The version, and a checksum of the built-in coefficients and of a short game by the default engine.
pub(crate) fn this_build() -> &'static str {
    static BUILD: LazyLock<String> = LazyLock::new(|| format!("{}+{:08x}", env!("CARGO_PKG_VERSION"), signature()));
    &BUILD
}

fn signature() -> u32 {
    let (mut engine, mut checksum) = (Engine::new(Options::new(&System)), crc32fast::Hasher::new());
    let (mut game, limits) =
        (Game::new(Position::start(Variant::default())), Limits::first_of(None, Some(NODES), None));
    checksum.update(Coefficients::default().to_toml().as_bytes());
    for _ in 0..PLIES {
        engine.setup.set_game(game.clone());
        let report = engine.think_silently(&limits, &Signals::new(&System, StopHandle::default()), &mut |_| ());
        let Some(best) = report.best_move() else { break };
        let score = report.lines.first().map(|line| line.score);
        checksum.update(serde_json::json!([best.bits(), score, report.depth, report.nodes]).to_string().as_bytes());
        game.push(best);
    }
    checksum.finalize()
}
