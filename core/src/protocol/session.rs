//! One conversation with a client: lines in, and lines out. Searches and questions each have a
//! [`Scheduler`], so that neither keeps the next command waiting.

use std::io::{self, Read};
use std::time::Duration;

use super::command::{self, Command};
use super::go::Go;
use super::questions::Question;
use super::reply::{Output, Reply};
use super::reporter::SearchReporter;
use super::{Dialect, diagram, questions};
use crate::engine::{Adviser, Job, Mode, Options, Scheduler, Setup, divide};
use crate::host::Host;
use crate::record::text::{Encoding, Fault, MISFIT, Splitter};
use crate::rules::Game;
use crate::search::StopHandle;

/// Scripts expect a count to be complete before their next command, even `quit`, is carried out.
/// A longer one goes on in the background, where it can be stopped.
const PERFT_PATIENCE: Duration = Duration::from_secs(2);
/// `isready` and `go` let earlier questions be answered first, if that takes no longer than this.
const QUESTION_PATIENCE: Duration = Duration::from_millis(200);
/// Only a write shows that the client has gone, so a search or count that outlasts the input writes this often.
const SIGN_OF_LIFE: Duration = Duration::from_secs(2);

/// The rest of a command's line, or why it could not be read.
type Arguments<'a> = Result<&'a str, String>;

pub struct Session<S> {
    setup: Setup,
    searches: S,
    questions: S,
    output: Output,
    dialect: Dialect,
    encoding: Encoding,
    /// Why the last `position` was refused. The engine's game is then not the client's.
    refusal: Option<String>,
    /// Whether the last command was `go perft`.
    counting: bool,
}

impl<S: Scheduler> Session<S> {
    /// `write` gets whole lines, from any thread that a scheduler uses.
    pub fn new(
        host: &'static dyn Host,
        scheduler: impl Fn() -> S,
        write: impl Fn(&str) + Send + Sync + 'static,
    ) -> Session<S> {
        let (setup, output) = (Setup::new(Options::new(host)), Output::new(write));
        let (searches, questions) = (scheduler(), scheduler());
        Session {
            setup,
            searches,
            questions,
            output,
            dialect: Dialect::Uci,
            encoding: host.encoding(),
            refusal: None,
            counting: false,
        }
    }

    /// Carries out the commands in `input`, and says whether more may follow: false after `quit`.
    pub fn feed(&mut self, input: impl Read + Send) -> io::Result<bool> {
        let mut lines = Splitter::new(input, self.encoding);
        while let Some((text, fault)) = lines.next_line()? {
            let text = text.trim();
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            log::debug!("received: {text}");
            let (found, complaint) = Command::find(text);
            if let Some(cause) = complaint {
                self.reply(Reply::Error(&cause));
            }
            if let Some((command, rest)) = found {
                let fault = fault.filter(|&fault| fault == Fault::TooLong || rest.contains(MISFIT));
                self.carry_out(command, fault.map_or(Ok(rest), |fault| Err(lines.describe(fault))));
                if matches!(command, Command::Quit) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Carries out commands until `quit` or the end of the input, and waits for the results.
    pub fn serve(mut self, input: impl Read + Send) -> io::Result<()> {
        self.feed(input)?;
        self.searches.stop_endless();
        self.questions.wait(Duration::MAX);
        while !self.searches.wait(SIGN_OF_LIFE) {
            self.output.send(Reply::Text("info string still working"));
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command, arguments: Arguments<'_>) {
        if std::mem::take(&mut self.counting) && !matches!(command, Command::Stop) {
            self.searches.wait(PERFT_PATIENCE);
        }
        match command {
            Command::Hello(dialect) => {
                self.dialect = dialect;
                self.reply(Reply::Hello(dialect));
            }
            Command::IsReady => {
                self.questions.wait(QUESTION_PATIENCE);
                self.attempt(|session| session.searches.prepare(&session.setup).map_err(|error| error.to_string()));
                self.output.send(Reply::Ready);
            }
            Command::SetOption => self.attempt(|session| session.set_option(arguments?)),
            Command::NewGame => self.setup.new_game(),
            Command::Position => self.attempt(|session| session.set_position(arguments)),
            Command::Go => self.go(arguments),
            Command::Stop | Command::Quit => {
                self.searches.stop();
                self.searches.wait(Duration::MAX);
            }
            Command::PonderHit => self.searches.ponderhit(),
            Command::Draw => self.attempt(Self::draw),
            Command::Help => self.reply(Reply::Text(&command::help())),
            Command::Ignored => {}
            Command::Ask(question) => self.ask(question, arguments),
        }
    }

    /// Sends a reply in its turn, after the answers that are still owed.
    fn reply(&mut self, reply: Reply<'_>) {
        if self.questions.wait(Duration::ZERO) {
            return self.output.send(reply);
        }
        let (output, text) = (self.output.clone(), reply.to_string());
        self.questions.submit(Job::new(Mode::Play, |_, _| Box::new(move || output.send(Reply::Text(&text)))));
    }

    fn ask(&mut self, question: &'static Question, arguments: Arguments<'_>) {
        let (setup, output, text) =
            (self.setup.clone(), self.output.clone(), self.check_position().and(arguments).map(str::to_owned));
        self.questions.submit(Job::new(Mode::Play, move |_, _| {
            let answer = text.and_then(|text| question.ask(&mut Adviser::new(&setup, &StopHandle::default()), &text));
            Box::new(move || output.send(Reply::Answer(question.answer_word(), &answer)))
        }));
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<(), String>) {
        if let Err(cause) = action(self) {
            self.reply(Reply::Error(&cause));
        }
    }

    fn check_position(&self) -> Result<(), String> {
        self.refusal.as_ref().map_or(Ok(()), |cause| Err(format!("the last position was refused: {cause}")))
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let (name, value) = command::name_and_value(text)?;
        let variant = self.setup.variant();
        for warning in self.setup.set_option(&name, value).map_err(|error| error.to_string())? {
            self.reply(Reply::Warning(&warning));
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
        self.reply(Reply::Text(&format!("{board}\nFen: {position}\nVariant: {variant}\n{status_text}")));
        Ok(())
    }

    fn go(&mut self, text: Arguments<'_>) {
        self.questions.wait(QUESTION_PATIENCE);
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
                        self.searches
                            .submit(Job::search(self.setup.clone(), limits, mode, move |event| reporter.report(event)));
                    }
                    // Even a refused search ends in its turn, and when its mode allows.
                    None => self.searches.submit(Job::new(mode, |_, _| Box::new(move || output.send(Reply::NoMove)))),
                }
            }
        }
    }

    fn count_paths(&mut self, depth: u32) {
        let (position, output) = (*self.setup.position(), self.output.clone());
        self.searches.submit(Job::new(Mode::Play, move |_, signals| {
            let mut on_move = |mv, count| output.send(Reply::Paths(&position, mv, count));
            let total = divide(&position, depth, &|| signals.is_stopped(), &mut on_move);
            let total = total.map(|total| total.to_string()).ok_or_else(|| "the count was stopped".into());
            Box::new(move || output.send(Reply::Answer("nodes", &total)))
        }));
        self.counting = true;
    }
}
