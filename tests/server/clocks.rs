//! A game has one clock, whichever pages and servers show it.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::client::{Page, Server, seat};

/// Creates and watches a game in which White's clock runs.
fn running_game(page: &mut Page, seconds: u32) -> Value {
    let setup = json!({ "variant": "standard", "start": "startpos", "white": seat("person"), "black": seat("person"),
        "party": false, "clock": { "seconds": seconds, "increment": 0 } });
    let game = page.ask("create", json!({ "setup": setup })).unwrap();
    page.watch(&game).unwrap();
    page.act(&game, 0, "move", "Rc3c4").unwrap();
    page.act(&game, 1, "move", "Rb6b5").unwrap();
    game
}

/// Waits until the page is told that White has less than this, and returns that.
fn white_falls_below(page: &mut Page, milliseconds: u64) -> u64 {
    let left = |reply: &Value| reply["progress"]["tick"]["white"].as_u64();
    left(&page.wait_for(|reply| left(reply).is_some_and(|left| left < milliseconds))).unwrap()
}

#[test]
fn neither_a_second_server_nor_a_killed_one_winds_the_clock_back() {
    const LOST_BY_A_KILL: u64 = 2000;
    let data = tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Server::start(data.path(), &[]));
    let [mut here, mut there] = [first.connect(""), second.connect("")];
    let game = running_game(&mut here, 60);
    let seen = white_falls_below(&mut here, 58_500);
    assert!(there.watch(&game).unwrap()["clocks"]["white"].as_u64().unwrap() <= seen);
    let seen = white_falls_below(&mut there, 57_000);
    drop((first, second));
    let restarted = Server::start(data.path(), &[]);
    assert!(restarted.connect("").watch(&game).unwrap()["clocks"]["white"].as_u64().unwrap() < seen + LOST_BY_A_KILL);
}

#[test]
fn both_servers_see_the_flag_fall() {
    let data = tempdir().unwrap();
    let servers = [(); 2].map(|()| Server::start(data.path(), &[]));
    let mut pages = [0, 1].map(|index| servers[index].connect(""));
    let game = running_game(&mut pages[0], 2);
    pages[1].send("watch", json!({ "game": game }));
    for page in &mut pages {
        let view = page.wait_for(|reply| reply["progress"]["result"].is_object())["progress"].take();
        assert_eq!(view["clocks"], json!({ "white": 0, "black": 2000, "running": false }));
    }
}

#[test]
fn a_stored_game_opens_with_its_header_and_is_not_charged_for_the_time_away() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    fs::write(data.path().join("games/a1.json"), include_str!("game-v1-named.json")).unwrap();
    let view = server.connect("").watch(&json!("a1")).unwrap();
    assert!((160_000..=171_500).contains(&view["clocks"]["white"].as_u64().unwrap()), "{}", view["clocks"]);
    assert_eq!(
        json!([view["names"]["white"], view["started"], view["aids"], view["deleted"], view["rated"]]),
        json!(["Player One", 1_700_000_000, ["hint", "take_back"], true, false])
    );
}
