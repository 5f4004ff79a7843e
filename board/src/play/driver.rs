//! Makes the moves that no person makes, and watches the clock.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use dualchess_core::rules::{Game, Move, Side};
use serde_json::{Value, json};

use super::open_game::OpenGame;
use crate::engines::{ATTEMPTS, EngineList, Go, Player};
use crate::game::{AutoMove, EngineSeat, Step};
use dualchess_core::clock::Clocks;

/// An engine waits at least this long before it moves, so that the eye can follow the game.
const LEAST_PAUSE: Duration = Duration::from_millis(600);
/// The pause takes no more than this part of the mover's clock.
const PAUSE_SHARE: u32 = 200;

enum Decision {
    /// With the plan behind it, if an engine has told it.
    Move(Move, Option<Value>),
    Side(Side),
    Opening(Vec<Move>),
}

pub(super) async fn drive(open: Arc<OpenGame>) {
    let mut players = Players { engines: open.engines.clone(), seats: [None, None], seed: fastrand::u16(1..) };
    let (platform, mut changes, mut failures) = (open.engines.platform, open.state.subscribe(), 0);
    loop {
        let (revision, auto_move, game, clocks, flag) = {
            let (state, now) = (changes.borrow(), platform.time_of_day());
            (state.revision, state.auto_move(), state.game.clone(), state.clocks_at(now), state.time_to_flag(now))
        };
        let decided = tokio::select! {
            () = async { changes.wait_for(|state| state.revision != revision).await.ok(); } => continue,
            () = platform.sleep(flag.unwrap_or_default()), if flag.is_some() => None,
            decided = players.decide(auto_move, &game, clocks) => Some(decided),
        };
        failures = if matches!(decided, Some(Err(_))) { failures + 1 } else { 0 };
        open.change(|state| match decided {
            // `change` has already checked the clock, and may have ended the game.
            _ if state.revision != revision => {}
            None => {}
            Some(Ok(Decision::Side(side))) => state.choose(side),
            Some(Ok(Decision::Opening(moves))) => state.open_with(&moves),
            Some(Ok(Decision::Move(mv, plan))) => {
                let known = &mut state.plans[game.position().side_to_move().index()];
                *known = plan.or(known.take());
                state.play(mv);
            }
            Some(Err(error)) if failures % ATTEMPTS == 0 => {
                state.notice = Some(format!("{error:#}, {ATTEMPTS} times in a row. The game is paused."));
                state.pause(true);
            }
            Some(Err(error)) => state.notice = Some(format!("{error:#}. A new one carries on.")),
        });
    }
}

struct Players {
    engines: Arc<EngineList>,
    seats: [Option<Player>; 2],
    /// So that an engine does not play the same game every time.
    seed: u16,
}

impl Players {
    /// Never returns if a person is to move.
    async fn decide(&mut self, auto_move: Option<AutoMove>, game: &Game, clocks: Option<Clocks>) -> Result<Decision> {
        let Some(auto_move) = auto_move else { return pending().await };
        let platform = self.engines.platform;
        let spare = clocks.map(|clocks| clocks.left(game.position().side_to_move()) / PAUSE_SHARE);
        let pause = platform.sleep(spare.map_or(LEAST_PAUSE, |spare| spare.min(LEAST_PAUSE)));
        let decision = match auto_move {
            AutoMove::Random => {
                Decision::Move(fastrand::choice(game.position().legal_moves()).context("There is no legal move")?, None)
            }
            AutoMove::Engine(opponent) => self.think(&opponent, game, clocks).await?,
            AutoMove::Opening(Step::Offer) => Decision::Move(self.engines.offer(game).await?, None),
            AutoMove::Opening(Step::Choice) => Decision::Side(self.engines.better_side(game).await?),
            AutoMove::Opening(Step::Draw) => Decision::Opening(self.engines.draw_opening(game).await?),
        };
        pause.await;
        Ok(decision)
    }

    async fn think(&mut self, opponent: &EngineSeat, game: &Game, clocks: Option<Clocks>) -> Result<Decision> {
        let seat = &mut self.seats[game.position().side_to_move().index()];
        let player = Player::reuse(seat, &self.engines, &opponent.engine);
        let go = clocks.map_or(Go::Untimed, Go::Timed);
        let mut options = opponent.options();
        options.push(("Seed", self.seed.to_string()));
        let (mv, plan) = player.search(game, &options, go, |_| {}).await?;
        Ok(Decision::Move(mv, plan.map(|plan| json!(plan))))
    }
}
