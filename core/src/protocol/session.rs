//! One conversation with a client: lines in, and lines out. Searches are handed to a [`Scheduler`].

use std::io::{self, BufRead};
use std::time::Duration;

use super::command::{self, Command};
use super::go::Go;
use super::line::{Line, read_line, split_word};
use super::reply::{Output, Reply};
use super::reporter::SearchReporter;
use super::{Dialect, diagram, questions};
use crate::engine::{Adviser, Job, Mode, Options, Scheduler, Setup, divide};
use crate::host::Host;
use crate::record::text::LINE_LIMIT;
use crate::rules::Game;
use crate::search::StopHandle;

/// Scripts expect a count to be complete before their next command, even `quit`, is carried out.
/// A longer one goes on in the background, where it can be stopped.
const PERFT_PATIENCE: Duration = Duration::from_secs(2);

/// The rest of a command's line, or why it could not be read.
type Arguments<'a> = Result<&'a str, String>;

pub struct Session<S> {
    setup: Setup,
    scheduler: S,
    output: Output,
    dialect: Dialect,
    /// Why the last `position` was refused. The engine's game is then not the client's.
    refusal: Option<String>,
    /// Whether the last command was `go perft`.
    counting: bool,
}

impl<S: Scheduler> Session<S> {
    /// `write` gets whole lines, from any thread that the scheduler uses.
    pub fn new(host: &'static dyn Host, scheduler: S, write: impl Fn(&str) + Send + Sync + 'static) -> Session<S> {
        let (setup, output) = (Setup::new(Options::new(host)), Output::new(write));
        Session { setup, scheduler, output, dialect: Dialect::Uci, refusal: None, counting: false }
    }

    /// Carries out the commands in `input`, and says whether more may follow: false after `quit`.
    pub fn feed(&mut self, mut input: impl BufRead) -> io::Result<bool> {
        while let Some(Line { text, cut }) = read_line(&mut input)? {
            let (word, rest) = split_word(&text);
            if word.is_empty() || word.starts_with('#') {
                continue;
            }
            log::debug!("received: {}", text.trim());
            let too_long = || format!("the line is longer than the limit of {} MiB", LINE_LIMIT >> 20);
            match Command::named(word) {
                Ok(command) => {
                    self.carry_out(command, if cut { Err(too_long()) } else { Ok(rest) });
                    if matches!(command, Command::Quit) {
                        return Ok(false);
                    }
                }
                Err(cause) => self.output.send(Reply::Error(&cause)),
            }
        }
        Ok(true)
    }

    /// Carries out commands until `quit` or the end of the input, and waits for the results.
    pub fn serve(mut self, input: impl BufRead) -> io::Result<()> {
        self.feed(input)?;
        self.scheduler.finish();
        Ok(())
    }

    fn carry_out(&mut self, command: Command, arguments: Arguments<'_>) {
        if std::mem::take(&mut self.counting) && !matches!(command, Command::Stop) {
            self.scheduler.wait(PERFT_PATIENCE);
        }
        match command {
            Command::Hello(dialect) => {
                self.dialect = dialect;
                self.output.send(Reply::Hello(dialect));
            }
            Command::IsReady => {
                self.attempt(|session| session.scheduler.prepare(&session.setup).map_err(|error| error.to_string()));
                self.output.send(Reply::Ready);
            }
            Command::SetOption => self.attempt(|session| session.set_option(arguments?)),
            Command::NewGame => self.setup.new_game(),
            Command::Position => self.attempt(|session| session.set_position(arguments)),
            Command::Go => self.go(arguments),
            Command::Stop | Command::Quit => {
                self.scheduler.stop();
                self.scheduler.finish();
            }
            Command::PonderHit => self.scheduler.ponderhit(),
            Command::Draw => self.attempt(Self::draw),
            Command::Help => self.output.send(Reply::Text(&command::help())),
            Command::Ignored => {}
            Command::Ask(question) => {
                let adviser = &mut Adviser::new(&self.setup, None, &StopHandle::default());
                let answer = self.check_position().and(arguments).and_then(|text| question.ask(adviser, text));
                self.output.send(Reply::Answer(question.answer_word(), &answer));
            }
        }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<(), String>) {
        if let Err(cause) = action(self) {
            self.output.send(Reply::Error(&cause));
        }
    }

    fn check_position(&self) -> Result<(), String> {
        self.refusal.as_ref().map_or(Ok(()), |cause| Err(format!("the last position was refused: {cause}")))
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let (name, value) = command::name_and_value(text)?;
        let variant = self.setup.variant();
        for warning in self.setup.set_option(&name, value).map_err(|error| error.to_string())? {
            self.output.send(Reply::Warning(&warning));
        }
        if self.setup.variant() != variant {
            self.refusal = None;
        }
        Ok(())
    }

    fn set_position(&mut self, text: Arguments<'_>) -> Result<(), String> {
        let game = text.and_then(|text| Game::parse(text, self.setup.variant()).map_err(|error| error.to_string()));
        self.refusal = game.as_ref().err().cloned();
        game.map(|game| self.setup.set_game(game))
    }

    fn draw(&mut self) -> Result<(), String> {
        self.check_position()?;
        let (game, position) = (self.setup.game(), self.setup.position());
        let (board, variant, status_text) = (diagram(position), position.variant(), questions::status_text(game));
        self.output.send(Reply::Text(&format!("{board}\nFen: {position}\nVariant: {variant}\n{status_text}")));
        Ok(())
    }

    fn go(&mut self, text: Arguments<'_>) {
        let go = Go::parse(text.as_deref().unwrap_or_default(), self.setup.position());
        let refusal = self.check_position().and(text).err();
        let fault = refusal.clone().or_else(|| go.faults.first().cloned());
        match (go.perft, fault) {
            (Some(depth), None) => self.count_paths(depth),
            (Some(_), Some(cause)) => self.output.send(Reply::Answer("nodes", &Err(cause))),
            (None, fault) => {
                if let Some(cause) = fault {
                    self.output.send(Reply::Error(&cause));
                }
                let (mode, output) = (go.mode, self.output.clone());
                match go.into_limits().filter(|_| refusal.is_none()) {
                    Some(limits) => {
                        let mut reporter = SearchReporter::new(&self.setup, output, self.dialect);
                        self.scheduler
                            .submit(Job::search(self.setup.clone(), limits, mode, move |event| reporter.report(event)));
                    }
                    // Even a refused search ends in its turn, and when its mode allows.
                    None => self.scheduler.submit(Job::new(mode, |_, _| Box::new(move || output.send(Reply::NoMove)))),
                }
            }
        }
    }

    fn count_paths(&mut self, depth: u32) {
        let (position, output) = (*self.setup.position(), self.output.clone());
        self.scheduler.submit(Job::new(Mode::Play, move |_, signals| {
            let mut on_move = |mv, count| output.send(Reply::Paths(&position, mv, count));
            let total = divide(&position, depth, &|| signals.is_stopped(), &mut on_move);
            let total = total.map(|total| total.to_string()).ok_or_else(|| "the count was stopped".into());
            Box::new(move || output.send(Reply::Answer("nodes", &total)))
        }));
        self.counting = true;
    }
}
