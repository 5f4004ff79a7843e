//! An engine in a child process, spoken to in UCI or UGI, for matches and for the board.

mod command;
mod info;
mod listener;
mod options;
mod process;
mod request;
mod spec;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
pub(crate) use command::split_words;
use dualchess_core::record::pgn::Note;
use dualchess_core::rules::{Game, Move, Position, Variant};
pub(crate) use info::Info;
pub(crate) use listener::Detail;
pub(crate) use options::Options;
pub(crate) use spec::{Budget, Protocol, Spec};

use self::listener::Message;
use self::process::{NoMessage, Process};
use self::request::PositionCommand;
use super::played::{Fault, FaultKind};
use dualchess_core::clock::Clocks;

/// How far an engine may overrun `movetime`, which engines treat as a guide.
const MOVETIME_MARGIN: Duration = Duration::from_millis(500);

/// How long to wait before an engine counts as hung.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Timeouts {
    /// For the greeting, for `readyok`, and for the move after `stop`.
    pub(crate) ready: Duration,
    /// For a move that is limited by nodes or depth alone.
    pub(crate) search: Duration,
    /// For a move whose time has run out.
    pub(crate) overtime: Duration,
    /// If set, an engine that has not said `readyok` by then is taken not to know the command, and
    /// is no longer waited for.
    pub(crate) optional_readyok: Option<Duration>,
}

/// After a fault, a client is of no more use.
pub(crate) struct Client<'a> {
    process: Process,
    protocol: Protocol,
    timeouts: Timeouts,
    movetime_margin: Duration,
    /// Once it is raised, every wait soon ends with a fault that is not the engine's.
    abort: &'a AtomicBool,
    /// The name that the engine gave itself.
    name: Option<String>,
    options: Options,
    variant: Variant,
    position: PositionCommand,
    /// The first error that the engine has reported since the last request.
    error: Option<String>,
    ignores_isready: bool,
}

