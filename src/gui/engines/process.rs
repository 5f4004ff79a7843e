//! A running engine. Every wait can be dropped and taken up again without losing a line.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use dualchess_core::rules::excerpt;
use rustc_hash::FxHashMap;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::timeout;

use super::MOST_PROCESSES;
use crate::arena::client::request::Options;
use crate::arena::client::{Protocol, Spec};

const LONGEST_LINE: usize = 4 << 20;
/// How long an engine may take to greet, to stop, or to answer a question.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// An engine that has not greeted in UCI by now may know only UGI.
const UCI_PATIENCE: Duration = Duration::from_secs(3);

/// Dropping it kills the process.
pub(super) struct Process {
    child: Child,
    pub input: mpsc::UnboundedSender<String>,
    output: BufReader<ChildStdout>,
    unfinished_line: Vec<u8>,
    name: Option<String>,
    pub options: Options,
    /// The last command that was sent for each option.
    settings: FxHashMap<String, String>,
    /// The first word of the answer that the engine still owes.
    owed: Option<String>,
    _permit: OwnedSemaphorePermit,
}

impl Process {
    pub async fn start(spec: &Spec, permits: &Arc<Semaphore>) -> Result<Process> {
        let mut process = Process::spawn(spec, permits)?;
        process.greet(spec.protocol, PATIENCE).await?;
        Ok(process)
    }

    /// Finds out which protocol an engine speaks, and returns its name.
    pub async fn introduce(spec: &mut Spec, permits: &Arc<Semaphore>) -> Result<Option<String>> {
        let mut process = Process::spawn(spec, permits)?;
        spec.protocol = match process.greet(Protocol::Uci, UCI_PATIENCE).await {
            Ok(protocol) => protocol,
            Err(_) => process.greet(Protocol::Ugi, PATIENCE).await?,
        };
        Ok(process.name.take())
    }

    fn spawn(spec: &Spec, permits: &Arc<Semaphore>) -> Result<Process> {
        let permit = permits.clone().try_acquire_owned();
        let permit = permit.ok().with_context(|| format!("{MOST_PROCESSES} engines are running, which is the most"))?;
        let mut command = Command::from(spec.command()?);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let (input, mut lines) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(text) = lines.recv().await
                && stdin.write_all(text.as_bytes()).await.is_ok()
            {}
        });
        let (unfinished_line, name, options, settings, owed) = Default::default();
        let output = BufReader::new(stdout);
        Ok(Process { child, input, output, unfinished_line, name, options, settings, owed, _permit: permit })
    }

    /// Returns the protocol of the answer, which for a slow engine may be that of an earlier greeting.
    async fn greet(&mut self, protocol: Protocol, patience: Duration) -> Result<Protocol> {
        self.send(format!("{}\n", protocol.word()));
        let listen = async {
            loop {
                let line = self.line().await?;
                match line.split_whitespace().collect::<Vec<_>>()[..] {
                    ["uciok", ..] => return Ok(Protocol::Uci),
                    ["ugiok", ..] => return Ok(Protocol::Ugi),
                    ["id", "name", ref name @ ..] if !name.is_empty() => self.name = Some(excerpt(&name.join(" "))),
                    ["option", "name", ref rest @ ..] => {
                        self.options.declare(rest.split(|&word| word == "type").next().unwrap_or_default().join(" "));
                    }
                    _ => {}
                }
            }
        };
        timeout(patience, listen).await.ok().context("it does not greet in UCI or UGI")?
    }

    /// If the process has gone, the wait for its answer will say so.
    pub fn send(&self, lines: String) {
        self.input.send(lines).ok();
    }

    /// Sends a `setoption` command, unless it would change nothing.
    pub fn set(&mut self, option: &str, command: String) {
        if self.settings.insert(option.to_lowercase(), command.clone()).as_ref() != Some(&command) {
            self.send(command);
        }
    }

    /// Sends a command that is answered by a line beginning with `word`.
    pub fn request(&mut self, command: String, word: &str) {
        self.owed = Some(word.into());
        self.send(command);
    }

    /// Returns the rest of the owed answer's line, and shows `other` each line before it.
    pub async fn answer(&mut self, mut other: impl FnMut(&str)) -> Result<String> {
        while self.owed.is_some() {
            let line = self.line().await?;
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            if self.owed.take_if(|owed| owed == word).is_some() {
                return Ok(rest.into());
            }
            other(&line);
        }
        Ok(String::new())
    }

    async fn line(&mut self) -> Result<String> {
        let room = LONGEST_LINE.saturating_sub(self.unfinished_line.len());
        (&mut self.output).take(room as u64).read_until(b'\n', &mut self.unfinished_line).await?;
        if self.unfinished_line.last() != Some(&b'\n') {
            ensure!(self.unfinished_line.len() < LONGEST_LINE, "it wrote a line of over {} MiB", LONGEST_LINE >> 20);
            self.child.start_kill().ok();
            bail!("it has died ({})", self.child.wait().await?);
        }
        Ok(String::from_utf8_lossy(&std::mem::take(&mut self.unfinished_line)).into())
    }
}
