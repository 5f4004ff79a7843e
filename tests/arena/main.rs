//! `match` and `stats`, through the built program.

mod commands;
mod faults;
mod files;
mod matches;
mod mock;
mod outputs;
#[path = "../common/pgn.rs"]
mod pgn;
#[path = "../common/relay.rs"]
mod relay;
mod resuming;
mod statistics;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_dualchess");
/// Two engines that differ, and play a game in a few milliseconds.
const QUICK: &str = "match --engine name=deep depth=2 --engine name=shallow depth=1 --option Hash=1 --ready-timeout 60";

/// A scratch folder in which commands run.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shell_words::split(line).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn text(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The last line of `--json`.
    fn summary(&self, line: &str) -> Value {
        serde_json::from_str(self.text(&format!("{line} --json")).lines().last().unwrap()).unwrap()
    }

    fn assert_refused(&self, line: &str, code: i32, cause: &str) {
        let Output { status, stderr, .. } = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(status.code() == Some(code) && message.contains(cause), "{line}: {status}, {message}");
    }

    /// The words of each game of a PGN file, without the date and the times, which differ between runs.
    fn games(&self, name: &str) -> Vec<String> {
        let words = |game: &str| {
            let words = game.lines().filter(|line| !line.starts_with("[Date")).flat_map(str::split_whitespace);
            let is_time = |word: &&str| word.ends_with("s}") && word.contains('.');
            words.filter(|word| !is_time(word)).collect::<Vec<_>>().join(" ")
        };
        self.read(name).split("[Event ").skip(1).map(words).collect()
    }
}

fn assert_same_score(a: &Value, b: &Value) {
    for key in ["games", "wins", "losses", "draws", "pentanomial", "elo", "elo_error", "llr", "sprt"] {
        assert_eq!(a.get(key).unwrap(), &b[key], "{key}");
    }
}

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
