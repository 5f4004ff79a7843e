//! Fair openings, and the board's use of the book.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::client::{Page, Server, engine, seat};

/// Watches a new game until it is as wanted.
fn begun(page: &mut Page, opening: &str, [white, black]: [Value; 2], wanted: impl Fn(&Value) -> bool) -> Value {
    let setup = json!({ "variant": "standard", "start": "startpos", "white": white, "black": black, "party": false,
        "opening": opening });
    let game = page.ask("create", json!({ "setup": setup })).unwrap();
    let id = page.send("watch", json!({ "game": game }));
    page.wait_for(|reply| reply["id"] == id && wanted(&reply["progress"]))["progress"].take()
}

fn book_after(page: &mut Page, fen: &Value) -> Vec<Value> {
    page.ask("book", json!({ "variant": "standard", "position": fen })).unwrap().as_array().unwrap().clone()
}

#[test]
fn a_stored_game_knows_how_it_opened_and_one_of_the_release_opened_plainly() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    fs::write(data.path().join("games/a1.json"), include_str!("game-v1.json")).unwrap();
    fs::write(data.path().join("games/a2.json"), include_str!("game-v1-swap.json")).unwrap();
    let mut page = server.connect("");
    assert_eq!(page.watch(&json!("a1")).unwrap()["opening"]["tags"], json!({ "Opening": "plain" }));
    let game = page.watch(&json!("a2")).unwrap();
    assert_eq!(game["opening"]["tags"], json!({ "Opening": "swap", "OfferedBy": "Black", "OpeningPlies": "1" }));
    assert_eq!((&game["yours"], &game["your_move"]), (&json!(["black"]), &json!(true)));
}

#[test]
fn a_lot_is_a_level_position_of_the_book() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    for _ in 0..3 {
        let game = begun(&mut page, "lot", [seat("person"), seat("person")], |game| game["your_move"] == true);
        let fen = &game["plies"].as_array().unwrap().last().unwrap()["fen"];
        assert_eq!(book_after(&mut page, fen)[0]["level"], true);
    }
}

#[test]
fn at_full_strength_the_book_makes_games_differ() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let (mut page, mut strong, mut seen) = (server.connect(""), engine(""), BTreeSet::new());
    strong["level"] = 10.into();
    // A search of fixed nodes would always give the same moves.
    let differs = (0..30).any(|_| {
        let game = begun(&mut page, "plain", [strong.clone(), strong.clone()], |game| game["revision"] == 4);
        seen.insert(game["plies"][3]["fen"].to_string());
        seen.len() > 1
    });
    assert!(differs);
}

#[cfg(unix)]
#[test]
fn our_engine_offers_and_chooses_for_one_that_only_searches() {
    let script = "sh -c 'while read word rest; do case $word in \
                  uci) echo id name Plain; echo uciok;; go) echo bestmove Rh8g8;; esac; done'";
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--engine", script]);
    let mut page = server.connect("");
    let game = begun(&mut page, "swap", [engine("Plain"), engine("Plain")], |game| game["revision"] == 3);
    assert!(game["opening"]["chosen"].is_string() && game["plies"][1]["move"] == "Rh8-g8");
    let imbalance = |line: &Value| line["score"]["cp"].as_i64().unwrap().abs();
    let mut book = book_after(&mut page, &game["fen"]);
    book.sort_by_key(imbalance);
    let offer = book.iter().find(|line| line["plies"][0]["move"] == game["plies"][0]["move"]).unwrap();
    assert!(imbalance(offer) < imbalance(&book[0]) + 25);
}
