//! One conversation with a client. The thread that reads commands never searches, so it is always
//! ready for the next.

use std::io::{self, BufRead};
use std::time::Duration;

use super::command::{self, Command};
use super::go::Go;
use super::input::{self, Line, split_word};
use super::narrator::Narrator;
use super::reply::{Output, Reply};
use super::{Dialect, diagram, questions};
use crate::engine::Engine;
use crate::record::text::LINE_LIMIT;
use crate::rules::Game;

/// Scripts expect a count to be complete before their next command, even `quit`, is carried out.
/// A longer one goes on in the background, where it can be stopped.
const PERFT_PATIENCE: Duration = Duration::from_secs(2);

/// Carries out commands until `quit` or the end of the input. `write` gets whole lines, from
/// several threads.
pub(crate) fn serve(mut input: impl BufRead, write: impl Fn(&str) + Send + Sync + 'static) -> io::Result<()> {
    let output = Output::new(write);
    let mut session = Session { engine: Engine::new(), output, dialect: Dialect::Uci, refusal: None, counting: false };
    while let Some(Line { text, cut }) = input::read_line(&mut input)? {
        let (word, rest) = split_word(&text);
        if word.is_empty() || word.starts_with('#') {
            continue;
        }
        log::debug!("received: {}", text.trim());
        let too_long = || format!("the line is longer than the limit of {} MiB", LINE_LIMIT >> 20);
        match Command::named(word) {
            Ok(command) => {
                session.carry_out(command, if cut { Err(too_long()) } else { Ok(rest) });
                if matches!(command, Command::Quit) {
                    break;
                }
            }
            Err(cause) => session.output.send(Reply::Error(&cause)),
        }
    }
    session.engine.wait();
    Ok(())
}

/// The rest of a command's line, or why it could not be read.
type Arguments<'a> = Result<&'a str, String>;

struct Session {
    engine: Engine,
    output: Output,
    dialect: Dialect,
    /// Why the last `position` was refused. The engine's game is then not the client's.
    refusal: Option<String>,
    /// Whether the last command was `go perft`.
    counting: bool,
}

impl Session {
    fn carry_out(&mut self, command: Command, arguments: Arguments<'_>) {
        if std::mem::take(&mut self.counting) && !matches!(command, Command::Stop) {
            self.engine.wait_at_most(PERFT_PATIENCE);
        }
        match command {
            Command::Hello(dialect) => {
                self.dialect = dialect;
                self.output.send(Reply::Hello(dialect));
            }
            Command::IsReady => {
                self.attempt(|session| session.engine.prepare().map_err(|error| error.to_string()));
                self.output.send(Reply::Ready);
            }
            Command::SetOption => self.attempt(|session| session.set_option(arguments?)),
            Command::NewGame => self.engine.new_game(),
            Command::Position => self.attempt(|session| session.set_position(arguments)),
            Command::Go => self.go(arguments),
            Command::Stop | Command::Quit => {
                self.engine.stop();
                self.engine.wait();
            }
            Command::PonderHit => self.engine.ponderhit(),
            Command::Draw => self.attempt(Session::draw),
            Command::Help => self.output.send(Reply::Text(&command::help())),
            Command::Ignored => {}
            Command::Ask(question) => {
                let answer = self.check_position().and(arguments).and_then(|text| question.ask(&self.engine, text));
                self.output.send(Reply::Answer(question.answer_word(), &answer));
            }
        }
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Session) -> Result<(), String>) {
        if let Err(cause) = action(self) {
            self.output.send(Reply::Error(&cause));
        }
    }

    fn check_position(&self) -> Result<(), String> {
        self.refusal.as_ref().map_or(Ok(()), |cause| Err(format!("the last position was refused: {cause}")))
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let (name, value) = command::name_and_value(text)?;
        let variant = self.engine.variant();
        for warning in self.engine.set_option(&name, value).map_err(|error| error.to_string())? {
            self.output.send(Reply::Warning(&warning));
        }
        if self.engine.variant() != variant {
            self.refusal = None;
        }
        Ok(())
    }

    fn set_position(&mut self, text: Arguments<'_>) -> Result<(), String> {
        let game = text.and_then(|text| Game::parse(text, self.engine.variant()).map_err(|error| error.to_string()));
        self.refusal = game.as_ref().err().cloned();
        game.map(|game| self.engine.set_game(game))
    }

    fn draw(&mut self) -> Result<(), String> {
        self.check_position()?;
        let (game, position) = (self.engine.game(), self.engine.game().position());
        let (board, variant, standing) = (diagram(position), position.variant(), questions::standing(game));
        self.output.send(Reply::Text(&format!("{board}\nFen: {position}\nVariant: {variant}\n{standing}")));
        Ok(())
    }

    fn go(&mut self, text: Arguments<'_>) {
        let go = Go::parse(text.as_deref().unwrap_or_default(), self.engine.game().position());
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
                        let mut narrator = Narrator::new(&self.engine, output, self.dialect);
                        self.engine.start(limits, mode, move |event| narrator.tell(event));
                    }
                    None => self.engine.decline(mode, move || output.send(Reply::NoMove)),
                }
            }
        }
    }

    fn count_paths(&mut self, depth: u32) {
        let (position, for_moves, for_total) =
            (*self.engine.game().position(), self.output.clone(), self.output.clone());
        self.engine.start_perft(
            depth,
            move |mv, count| for_moves.send(Reply::Paths(&position, mv, count)),
            move |total| {
                let total = total.map(|total| total.to_string()).ok_or_else(|| "the count was stopped".into());
                for_total.send(Reply::Answer("nodes", &total));
            },
        );
        self.counting = true;
    }
}
