//! Makes the moves that no person makes, and watches the clock.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use dualchess_core::host::Host;
use dualchess_core::rules::{Game, Move};
use serde_json::Value;
use tokio::time::{Instant, sleep, sleep_until};

use crate::arena::clock::Clocks;
use crate::machine::System;

use super::room::Room;
use super::setup::Opponent;
use super::table::Duty;
use crate::gui::engines::{ATTEMPTS, Engine, Go, Roster};

/// No move comes sooner, so that the eye can follow the game.
const LEAST_PAUSE: Duration = Duration::from_millis(600);
/// The pause takes no more than this part of the mover's clock.
const PAUSE_SHARE: u32 = 200;

/// A move, and the plan behind it if an engine has told it.
type Decision = (Move, Option<Value>);

pub(super) async fn drive(room: Arc<Room>) {
    let mut players = Players { roster: room.roster.clone(), engines: [None, None], seed: fastrand::u16(1..) };
    let (mut changes, mut failures) = (room.table.subscribe(), 0);
    loop {
        let (revision, duty, game, clocks) = {
            let table = changes.borrow();
            (table.revision, table.duty(), table.game.clone(), table.clocks)
        };
        let flag = clocks.and_then(|clocks| clocks.time_to_flag(System.now()));
        let decided = tokio::select! {
            () = async { changes.wait_for(|table| table.revision != revision).await.ok(); } => continue,
            () = sleep(flag.unwrap_or_default()), if flag.is_some() => None,
            decided = players.decide(duty, &game, clocks) => Some(decided),
        };
        failures = if matches!(decided, Some(Err(_))) { failures + 1 } else { 0 };
        room.change(|table| match decided {
            // The change itself has looked at the clock.
            _ if table.revision != revision => {}
            None => {}
            Some(Ok((mv, plan))) => {
                let known = &mut table.plans[game.position().side_to_move().index()];
                *known = plan.or(known.take());
                table.play(mv);
            }
            Some(Err(error)) if failures % ATTEMPTS == 0 => {
                table.notice = Some(format!("{error:#}, {ATTEMPTS} times in a row. The game is paused."));
                table.pause(true);
            }
            Some(Err(error)) => table.notice = Some(format!("{error:#}. A new one carries on.")),
        });
    }
}

struct Players {
    roster: Arc<Roster>,
    engines: [Option<Engine>; 2],
    /// So that a weakened engine does not play the same game every time.
    seed: u16,
}

impl Players {
    /// Never returns if a person is to move.
    async fn decide(&mut self, duty: Option<Duty>, game: &Game, clocks: Option<Clocks>) -> Result<Decision> {
        let Some(duty) = duty else { return pending().await };
        let spare = clocks.map(|clocks| clocks.left(game.position().side_to_move(), System.now()) / PAUSE_SHARE);
        let earliest = Instant::now() + spare.map_or(LEAST_PAUSE, |spare| spare.min(LEAST_PAUSE));
        let decision = match duty {
            Duty::Random => (fastrand::choice(game.position().legal_moves()).context("There is no legal move")?, None),
            Duty::Engine(opponent) => self.think(&opponent, game, clocks).await?,
        };
        sleep_until(earliest).await;
        Ok(decision)
    }

    async fn think(&mut self, opponent: &Opponent, game: &Game, clocks: Option<Clocks>) -> Result<Decision> {
        let engine = self.roster.engage(&mut self.engines[game.position().side_to_move().index()], &opponent.engine);
        let go = clocks.map_or(Go::Untimed, |clocks| Go::Timed(clocks.at(System.now())));
        let mut options = opponent.options();
        options.push(("Seed", self.seed.to_string()));
        let mv = engine.search(game, &options, go, |_| {}).await?;
        let plan = if engine.is_ours() { engine.ask(game, "plan").await.ok() } else { None };
        Ok((mv, plan))
    }
}
