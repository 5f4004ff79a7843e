//! A child process that can never block us: threads do all its reading and writing.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::listener::{self, Message};
use crate::arena::system;

/// How often a wait looks at the stop flag.
const POLL: Duration = Duration::from_millis(50);
/// How long a process has to leave by itself.
const GRACE: Duration = Duration::from_millis(500);
/// An engine that has this many messages unread is made to wait.
const BACKLOG: usize = 64;
/// How much of the end of standard error a crash report quotes.
const LAST_WORDS: usize = 300;

/// Why a wait ended without a message.
pub(super) enum Silence {
    /// The deadline passed, or the match is being stopped.
    Late,
    Closed,
}

/// Dropping it ends the process and all that it started.
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    messages: Receiver<Message>,
    last_words: Receiver<String>,
    has_ended: bool,
}

impl Process {
    pub(super) fn spawn(mut command: Command) -> io::Result<Process> {
        let (stdin, mut to_child) = io::pipe()?;
        let (from_child, stdout) = io::pipe()?;
        let (errors, stderr) = io::pipe()?;
        system::isolate(command.stdin(stdin).stdout(stdout).stderr(stderr));
        let (input, lines) = mpsc::channel::<String>();
        let (deliver, messages) = mpsc::sync_channel(BACKLOG);
        let (report, last_words) = mpsc::channel();
        let process = Process { child: command.spawn()?, input, messages, last_words, has_ended: false };
        thread::Builder::new().spawn(move || lines.iter().try_for_each(|text| to_child.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || listener::listen(from_child, |message| deliver.send(message).is_ok()))?;
        thread::Builder::new().spawn(move || report.send(tail(errors)))?;
        Ok(process)
    }

    /// Queues whole lines. If the process has gone, the wait for its answer will say so.
    pub(super) fn send(&self, lines: String) {
        log::trace!("to {}: {}", self.child.id(), lines.trim_end());
        let _ = self.input.send(lines);
    }

    pub(super) fn receive(&self, deadline: Instant, stop: &AtomicBool) -> Result<Message, Silence> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.messages.recv_timeout(left.min(POLL)) {
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Closed),
                // A move that arrived in time counts, even if this thread was slow to wake.
                Ok(message) if !left.is_zero() || matches!(message, Message::BestMove(.., at) if at <= deadline) => {
                    log::trace!("from {}: {message:?}", self.child.id());
                    return Ok(message);
                }
                _ if left.is_zero() || stop.load(Ordering::Relaxed) => return Err(Silence::Late),
                _ => {}
            }
        }
    }

    /// Says how a process whose output has closed came to its end.
    pub(super) fn obituary(&mut self) -> String {
        let last_words = self.last_words.recv_timeout(GRACE).unwrap_or_default();
        let status = self.end().map_or_else(|error| error.to_string(), |status| status.to_string());
        if last_words.is_empty() { status } else { format!("{status}, after '{last_words}'") }
    }

    /// Asks the process to leave, and waits briefly for its output to close.
    pub(super) fn dismiss(&self) {
        self.send("quit\n".into());
        let deadline = Instant::now() + GRACE;
        while self.receive(deadline, &AtomicBool::new(false)).is_ok() {}
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        if !std::mem::replace(&mut self.has_ended, true) {
            system::kill_descendants(&self.child);
            self.child.kill()?;
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Err(error) = self.end() {
            log::warn!("cannot end process {}: {error}", self.child.id());
        }
    }
}

/// Reads a stream to its end, and returns its last bytes on one line.
fn tail(stream: impl Read) -> String {
    let (mut stream, mut kept) = (BufReader::new(stream), Vec::new());
    while let Ok(bytes @ [_, ..]) = stream.fill_buf() {
        log::debug!("an engine's standard error: {}", String::from_utf8_lossy(bytes).trim_end());
        kept.extend_from_slice(bytes);
        kept.drain(..kept.len().saturating_sub(LAST_WORDS));
        let length = bytes.len();
        stream.consume(length);
    }
    String::from_utf8_lossy(&kept).replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
