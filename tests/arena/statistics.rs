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

#[test]
fn groups_that_never_met_are_rated_apart_and_no_margin_is_zero() {
    let folder = Folder::new();
    let games = [("a", "b", "1-0"), ("b", "a", "0-1"), ("c", "d", "1/2-1/2"), ("d", "c", "1/2-1/2"), ("e", "d", "1-0")];
    folder.write("games.pgn", games.map(|(white, black, result)| game(white, black, "1. Ra3-a4", result)).concat());
    let summary = folder.summary("stats games.pgn");
    let rows = summary["standings"].as_array().unwrap();
    assert_eq!(rows.iter().map(|row| row["group"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 1, 2, 2, 2]);
    assert!(rows.iter().all(|row| row["elo_error"].as_f64().unwrap() > 100.0), "{summary}");
    assert!(rows[..2].iter().map(|row| row["elo"].as_f64().unwrap()).sum::<f64>().abs() < 1e-6);
    let text = folder.text("stats games.pgn");
    assert!(text.contains("2 groups that never met") && text.contains("a against b"), "{text}");
}

#[test]
fn bad_games_are_named_and_the_others_are_counted() {
    let folder = Folder::new();
    let against_the_rules = "[FEN \"8/8/8/8/8/8/a7/A7 w\"]\n".to_owned() + &game("a", "b", "1. Ga1xa2", "0-1");
    let [won, illegal] = ["1. Ra3-a4", "1. Ra3-a8"].map(|moves| game("a", "b", moves, "1-0"));
    folder.write("games.pgn", [won.as_str(), &illegal, &against_the_rules, &won].concat());
    let output = folder.command("stats games.pgn --json").output().unwrap();
    let (summary, notes): (Value, _) =
        (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8_lossy(&output.stderr));
    assert!(summary["wins"] == 2 && summary["losses"] == 0 && summary["skipped_games"] == 2, "{summary}");
    assert!(output.status.code() == Some(1) && notes.contains("line 9") && notes.contains("2 of 4 games"), "{notes}");
    assert_eq!(notes.matches("illegal move").count(), 1, "{notes}");
}

#[test]
fn faults_are_read_as_they_were_first_written() {
    let folder = Folder::new();
    let lost = |termination| format!("[Termination \"{termination}\"]\n") + &game("a", "b", "1. Ra3-a4", "0-1");
    folder
        .write("games.pgn", ["illegal move", "stalled connection", "abandoned", "rules infraction"].map(lost).concat());
    let expected = json!({"time": 0, "illegal_move": 1, "crash": 1, "hang": 1, "flood": 1});
    assert_eq!(folder.summary("stats games.pgn")["faults"], expected);
}
