//! An engine in a child process, spoken to in UCI or UGI.

mod listener;
mod process;
pub(crate) mod request;
mod spec;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use dualchess_core::record::pgn::Note;
use dualchess_core::rules::{Game, Move, Variant};
pub(crate) use spec::{Budget, Protocol, Spec};

use self::listener::Message;
use self::process::{Process, Silence};
use self::request::{Options, PositionCommand};
use super::clock::{Clock, TimeControl};
use super::played::{Fault, FaultKind};
use super::referee::Player;

/// How far an engine may overrun a fixed time a move, which is a wish more than a clock.
const MOVETIME_MARGIN: Duration = Duration::from_millis(500);

/// How long to wait before an engine counts as hung.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// For the greeting and for `readyok`.
    pub(crate) ready: Duration,
    /// For a move that is limited by nodes or depth alone.
    pub(crate) search: Duration,
}

pub(super) struct Client<'a> {
    spec: &'a Spec,
    patience: Patience,
    /// Once it is raised, every wait soon ends with a fault, which means nothing.
    stop: &'a AtomicBool,
    process: Process,
    /// The name that the engine gave itself.
    name: Option<String>,
    options: Options,
    variant: Variant,
    position: PositionCommand,
    /// The first error that the engine has reported since the last request.
    complaint: Option<String>,
}

impl<'a> Client<'a> {
    /// Starts the engine, sets its options, and waits until it is ready.
    pub(super) fn start(spec: &'a Spec, patience: Patience, stop: &'a AtomicBool) -> Result<Client<'a>> {
        let start = || {
            let mut client = Client {
                process: Process::spawn(spec.command()?)?,
                spec,
                patience,
                stop,
                name: None,
                options: Options::default(),
                variant: Variant::default(),
                position: PositionCommand::default(),
                complaint: None,
            };
            client.greet().map_err(|fault| anyhow!("it {fault}"))?;
            let settings = spec.options.iter().map(|(name, value)| client.options.command(name, value));
            client.configure(settings.collect::<Result<_>>()?)?;
            anyhow::Ok(client)
        };
        start().with_context(|| format!("cannot start engine {}", spec.label()))
    }

    pub(super) fn own_name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub(super) fn set_variant(&mut self, variant: Variant) -> Result<()> {
        if variant != self.variant {
            let set = self.options.variant_command(variant).and_then(|command| self.configure(command));
            set.with_context(|| format!("engine {} cannot play the variant {variant}", self.spec.label()))?;
            self.variant = variant;
        }
        Ok(())
    }

    /// Lets the engine leave by itself; a client that is merely dropped kills it.
    pub(super) fn quit(self) {
        self.process.dismiss();
    }

    fn greet(&mut self) -> Result<(), Fault> {
        let word = self.spec.protocol.word();
        let deadline = self.ask(format!("{word}\n")) + self.patience.ready;
        loop {
            match self.receive(deadline)? {
                None => return Err(hang(&format!("{word}ok"), self.patience.ready)),
                Some(Message::Name(name)) => self.name = Some(name).filter(|name| !name.is_empty()),
                Some(Message::Option(name)) => self.options.declare(name),
                Some(Message::Greeted) => return Ok(()),
                Some(_) => {}
            }
        }
    }

    fn configure(&mut self, commands: String) -> Result<()> {
        self.synchronize(commands).map_err(|fault| anyhow!("it {fault}"))?;
        self.complaint.take().map_or(Ok(()), |complaint| bail!("it says: {complaint}"))
    }

    /// Sends commands, and waits until the engine has carried them out.
    fn synchronize(&mut self, commands: String) -> Result<(), Fault> {
        let deadline = self.ask(commands + "isready\n") + self.patience.ready;
        while self.receive(deadline)?.ok_or_else(|| hang("readyok", self.patience.ready))? != Message::Ready {}
        Ok(())
    }

    /// Sends lines, and says when.
    fn ask(&mut self, lines: String) -> Instant {
        self.complaint = None;
        let asked = Instant::now();
        self.process.send(lines);
        asked
    }

    /// `None` once the deadline has passed.
    fn receive(&mut self, deadline: Instant) -> Result<Option<Message>, Fault> {
        loop {
            match self.process.receive(deadline, self.stop) {
                Ok(Message::Complaint(text)) => drop(self.complaint.get_or_insert(shortened(&text))),
                Ok(Message::Flood(limit)) => return Err(FaultKind::Flood.because(limit)),
                Ok(message) => return Ok(Some(message)),
                Err(Silence::Late) => return Ok(None),
                Err(Silence::Closed) => return Err(FaultKind::Crash.because(self.process.obituary())),
            }
        }
    }
}

impl Player for Client<'_> {
    fn time_control(&self) -> Option<TimeControl> {
        self.spec.budget.control
    }

    fn new_game(&mut self, opening: &Game) -> Result<(), Fault> {
        self.position = PositionCommand::new(opening.start());
        self.synchronize(format!("{}newgame\n", self.spec.protocol.word()))
    }

    fn choose(&mut self, game: &Game, clocks: &[Option<Clock>; 2]) -> Result<(Move, Note), Fault> {
        let side = game.position().side_to_move();
        let on_the_clock = clocks[side.index()].map(|clock| clock.allowance());
        let allowance =
            on_the_clock.into_iter().chain(self.spec.budget.movetime.map(|time| time + MOVETIME_MARGIN)).min();
        let request = format!("{}\n{}\n", self.position.update(game), request::go(self.spec, side, clocks));
        let asked = self.ask(request);
        let deadline = asked + allowance.unwrap_or(self.patience.search);
        while let Some(message) = self.receive(deadline)? {
            let Message::BestMove(text, note, arrived) = message else { continue };
            let mv = game.position().parse_move(&text).map_err(|error| {
                let complaint = self.complaint.take().map(|complaint| format!("; it said: {complaint}"));
                let cause = format!("'{}': {}{}", shortened(&text), error.reason(), complaint.unwrap_or_default());
                FaultKind::IllegalMove.because(cause)
            })?;
            return Ok((mv, Note::new(note.score, note.depth, Some(arrived.saturating_duration_since(asked)))));
        }
        Err(match allowance {
            Some(time) => FaultKind::Time.because(format_args!("no move after {} ms", time.as_millis())),
            None => hang("move", self.patience.search),
        })
    }
}

fn hang(awaited: &str, waited: Duration) -> Fault {
    FaultKind::Hang.because(format_args!("no {awaited} after {} s", waited.as_secs_f32()))
}

/// An engine's words, cut to fit in a message.
pub(super) fn shortened(text: &str) -> String {
    const LONGEST: usize = 300;
    text.chars().take(LONGEST).filter(|c| !c.is_control()).collect()
}
