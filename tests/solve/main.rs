//! Proofs, tablebases, puzzles and variant reports, through the built program.

mod proofs;
mod puzzles;
#[path = "../slow/mod.rs"]
mod slow;
mod tablebases;
mod trees;
mod variants;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use dualchess::{Position, Variant};
use serde_json::Value;

/// Runs the program in the project's folder. The arguments are `words`, split at spaces, and then `more`.
fn run(words: &str, more: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    command.args(words.split(' ')).args(more).current_dir(env!("CARGO_MANIFEST_DIR"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

fn output(words: &str, more: &[&str]) -> String {
    let output = run(words, more, "");
    assert!(output.status.success(), "{words} {more:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn objects(words: &str, more: &[&str]) -> Vec<Value> {
    output(words, &[more, &["--json"]].concat()).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The message of a command that fails on its input.
fn refusal(words: &str, more: &[&str]) -> String {
    let output = run(words, more, "");
    assert_eq!(output.status.code(), Some(1), "{words} {more:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// A line of a position list.
#[derive(Clone, Copy, Debug)]
struct Case<'a>(&'a str);

impl<'a> Case<'a> {
    fn all(list: &'a str) -> Vec<Case<'a>> {
        list.lines().filter(|line| !line.starts_with('#')).map(Case).collect()
    }

    fn field(self, key: &str) -> Option<&'a str> {
        self.0.split(" ; ").find_map(|field| field.strip_prefix(key)?.strip_prefix(' '))
    }

    fn position(self) -> Position {
        let variant = self.field("variant").map_or(Variant::default(), |name| name.parse().unwrap());
        Position::from_fen(self.0.split(" ; ").next().unwrap(), variant).unwrap()
    }

    /// The result that its `plies` stand for.
    fn result(self) -> &'static str {
        self.field("plies").unwrap().parse::<usize>().map_or("draw", |plies| ["loss", "win"][plies % 2])
    }
}
