//! Talks to the built program as a GUI would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Only a hang takes this long, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

pub fn exit_status(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    panic!("the program does not end");
}

/// All that the engine says to this input, which then ends.
pub fn converse(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start();
    client.write(input.as_ref());
    client.finish()
}

/// The word after `key` in a line.
pub fn value<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != key).nth(1).unwrap_or_else(|| panic!("no {key} in '{line}'"))
}

pub fn starting_with<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Client {
    pub fn start() -> Client {
        let mut child = program().spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Client { input: child.stdin.take(), child, lines }
    }

    pub fn at(position: &str) -> Client {
        let mut client = Client::start();
        client.send(&format!("position fen {position}"));
        client
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    /// The next line, or `None` once the program has closed its output.
    pub fn line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
            received => received.ok(),
        }
    }

    /// Every line up to and with the first that begins so.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            let line = self.line().unwrap_or_else(|| panic!("the engine ended without '{start}' after {lines:?}"));
            lines.push(line);
        }
        lines
    }

    /// The rest of the answer to a question.
    pub fn ask(&mut self, question: &str) -> String {
        let word = question.split(' ').next().unwrap().replace("query", "response");
        self.send(question);
        self.until(&word).pop().unwrap()[word.len()..].trim().to_owned()
    }

    pub fn json(&mut self, question: &str) -> serde_json::Value {
        let answer = self.ask(question);
        serde_json::from_str(&answer).unwrap_or_else(|_| panic!("{question}: {answer}"))
    }

    /// All that is said before `readyok`.
    pub fn synchronise(&mut self) -> Vec<String> {
        self.send("isready");
        let mut lines = self.until("readyok");
        lines.pop();
        lines
    }

    pub fn go(&mut self, arguments: &str) -> Search {
        self.send(&format!("go {arguments}"));
        self.result()
    }

    pub fn result(&mut self) -> Search {
        let lines = self.until("bestmove");
        Search { best: value(lines.last().unwrap(), "bestmove").to_owned(), lines }
    }

    pub fn is_legal(&mut self, mv: &str) -> bool {
        self.json(&format!("describe {mv}"))["legal"] == true
    }

    /// Ends the input, and returns all that is still said before a successful exit.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.last_words()
    }

    pub fn last_words(&mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.line()).collect();
        assert!(exit_status(&mut self.child).success());
        lines
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Search {
    pub best: String,
    pub lines: Vec<String>,
}

impl Search {
    pub fn last_info(&self) -> &str {
        starting_with(&self.lines, "info depth").pop().unwrap()
    }

    pub fn nodes(&self) -> u64 {
        value(self.last_info(), "nodes").parse().unwrap()
    }

    /// The first move of each line in the last report.
    pub fn candidates(&self) -> Vec<&str> {
        let infos = starting_with(&self.lines, "info depth");
        let first = infos.iter().rposition(|line| value(line, "multipv") == "1").unwrap();
        infos[first..].iter().map(|line| value(line, "pv")).collect()
    }
}