impl<'a> Client<'a> {
    /// Starts the process. [`Client::greet`] comes next.
    pub(crate) fn spawn(spec: &Spec, detail: Detail, timeouts: Timeouts, abort: &'a AtomicBool) -> Result<Client<'a>> {
        Ok(Client {
            process: Process::spawn(spec.command()?, detail)?,
            protocol: spec.protocol,
            timeouts,
            movetime_margin: spec.time_margin.unwrap_or(MOVETIME_MARGIN),
            abort,
            name: None,
            options: Options::default(),
            variant: Variant::default(),
            position: PositionCommand::new(&Position::start(Variant::default())),
            error: None,
            ignores_isready: false,
        })
    }

    /// Returns the protocol of the answer, which for a slow engine may be that of an earlier greeting.
    pub(crate) fn greet(&mut self, protocol: Protocol, timeout: Duration) -> Result<Protocol> {
        let deadline = self.send(format!("{}\n", protocol.word())) + timeout;
        loop {
            match self.receive(Some(deadline), || false).map_err(blame)?.map(|(message, _)| message) {
                None => return Err(blame(hang(&format!("{}ok", protocol.word()), timeout))),
                Some(Message::Name(name)) => self.name = Some(name).filter(|name| !name.is_empty()),
                Some(Message::Option(declaration)) => self.options.declare(declaration),
                Some(Message::Greeted(answered)) => return Ok(answered),
                Some(_) => {}
            }
        }
    }

    pub(crate) fn own_name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// Sends `setoption` commands, and waits until the engine is ready. Fails if it reports an error.
    pub(crate) fn configure(&mut self, commands: String) -> Result<()> {
        self.synchronize(commands).map_err(blame)?;
        self.error.take().map_or(Ok(()), |error| bail!("it says: {error}"))
    }

    pub(crate) fn set_variant(&mut self, variant: Variant) -> Result<()> {
        if variant != self.variant {
            self.configure(self.options.variant_command(variant)?)?;
            self.variant = variant;
        }
        Ok(())
    }

    pub(crate) fn new_game(&mut self) -> Result<(), Fault> {
        self.synchronize(format!("{}newgame\n", self.protocol.word()))
    }

    /// Has the engine search the last position of a game, within the budget's fixed limits and its
    /// clock; with neither, without end. Once `is_cancelled`, it is told to stop.
    pub(crate) fn search(
        &mut self,
        game: &Game,
        budget: &Budget,
        clocks: &Clocks,
        is_cancelled: impl Fn() -> bool,
        mut on_info: impl FnMut(Info),
    ) -> Result<(Move, Note), Fault> {
        let side = game.position().side_to_move();
        let on_the_clock = clocks.of(side).map(|clock| clock.allowance());
        let allowance = on_the_clock.into_iter().chain(budget.movetime.map(|time| time + self.movetime_margin)).min();
        let allowance = allowance.map(|time| time + self.timeouts.overtime);
        let timeout = allowance.or(budget.fixed_limits().next().map(|_| self.timeouts.search));
        let request = format!("{}\n{}\n", self.position.update(game), request::go(self.protocol, budget, side, clocks));
        let asked = self.send(request);

        let mut answer = self.best_move(timeout.map(|timeout| asked + timeout), &is_cancelled, &mut on_info)?;
        if answer.is_none() && is_cancelled() {
            let deadline = self.send("stop\n".into()) + self.timeouts.ready;
            answer = self.best_move(Some(deadline), || false, drop)?;
        }
        let Some((text, note, arrived)) = answer else {
            return Err(match allowance {
                Some(time) => FaultKind::Time.because(format_args!("no move after {} ms", time.as_millis())),
                None => hang("move", timeout.unwrap_or(self.timeouts.ready)),
            });
        };
        let mv = game.position().parse_move(&text).map_err(|error| {
            let said = self.error.take().map(|said| format!("; it said: {said}")).unwrap_or_default();
            FaultKind::IllegalMove.because(format_args!("'{}': {}{said}", shortened(&text), error.reason()))
        })?;
        Ok((mv, Note::new(note.score, note.depth, Some(arrived.saturating_duration_since(asked)))))
    }

    /// Lets the engine exit by itself; a client that is merely dropped kills it.
    pub(crate) fn quit(self) {
        self.process.quit();
    }

    fn best_move(
        &mut self,
        deadline: Option<Instant>,
        is_cancelled: impl Fn() -> bool,
        mut on_info: impl FnMut(Info),
    ) -> Result<Option<(String, Note, Instant)>, Fault> {
        while let Some((message, arrived)) = self.receive(deadline, &is_cancelled)? {
            match message {
                Message::BestMove(text, note) => return Ok(Some((text, note, arrived))),
                Message::Info(info) => on_info(info),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Sends commands, and waits until the engine has carried them out.
    fn synchronize(&mut self, commands: String) -> Result<(), Fault> {
        let deadline =
            self.send(commands + "isready\n") + self.timeouts.optional_readyok.unwrap_or(self.timeouts.ready);
        while !self.ignores_isready
            && let Some((message, _)) = self.receive(Some(deadline), || false)?
        {
            if message == Message::Ready {
                return Ok(());
            }
        }
        self.ignores_isready = self.timeouts.optional_readyok.is_some();
        if self.ignores_isready { Ok(()) } else { Err(hang("readyok", self.timeouts.ready)) }
    }

    /// Sends lines, and says when.
    fn send(&mut self, lines: String) -> Instant {
        self.error = None;
        let sent = Instant::now();
        self.process.send(lines);
        sent
    }

    /// `None` once the deadline has passed, or the wait is cancelled.
    fn receive(
        &mut self,
        deadline: Option<Instant>,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Option<(Message, Instant)>, Fault> {
        loop {
            match self.process.receive(deadline, || self.abort.load(Ordering::Relaxed) || is_cancelled()) {
                Ok((Message::Error(text), _)) => drop(self.error.get_or_insert(shortened(&text))),
                Ok((Message::Flood(limit), _)) => return Err(FaultKind::Flood.because(limit)),
                Ok(message) => return Ok(Some(message)),
                Err(NoMessage::Timeout) => return Ok(None),
                Err(NoMessage::Closed) => return Err(FaultKind::Crash.because(self.process.exit_report())),
            }
        }
    }
}

/// A fault as an error about the engine.
pub(crate) fn blame(fault: Fault) -> anyhow::Error {
    match fault.kind {
        FaultKind::IllegalMove => anyhow!("illegal move {}", fault.detail),
        _ => anyhow!("it {fault}"),
    }
}

fn hang(awaited: &str, waited: Duration) -> Fault {
    FaultKind::Hang.because(format_args!("no {awaited} after {} s", waited.as_secs_f32()))
}

/// An engine's words, cut to fit in a message.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 300;
    text.chars().take(LONGEST).filter(|c| !c.is_control()).collect()
}
