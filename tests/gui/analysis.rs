//! Live analysis.

use std::process::Command;

use serde_json::json;
use tempfile::tempdir;

use crate::client::Server;

#[test]
fn a_solved_ending_is_shown_without_waiting_for_the_search_to_be_stopped() {
    let (data, tables) = (tempdir().unwrap(), tempdir().unwrap());
    let mut build = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    build.args(["tablebase", "build", "--variant", "tiny", "--mass", "3", "--out"]).arg(tables.path());
    assert!(build.output().unwrap().status.success());

    let server = Server::start(data.path(), &["--option", &format!("TablebasePath={}", tables.path().display())]);
    let request = json!({ "variant": "tiny", "position": "4/4/4/A1b1 b", "engine": "dualchess", "lines": 1 });
    let best = server.connect("").ask("analyse", request).unwrap()["lines"][0].take();
    assert_eq!((&best["score"], &best["plies"][0]["move"]), (&json!({ "mate": -1 }), &json!("Bc1+a1")));
}
