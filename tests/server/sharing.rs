//! The data folder is shared with other servers, and with other people's files.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::client::{Server, gui, seat};

fn moves(view: &Value) -> Vec<&str> {
    view["plies"].as_array().unwrap().iter().map(|ply| ply["move"].as_str().unwrap()).collect()
}

#[test]
fn two_servers_show_each_others_moves_and_overwrite_none() {
    let data = tempdir().unwrap();
    let servers = [(); 2].map(|()| Server::start(data.path(), &[]));
    let [mut first, mut second] = [0, 1].map(|index| servers[index].connect(""));
    let game = first.create(seat("person"), seat("person")).unwrap();
    first.watch(&game).unwrap();
    second.watch(&game).unwrap();

    first.act(&game, 0, "move", "Rc3-c4").unwrap();
    second.act(&game, 0, "move", "Ra3-a4").unwrap();
    second.act(&game, 1, "move", "Rb6-b5").unwrap();
    let seen = first.wait_for(|reply| reply["progress"]["revision"] == 2);
    assert_eq!(moves(&seen["progress"]), ["Rc3-c4", "Rb6-b5"]);
    drop(servers);
    assert_eq!(moves(&Server::start(data.path(), &[]).connect("").watch(&game).unwrap()), ["Rc3-c4", "Rb6-b5"]);
}

#[test]
fn a_file_that_is_not_ours_is_never_replaced() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let game = page.create(seat("person"), seat("person")).unwrap();
    page.watch(&game).unwrap();
    let paths = [format!("games/{}.json", game.as_str().unwrap()), "games/token".into()].map(|it| data.path().join(it));
    paths.iter().for_each(|path| fs::write(path, "my notes").unwrap());

    page.act(&game, 0, "move", "Rc3-c4").unwrap();
    assert!(page.watch(&game).unwrap()["notice"].as_str().unwrap().contains("cannot be saved"));
    let refused = gui(data.path()).args(["--port", "0"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("cannot read a token"), "{refused:?}");
    assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["my notes", "my notes"]);
}

#[cfg(unix)]
#[test]
fn looking_at_a_game_keeps_its_date_though_its_clock_runs() {
    let data = tempdir().unwrap();
    let mut server = Server::start(data.path(), &[]);
    let mut saved: Value = serde_json::from_str(include_str!("game-v1.json")).unwrap();
    saved["forfeit"] = json!(null);
    let (path, date) = (data.path().join("games/a1.json"), SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000));
    fs::write(&path, saved.to_string()).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_modified(date).unwrap();

    let mut page = server.connect("");
    let watching = page.send("watch", json!({ "game": "a1" }));
    page.wait_for(|reply| reply["id"] == watching);
    std::thread::sleep(Duration::from_millis(5));
    page.send_text(&json!({ "id": watching, "type": "cancel" }).to_string());
    while serde_json::from_slice::<Value>(&fs::read(&path).unwrap()).unwrap()["clocks"] == saved["clocks"] {
        page.ask("games", json!({})).unwrap();
    }
    // An action waits for that write to end.
    page.act(&json!("a1"), 0, "move", "").unwrap();
    assert!(server.interrupt().success());
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), date);
}
