//! How to start an engine, and how long it may think.

use std::fmt;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::storage::checksum;
use dualchess_core::clock::TimeControl;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Protocol {
    #[default]
    Uci,
    Ugi,
}

impl Protocol {
    /// The greeting, with which `…ok` and `…newgame` also begin.
    pub(crate) fn word(self) -> &'static str {
        ["uci", "ugi"][self as usize]
    }

    /// What `…time` and `…inc` begin with, for White and for Black.
    pub(crate) fn sides(self) -> [&'static str; 2] {
        [["w", "b"], ["p1", "p2"]][self as usize]
    }
}

/// The limits of a search. All that are set are sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Budget {
    pub(crate) control: Option<TimeControl>,
    pub(crate) movetime: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Budget {
    /// Each limit of this budget, and the other's where this has none.
    pub(crate) fn or(self, other: Budget) -> Budget {
        Budget {
            control: self.control.or(other.control),
            movetime: self.movetime.or(other.movetime),
            nodes: self.nodes.or(other.nodes),
            depth: self.depth.or(other.depth),
        }
    }

    /// The limits other than the clock, as words of `go`.
    pub(crate) fn fixed_limits(&self) -> impl Iterator<Item = String> {
        let movetime = self.movetime.map(|time| format!("movetime {}", time.as_millis()));
        let nodes = self.nodes.map(|nodes| format!("nodes {nodes}"));
        [movetime, nodes, self.depth.map(|depth| format!("depth {depth}"))].into_iter().flatten()
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let control = self.control.map(|control| control.to_string());
        f.pad(&control.into_iter().chain(self.fixed_limits()).collect::<Vec<_>>().join(" "))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spec {
    /// `None` for the name that the engine gives itself.
    pub(crate) name: Option<String>,
    /// `None` for this program.
    pub(crate) program: Option<PathBuf>,
    pub(crate) arguments: Vec<String>,
    /// The engine's working folder.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) protocol: Protocol,
    pub(crate) options: Vec<(String, String)>,
    pub(crate) budget: Budget,
    /// How far it may overrun its clock or its `movetime`, if not by the match's usual margins.
    pub(crate) time_margin: Option<Duration>,
    /// Whether each game gets a new process.
    pub(crate) restarts: bool,
}

impl Spec {
    pub(crate) fn command(&self) -> io::Result<Command> {
        let mut command = Command::new(self.program_path()?);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }

    /// What errors call the engine before it has said its name.
    pub(crate) fn label(&self) -> String {
        match (&self.name, &self.program) {
            (Some(name), Some(program)) => format!("'{name}' ({})", program.display()),
            (Some(name), None) => format!("'{name}'"),
            (None, Some(program)) => program.display().to_string(),
            (None, None) => "dualchess".into(),
        }
    }

    /// The paths that its arguments and options may name.
    fn named_files(&self) -> impl Iterator<Item = PathBuf> {
        let values = self.arguments.iter().chain(self.options.iter().map(|(_, value)| value));
        values.map(|value| self.folder.clone().unwrap_or_default().join(value))
    }

    /// The program, and all that it may be told to read, also as in `--net=FILE`.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let joined = self.arguments.iter().filter_map(|word| Some(word.split_once('=')?.1));
        let joined = joined.map(|value| self.folder.clone().unwrap_or_default().join(value));
        self.named_files().chain(joined).chain(self.program_path().ok())
    }

    pub(crate) fn program_checksum(&self) -> Option<u32> {
        checksum::of(&self.program_path().ok()?)
    }

    /// All but its program that decides how the engine plays, with the checksums of the files that its arguments and
    /// options name.
    pub(crate) fn identity(&self) -> serde_json::Value {
        let folder = self.folder.clone().unwrap_or_default();
        json!({
            "name": self.name,
            "cmd": self.program.as_ref().map(|program| program.to_string_lossy()),
            "arguments": self.arguments,
            "dir": folder.to_string_lossy(),
            "proto": self.protocol.word(),
            "options": self.options,
            "limit": self.budget.to_string(),
            "timemargin": self.time_margin,
            "restart": self.restarts.then_some(true),
            "file_checksums": self.named_files().filter_map(|path| checksum::of(&path)).collect::<Vec<_>>(),
        })
    }
}
