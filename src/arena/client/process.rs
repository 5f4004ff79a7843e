//! A child process that can never block us: threads do all its reading and writing.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::listener::{self, Detail, Message};

/// How often a wait asks whether to give up.
const POLL: Duration = Duration::from_millis(20);
/// How long a process has to exit by itself.
const GRACE: Duration = Duration::from_millis(500);
/// An engine that has this many messages unread is made to wait.
const BACKLOG: usize = 64;
/// How many of the last bytes of standard error a crash report quotes.
const STDERR_TAIL: usize = 300;

/// Why a wait ended without a message.
pub(super) enum NoMessage {
    /// The deadline passed, or the caller gave up.
    Timeout,
    Closed,
}

/// Dropping it ends the process and all that it started. On Linux it also ends with the thread
/// that spawned it, and so with this program, however that dies.
pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    input: Sender<String>,
    /// Each with the time of its arrival.
    messages: Receiver<(Message, Instant)>,
    stderr_tail: Receiver<String>,
    is_killed: bool,
}

impl Process {
    pub(super) fn spawn(mut command: Command, detail: Detail) -> io::Result<Process> {
        let (stdin, mut to_child) = io::pipe()?;
        let (from_child, stdout) = io::pipe()?;
        let (errors, stderr) = io::pipe()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let (input, lines) = mpsc::channel::<String>();
        let (sender, messages) = mpsc::sync_channel(BACKLOG);
        let (report, stderr_tail) = mpsc::channel();
        let process =
            Process { child: in_own_group(command)?.spawn()?, input, messages, stderr_tail, is_killed: false };
        let deliver = move |message| sender.send((message, Instant::now())).is_ok();
        thread::Builder::new().spawn(move || lines.iter().try_for_each(|text| to_child.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || listener::listen(from_child, detail, deliver))?;
        thread::Builder::new().spawn(move || report.send(tail(errors)))?;
        Ok(process)
    }

    /// Queues whole lines. If the process has gone, the wait for its answer will say so.
    pub(super) fn send(&self, lines: String) {
        log::trace!("to {}: {}", self.child.id(), lines.trim_end());
        let _ = self.input.send(lines);
    }

    /// The next message and when it arrived. One that arrived by the deadline counts, even if this
    /// thread was slow to wake.
    pub(super) fn receive(
        &self,
        deadline: Option<Instant>,
        gives_up: impl Fn() -> bool,
    ) -> Result<(Message, Instant), NoMessage> {
        while !gives_up() {
            let left = deadline.map_or(POLL, |deadline| deadline.saturating_duration_since(Instant::now()));
            match self.messages.recv_timeout(left.min(POLL)) {
                Ok((message, arrived)) if deadline.is_none_or(|deadline| arrived <= deadline) => {
                    log::trace!("from {}: {message:?}", self.child.id());
                    return Ok((message, arrived));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(NoMessage::Closed),
                Err(RecvTimeoutError::Timeout) if !left.is_zero() => {}
                _ => break,
            }
        }
        Err(NoMessage::Timeout)
    }

    /// The exit status of a process whose output has closed, and the end of its standard error.
    pub(super) fn exit_report(&mut self) -> String {
        let tail = self.stderr_tail.recv_timeout(GRACE).unwrap_or_default();
        let status = self.kill().map_or_else(|error| error.to_string(), |status| status.to_string());
        if tail.is_empty() { status } else { format!("{status}, after '{tail}'") }
    }

    /// Sends `quit`, and waits briefly for the output to close.
    pub(super) fn quit(&self) {
        self.send("quit\n".into());
        let deadline = Instant::now() + GRACE;
        while self.receive(Some(deadline), || false).is_ok() {}
    }

    fn kill(&mut self) -> io::Result<ExitStatus> {
        // Once it has been waited for, its id could belong to another process.
        if !std::mem::replace(&mut self.is_killed, true) {
            // The group may be gone already, or the engine may have left it.
            let _ = self.child.start_kill();
            let _ = self.child.inner_mut().start_kill();
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Err(error) = self.kill() {
            log::warn!("cannot end process {}: {error}", self.child.id());
        }
    }
}

/// A group keeps the terminal's Ctrl-C from an engine, and lets us end all that it started.
fn in_own_group(command: Command) -> io::Result<CommandWrap> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(target_os = "linux")]
    command.wrap(process_wrap::std::PropagateThreadDeath::new(libc::SIGKILL)?);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command.command_mut(), CREATE_NEW_PROCESS_GROUP);
    }
    Ok(command)
}

/// Reads a stream to its end, and returns its last bytes on one line.
fn tail(stream: impl Read) -> String {
    let (mut stream, mut kept) = (BufReader::new(stream), Vec::new());
    while let Ok(bytes @ [_, ..]) = stream.fill_buf() {
        log::debug!("an engine's standard error: {}", String::from_utf8_lossy(bytes).trim_end());
        kept.extend_from_slice(bytes);
        kept.drain(..kept.len().saturating_sub(STDERR_TAIL));
        let length = bytes.len();
        stream.consume(length);
    }
    String::from_utf8_lossy(&kept).replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
