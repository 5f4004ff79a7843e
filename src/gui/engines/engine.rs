//! Searches and questions. The process starts when it is first needed, and again after it has failed.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use dualchess_core::rules::{Game, Move, Variant};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

use super::Info;
use super::process::{PATIENCE, Process};
use crate::arena::client::Spec;
use crate::arena::client::request::PositionCommand;

/// After this, a search that is limited only by nodes or depth counts as hung.
const LONGEST_SEARCH: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub(in crate::gui) enum Go {
    /// Within the limits given on the command line.
    Untimed,
    Timed {
        left: [Duration; 2],
        increment: Duration,
    },
    Infinite,
}

pub(in crate::gui) struct Engine {
    name: String,
    spec: Spec,
    permits: Arc<Semaphore>,
    process: Option<Process>,
}

impl Engine {
    pub(super) fn new(name: String, spec: Spec, permits: Arc<Semaphore>) -> Engine {
        Engine { name, spec, permits, process: None }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_ours(&self) -> bool {
        self.spec.program.is_none()
    }

    /// Options that the engine does not declare are left out. Dropping the search stops it.
    pub async fn search(
        &mut self,
        game: &Game,
        options: &[(&str, String)],
        go: Go,
        mut report: impl FnMut(Info),
    ) -> Result<Move> {
        let (command, patience) = self.go_command(go);
        let searched = async {
            let process = self.prepare(game, options).await?;
            process.request(command, "bestmove");
            let mut unfinished = StopOnDrop(Some(process.input.clone()));
            let answer = process.answer(|line| Info::parse(line, game.position()).into_iter().for_each(&mut report));
            let answer = timeout(patience, answer).await.ok().context("it does not answer")??;
            unfinished.0 = None;
            Ok(game.position().parse_move(answer.split_whitespace().next().unwrap_or_default())?)
        };
        searched.await.map_err(|error| self.discard(error))
    }

    /// One of the protocol's questions about a position; a list of integers is returned as a JSON one.
    pub async fn ask(&mut self, game: &Game, question: &str) -> Result<Value> {
        let asked = async {
            let process = self.prepare(game, &[]).await?;
            process.request(format!("{question}\n"), question.split(' ').next().unwrap_or_default());
            timeout(PATIENCE, process.answer(|_| {})).await.ok().context("it does not answer")?
        };
        let answer = asked.await.map_err(|error| self.discard(error))?;
        if let Some(cause) = answer.strip_prefix("error ") {
            bail!("{cause}");
        }
        let is_json = answer.starts_with(['{', '[']);
        Ok(serde_json::from_str(&if is_json { answer } else { format!("[{}]", answer.replace(' ', ",")) })?)
    }

    /// A process that owes nothing, and has the options and the game.
    async fn prepare(&mut self, game: &Game, options: &[(&str, String)]) -> Result<&mut Process> {
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(Process::start(&self.spec, &self.permits).await?),
        };
        timeout(PATIENCE, process.answer(|_| {})).await.ok().context("it does not stop")??;
        let given = self.spec.options.iter().map(|(name, value)| (name.as_str(), value));
        let standing = given.filter(|(name, _)| !options.iter().any(|(other, _)| other.eq_ignore_ascii_case(name)));
        for (name, value) in standing.chain(options.iter().map(|(name, value)| (*name, value))) {
            if let Ok(command) = process.options.command(name, value) {
                process.set(name, command);
            }
        }
        let variant = *game.start().variant();
        match process.options.variant_command(variant) {
            Ok(command) => process.set("Rules", command),
            Err(_) if variant == Variant::default() => {}
            Err(error) => return Err(error.context(format!("it cannot play the variant {variant}"))),
        }
        process.send(format!("{}\n", PositionCommand::new(game.start()).update(game)));
        Ok(process)
    }

    /// The command, and how long to wait for its answer.
    fn go_command(&self, go: Go) -> (String, Duration) {
        let (words, patience) = match go {
            Go::Untimed => {
                let patience = self.spec.budget.movetime.map_or(LONGEST_SEARCH, |time| time.saturating_add(PATIENCE));
                (self.spec.budget.fixed_limits().collect(), patience)
            }
            Go::Timed { left, increment } => {
                let clock = |(side, left): (&str, Duration)| {
                    format!("{side}time {} {side}inc {}", left.as_millis().max(1), increment.as_millis())
                };
                (self.spec.protocol.sides().into_iter().zip(left).map(clock).collect(), left[0].max(left[1]) + PATIENCE)
            }
            Go::Infinite => (vec!["infinite".to_owned()], Duration::MAX),
        };
        (format!("go {}\n", words.join(" ")), patience)
    }

    fn discard(&mut self, error: anyhow::Error) -> anyhow::Error {
        self.process = None;
        anyhow!("The engine {} has failed: {error:#}", self.name)
    }
}

struct StopOnDrop(Option<mpsc::UnboundedSender<String>>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        if let Some(input) = &self.0 {
            input.send("stop\n".into()).ok();
        }
    }
}
