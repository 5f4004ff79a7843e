//! `go balance`, `book`, `OwnBook` and `BookFile`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::client::{Client, starting_with, value};
use crate::{MIDDLEGAME, START, WIN_IN_ONE};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/analysis/samples/small-1.book");

fn with_sample() -> Client {
    let mut client = Client::start();
    client.send(&format!("setoption name BookFile value {SAMPLE}\nsetoption name UCI_Variant value small"));
    client
}

fn book(client: &mut Client) -> Vec<(String, i64)> {
    let entry = |entry: &Value| (entry["move"].as_str().unwrap().into(), entry["score"]["cp"].as_i64().unwrap());
    client.json("book").as_array().unwrap().iter().map(entry).collect()
}

#[test]
fn go_balance_gives_up_an_advantage_under_every_limit() {
    let mut client = Client::at("aa5a/8/3b4/8/3E4/8/8/AA5A w");
    assert_eq!(client.go("depth 4").best, "Bd4md6");
    client.send("setoption name Level value 1");
    for limit in ["depth 4", "nodes 20000", "movetime 300", "wtime 9000", "mate 2"] {
        let best = client.go(&format!("balance {limit}")).best;
        assert!(best != "Bd4md6" && client.is_legal(&best), "{limit}: {best}");
    }
    for position in [MIDDLEGAME, WIN_IN_ONE] {
        let mut client = Client::at(position);
        let best = client.go("balance infinite\nstop").best;
        assert!(client.is_legal(&best));
    }
}

#[test]
fn the_offer_at_the_start_is_the_books_most_level_move() {
    let mut client = with_sample();
    let least = book(&mut client).iter().map(|(_, score)| score.abs()).min();
    assert_eq!(value(client.go("balance depth 1").last_info(), "cp").parse::<i64>().map(i64::abs).ok(), least);
}

#[test]
fn the_book_is_played_only_on_request_and_is_varied_by_the_seed() {
    let mut client = with_sample();
    assert!(client.go("nodes 500").nodes() > 100);
    client.send("setoption name OwnBook value true");
    let (moves, mut played) = (book(&mut client), BTreeSet::new());
    for seed in 0..30 {
        client.send(&format!("setoption name Seed value {seed}"));
        let search = client.go("nodes 500");
        assert!(search.nodes() == 1 && search.best == client.go("depth 9").best);
        assert!(moves.iter().any(|(mv, score)| *mv == search.best && *score > moves[0].1 - 20));
        played.insert(search.best);
    }
    assert!(played.len() > 1);
    let worst = &moves.last().unwrap().0;
    assert_eq!(&client.go(&format!("nodes 500 searchmoves {worst}")).best, worst);
    client.send("position fen 5a/6/6/6/6/AA4 w");
    assert!(book(&mut client).is_empty() && client.go("nodes 500").nodes() > 100);
}

#[test]
fn a_book_of_other_rules_is_not_used_and_a_strangers_file_is_refused() {
    let mut client = with_sample();
    client.send("setoption name UCI_Variant value standard\nsetoption name OwnBook value true");
    let warning = "info string warning: BookFile: the book is for variant small, not standard, and is not used";
    assert_eq!(client.go("depth 1").lines[0], warning);
    assert!(book(&mut client).is_empty());
    client.send(concat!("setoption name BookFile value ", env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
    assert!(starting_with(&client.synchronise(), "info string error: BookFile")[0].contains("not an opening book"));
}

#[test]
fn the_book_is_left_where_a_draw_rule_may_change_its_scores() {
    let mut client = Client::start();
    client.send("setoption name OwnBook value true");
    let moves = "Rg1f1 Rb6c6 Rc3c4 Rh6h7 Rf1g1 Rh7h6 Rg1f1 Rh6h7 Rf1g1 Rh7h6 Rg1f1 Rc6b6 Rf1g1";
    client.send(&format!("position startpos moves {moves}"));
    let search = client.go("nodes 5000");
    assert!(search.nodes() > 100 && search.best != "Rb6c6", "{:?}", search.lines);

    for (quiet_plies, is_in_book) in [(0, true), (10, true), (99, false)] {
        client.send(&format!("position fen {}", START.replace(" 0 1", &format!(" {quiet_plies} 1"))));
        assert_eq!((client.go("nodes 500").nodes() == 1, !book(&mut client).is_empty()), (is_in_book, is_in_book));
    }
}
