//! `stats`.

use serde_json::{Value, json};

use crate::Folder;

#[test]
fn the_reference_cases_agree() {
    for line in include_str!("../../positions/statistics.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [counts, elo0, elo1, model] = ["pentanomial", "elo0", "elo1", "model"].map(|key| &case[key]);
        let found =
            Folder::new().summary(&format!("stats --pentanomial {counts} --sprt {elo0},{elo1} --model {model}"));
        for key in ["llr", "elo", "elo_error", "nelo", "nelo_error"] {
            let difference = found[key].as_f64().unwrap() - case[key].as_f64().unwrap();
            assert!(difference.abs() < 0.0005, "{key}: {found} for {case}");
        }
    }
}

#[test]
fn the_verdict_is_given_in_words() {
    for (counts, words) in [
        ("10,50,100,52,11", ["not significant", "no verdict yet"]),
        ("100,500,1000,700,150", ["the first engine is stronger", "H1 is accepted"]),
        ("150,700,1000,500,100", ["the first engine is weaker", "H0 is accepted"]),
        ("0,0,0,0,2", ["not significant", "no margin to give"]),
    ] {
        let text = Folder::new().text(&format!("stats --pentanomial {counts} --sprt 0,5"));
        assert!(words.iter().all(|words| text.contains(words)) && !text.contains("NaN"), "{text}");
    }
}

fn game(white: &str, black: &str, moves: &str, result: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves} {result}\n\n")
}

#[test]
fn pairs_are_found_wherever_their_games_stand() {
    let folder = Folder::new();
    let [left, right] = ["1. Ra3-a4 {book}", "1. Rg3-g4 {book}"];
    folder.write("1.pgn", game("a", "b", left, "1-0") + &game("a", "b", right, "0-1") + &game("a", "b", "", "*"));
    folder.write("2.pgn", game("b", "a", right, "1/2-1/2") + &game("b", "a", left, "0-1"));
    assert_eq!(folder.summary("stats 1.pgn 2.pgn")["pentanomial"], json!([0, 1, 0, 0, 1]));
    assert_eq!(folder.summary("stats 1.pgn 2.pgn --player b")["pentanomial"], json!([1, 0, 0, 1, 0]));
}

#[test]
fn games_without_partners_count_singly() {
    let folder = Folder::new();
    folder.write("games.pgn", ["1-0", "1-0", "1-0", "0-1"].map(|result| game("a", "a", "", result)).concat());
    let summary = folder.summary("stats games.pgn");
    assert_eq!(summary["engine"], "a as White");
    // 400 log₁₀ 3, and 800 / ln 10 times ¼ over the deviation √3 / 4.
    assert_eq!(["elo", "nelo"].map(|key| summary[key].as_f64().unwrap().round()), [191.0, 201.0]);
    folder.assert_refused("stats games.pgn --sprt 0,5", 1, "needs games in pairs");
}

#[test]
fn nothing_to_count_is_an_error() {
    let folder = Folder::new();
    folder.write("empty.pgn", "");
    folder.assert_refused("stats empty.pgn", 1, "empty.pgn: there is no finished game");
    folder.assert_refused("stats --pentanomial 0,0,0,0,0", 1, "all five counts are zero");
    folder.assert_refused("stats --pentanomial 1,2,3", 2, "five whole numbers");
    folder.assert_refused("stats", 2, "--pentanomial");
}
