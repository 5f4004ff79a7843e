//! Self-play and the tuners, through the program.

mod auto;
mod coefficients;
mod engine;
mod fit;
mod outputs;
#[path = "../common/pgn.rs"]
mod pgn;
mod relay;
#[path = "../common/relay.rs"]
mod relaying;
mod selfplay;
mod spsa;
mod stored;
mod train;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// A folder in which commands are run. It holds the samples, and `mass-only.toml`.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Scratch {
        let (scratch, root) = (Scratch(TempDir::new().unwrap()), Path::new(env!("CARGO_MANIFEST_DIR")));
        copy_folder(&root.join("tests/tuning/samples"), scratch.0.path());
        fs::copy(root.join("data/mass-only.toml"), scratch.path("mass-only.toml")).unwrap();
        scratch
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dualchess"));
        command.args(line.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// Standard output and standard error of a command that must end with this status.
    fn outputs(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {stderr}");
        (stdout, stderr)
    }

    fn run(&self, line: &str) -> String {
        self.outputs(line, 0).0
    }

    fn relayed(&self, line: &str) -> String {
        relaying::relayed(self.command(line))
    }

    fn json(&self, line: &str) -> Vec<Value> {
        self.run(&format!("{line} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn last(&self, line: &str) -> Value {
        self.json(line).pop().unwrap()
    }

    fn refuses(&self, line: &str, cause: &str) {
        let (_, stderr) = self.outputs(line, 1);
        assert!(stderr.contains(cause), "{line}: {stderr}");
    }

    /// Starts a command, and kills it as soon as a file has grown to so many bytes.
    fn kill_at(&self, line: &str, file: &str, bytes: u64) {
        let mut child = self.command(line).stdout(Stdio::null()).spawn().unwrap();
        let deadline = Instant::now() + Duration::from_secs(300);
        let has_grown = || fs::metadata(self.path(file)).is_ok_and(|metadata| metadata.len() >= bytes);
        while !has_grown() && Instant::now() < deadline && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(has_grown(), "{line}");
    }

    /// The names of the coefficients in which two files differ.
    fn changed(&self, a: &str, b: &str) -> Vec<String> {
        let lines = self.json(&format!("coefficients diff {a} {b}"));
        lines.iter().map(|line| line["name"].as_str().unwrap().to_owned()).collect()
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
