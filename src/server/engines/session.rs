//! What the board says to an engine, in the order that UCI asks for.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use dualchess_board::engines::{Go, Info, LONGEST_LINE};
use dualchess_core::rules::{Game, Move, Position, excerpt};
use rustc_hash::FxHashMap;

use crate::arena::client::{self, Budget, Client, Detail, Options, Protocol, Spec, Timeouts, blame};
use dualchess_core::clock::Clocks;

const TIMEOUTS: Timeouts = Timeouts {
    ready: Duration::from_secs(20),
    search: Duration::from_secs(600),
    overtime: Duration::from_secs(20),
    optional_readyok: Some(Duration::from_secs(5)),
};
/// An engine that has not greeted in UCI by now may know only UGI.
const UCI_TIMEOUT: Duration = Duration::from_secs(3);

/// Starts an engine to learn its protocol and its name.
pub(super) fn probe(spec: &Spec) -> Result<(Protocol, Option<String>)> {
    let abort = AtomicBool::new(false);
    let mut client = Client::spawn(spec, Detail::Moves, TIMEOUTS, &abort)?;
    let protocol = client.greet(Protocol::Uci, UCI_TIMEOUT).or_else(|_| client.greet(Protocol::Ugi, TIMEOUTS.ready));
    Ok((protocol.context("it does not greet in UCI or UGI")?, client.own_name().map(excerpt)))
}

/// `None` unless the engine gives an exact score and a legal move.
fn shown(info: &client::Info, position: &Position) -> Option<Info> {
    let score = info.exact_score()?;
    let moves: Vec<_> = info.moves(position).take(LONGEST_LINE).collect();
    let [depth, nodes, nps] = [info.depth.map(u64::from), info.nodes, info.nps].map(Option::unwrap_or_default);
    (!moves.is_empty()).then_some(Info { rank: info.multipv, depth, nodes, nps, score, moves })
}

pub(super) struct Session<'a> {
    spec: &'a Spec,
    abort: &'a AtomicBool,
    /// `None` until it is needed, and again after a failure.
    running: Option<Running<'a>>,
}

struct Running<'a> {
    client: Client<'a>,
    /// The value that each option was last given.
    settings: FxHashMap<String, String>,
    /// The start and the first move of the last game.
    game: Option<(Position, Option<Move>)>,
}

impl<'a> Session<'a> {
    pub(super) fn new(spec: &'a Spec, abort: &'a AtomicBool) -> Session<'a> {
        Session { spec, abort, running: None }
    }

    pub(super) fn search(
        &mut self,
        game: &Game,
        options: &[(String, String)],
        go: Go,
        is_cancelled: impl Fn() -> bool,
        mut report: impl FnMut(Info),
    ) -> Result<Move> {
        let mut running = self.prepare(game, options)?;
        let (budget, clocks) = match go {
            Go::Untimed => (self.spec.budget, Clocks::default()),
            Go::Timed(clocks) => (Budget::default(), clocks),
            Go::Infinite => (Budget::default(), Clocks::default()),
        };
        let on_info = |info| shown(&info, game.position()).into_iter().for_each(&mut report);
        let (mv, _) = running.client.search(game, &budget, &clocks, is_cancelled, on_info).map_err(blame)?;
        self.running = Some(running);
        Ok(mv)
    }

    /// Takes the engine, made ready for this game. The caller puts it back unless it fails.
    fn prepare(&mut self, game: &Game, options: &[(String, String)]) -> Result<Running<'a>> {
        let mut running = self.running.take().map_or_else(|| self.start(), Ok)?;
        let is_overridden = |name: &str| options.iter().any(|(other, _)| other.eq_ignore_ascii_case(name));
        running.set_options(self.spec.options.iter().filter(|(name, _)| !is_overridden(name)).chain(options))?;
        let variant = *game.start().variant();
        running.client.set_variant(variant).with_context(|| format!("it cannot play the variant {variant}"))?;
        running.enter(game)?;
        Ok(running)
    }

    fn start(&self) -> Result<Running<'a>> {
        let mut client = Client::spawn(self.spec, Detail::Lines, TIMEOUTS, self.abort)?;
        client.greet(self.spec.protocol, TIMEOUTS.ready)?;
        Ok(Running { client, settings: FxHashMap::default(), game: None })
    }
}

impl Running<'_> {
    /// Sends those that the engine declares, and that have changed. The same options go to every
    /// engine, so a number is brought within this one's range, and another value that it does not
    /// allow is left out.
    fn set_options<'o>(&mut self, options: impl Iterator<Item = &'o (String, String)>) -> Result<()> {
        let mut commands = String::new();
        for (name, value) in options.filter(|(name, _)| !Options::is_variant(name)) {
            let Some(declared) = self.client.options().find(name) else { continue };
            if self.settings.insert(name.to_lowercase(), value.clone()).as_ref() == Some(value) {
                continue;
            }
            commands += &declared.command(value).unwrap_or_else(|refusal| {
                let nearest =
                    value.parse().ok().and_then(|number| declared.command(&declared.clamp(number).to_string()).ok());
                let remedy = if nearest.is_some() { "it gets the nearest" } else { "it keeps its own" };
                log::warn!("{}: {refusal}, so {remedy}", self.client.own_name().unwrap_or("an engine"));
                nearest.unwrap_or_default()
            });
        }
        if commands.is_empty() { Ok(()) } else { self.client.configure(commands) }
    }

    /// Announces a new game if its start or its first move is another. So an analyst who steps
    /// through a game and its variations keeps the engine's table.
    fn enter(&mut self, game: &Game) -> Result<()> {
        let (start, first) = (*game.start(), game.moves().first().copied());
        let same = self.game.filter(|&(known, old)| known == start && old.zip(first).is_none_or(|(a, b)| a == b));
        self.game = Some((start, first.or(same.and_then(|(_, old)| old))));
        if same.is_none() { self.client.new_game().map_err(blame) } else { Ok(()) }
    }
}
