//! Games are kept, whatever happens to the server.

use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::client::{Server, gui, seat};

const SAMPLE: &str = include_str!("game-v1.json");

#[test]
fn a_move_is_on_disk_when_it_is_answered_and_counts_once() {
    let data = tempdir().unwrap();
    let game = {
        let server = Server::start(data.path(), &[]);
        let mut page = server.connect("");
        let game = page.create(seat("person"), seat("person")).unwrap();
        page.act(&game, 0, "move", "Rc3c4").unwrap();
        page.act(&game, 1, "move", "Rb6b5").unwrap();
        page.act(&game, 2, "take_back", "").unwrap();
        game
    };
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    page.act(&game, 2, "take_back", "").unwrap();
    assert_eq!(page.watch(&game).unwrap()["plies"].as_array().unwrap().len(), 1);
}

#[test]
fn version_1_is_read_and_other_files_are_refused_and_left_alone() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let files =
        [("a1", SAMPLE.to_owned()), ("a2", SAMPLE.replace("\"version\":1", "\"version\":2")), ("a3", "{".into())];
    let path = |id| data.path().join(format!("games/{id}.json"));
    files.iter().for_each(|(id, text)| fs::write(path(id), text).unwrap());

    let mut page = server.connect("");
    let table = page.watch(&json!("a1")).unwrap();
    assert_eq!(table["plies"][1]["fen"], "1a1a1a/2a1a1/a5/1A4/3A1A/A1A1A1 w 2 2");
    assert_eq!(table["clocks"], json!({ "white": 171_500, "black": 180_000, "running": false }));
    assert_eq!(table["result"]["text"], "Black wins: White resigns");
    assert!(page.watch(&json!("a2")).unwrap_err().ends_with("it has version 2, and this program reads 1"));
    assert!(page.watch(&json!("a3")).unwrap_err().contains("a3.json"));
    assert_eq!(page.ask("games", json!({})).unwrap().as_array().unwrap().len(), 1);
    assert_eq!(fs::read_to_string(path(&"a3")).unwrap(), "{");
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_goes_on() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    fs::remove_dir_all(data.path().join("games")).unwrap();
    let mut page = server.connect("");
    let game = page.create(seat("person"), seat("person")).unwrap();
    page.act(&game, 0, "move", "Rc3c4").unwrap();
    let table = page.watch(&game).unwrap();
    assert_eq!(table["plies"][0]["move"], "Rc3-c4");
    assert!(table["notice"].as_str().unwrap().contains("cannot be saved"));
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let taken = server.address.split_once(':').unwrap().1;
    for (options, cause) in [
        (["--port", taken], "cannot listen on 127.0.0.1"),
        (["--engine", "./no-such-engine"], "cannot start the engine './no-such-engine'"),
        (["--option", "Hush=1"], "Hash"),
    ] {
        let output = gui(data.path()).args(options).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_keeps_failing_pauses_the_game() {
    let script = "sh -c 'while read word rest; do case $word in \
                  uci) echo id name Cheat; echo uciok;; go) echo bestmove Ra1h8;; esac; done'";
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--engine", script]);
    let mut page = server.connect("");
    let game = page.create(crate::client::engine("Cheat"), seat("person")).unwrap();
    page.watch(&game).unwrap();
    let table = page.wait_for(|reply| reply["progress"]["paused"] == true)["progress"].take();
    assert!(table["notice"].as_str().unwrap().starts_with("The engine Cheat has failed: illegal move 'Ra1h8'"));
    assert_eq!(table["plies"], json!([]));
}

#[cfg(unix)]
#[test]
fn an_engine_that_knows_only_ugi_plays() {
    let script = "sh -c 'while read word rest; do case $word in \
                  ugi) echo id name Plain; echo ugiok;; go) echo bestmove Ra1b1;; esac; done'";
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--engine", script]);
    let mut page = server.connect("");
    let game = page.create(crate::client::engine("Plain"), seat("person")).unwrap();
    page.watch(&game).unwrap();
    assert_eq!(page.wait_for(|reply| reply["progress"]["revision"] == 1)["progress"]["plies"][0]["move"], "Ra1-b1");
}
