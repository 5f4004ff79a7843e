//! Whichever engine the page has chosen: ours, or an attached one.

use anyhow::{Context, Result, anyhow};
use dualchess_core::engine::{Engine, Event};
use dualchess_core::explain::Plan;
use dualchess_core::rules::{Game, Move};
use dualchess_core::search::{Clock, Limits, Report, Signals, StopHandle};

use super::{AttachedEngine, EngineList, Go, Info, LONGEST_LINE, OwnEngine};

pub enum Player {
    Own(Box<OwnEngine>),
    Attached(String, Box<dyn AttachedEngine>),
}

impl Player {
    /// The player in `seat`, replaced first if it is not the one named. A name that is not in the list means ours.
    pub fn reuse<'a>(seat: &'a mut Option<Player>, list: &EngineList, name: &str) -> &'a mut Player {
        let wanted =
            list.attached(name).map_or_else(|| Player::Own(list.own().into()), |it| Player::Attached(name.into(), it));
        seat.take_if(|seated| seated.attached_name() != wanted.attached_name());
        seat.get_or_insert(wanted)
    }

    fn attached_name(&self) -> Option<&str> {
        match self {
            Player::Own(_) => None,
            Player::Attached(name, _) => Some(name),
        }
    }

    /// The best move and, from our engine, its plan. Dropping the search stops it.
    pub async fn search(
        &mut self,
        game: &Game,
        options: &[(&'static str, String)],
        go: Go,
        mut report: impl FnMut(Info) + Send + 'static,
    ) -> Result<(Move, Option<Plan>)> {
        let own = match self {
            Player::Attached(name, engine) => {
                let searched = engine.search(game, options, go, &mut report).await;
                return Ok((searched.map_err(|error| anyhow!("The engine {name} has failed: {error:#}"))?, None));
            }
            Player::Own(own) => own,
        };
        let mut limits = Limits::default();
        match go {
            Go::Untimed => limits = own.move_limits.clone(),
            Go::Timed(clocks) => {
                let own_clock = clocks.of(game.position().side_to_move());
                limits.clock = own_clock.map(|it| Clock {
                    remaining: it.remaining(),
                    increment: it.increment(),
                    moves_to_go: None,
                });
            }
            Go::Infinite => {}
        }
        let options = options.to_vec();
        let job = move |engine: &mut Engine, stop: &StopHandle| {
            for (name, value) in options {
                engine.setup.set_option(name, &value)?;
            }
            think(engine, &limits, stop, report)
        };
        own.run(game, job).await
    }
}

fn think(
    engine: &mut Engine,
    limits: &Limits,
    stop: &StopHandle,
    mut report: impl FnMut(Info),
) -> Result<(Move, Option<Plan>)> {
    let (mut plan, signals) = (None, Signals::new(engine.setup.options().host(), stop.clone()));
    let last = engine.think(limits, &signals, &mut |event| match event {
        Event::Planned(intention) => plan = Some(*intention.0),
        Event::Progress(progress) => infos(&progress).for_each(&mut report),
        Event::Problem(problem) => log::warn!("{problem}"),
        Event::Warning(warning) => log::warn!("{warning}"),
        _ => {}
    });
    infos(&last).for_each(report);
    Ok((last.best_move().context("There is no legal move")?, plan))
}

fn infos(report: &Report) -> impl Iterator<Item = Info> {
    let nps = (report.nodes as f64 / report.time.as_secs_f64().max(1e-3)) as u64;
    report.lines.iter().zip(1..).map(move |(line, rank)| Info {
        rank,
        depth: report.depth.into(),
        nodes: report.nodes,
        nps,
        score: line.score,
        moves: line.pv.iter().copied().take(LONGEST_LINE).collect(),
    })
}
