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

#[test]
fn the_hint_the_insight_the_comparison_and_the_coach_name_one_move() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--nodes", "90000"]);
    let mut page = server.connect("");
    let mut place = json!({ "variant": "standard", "position": "3e1b1a/2c5/6b1/8/4F3/4B3/5BA1/8 b 17 17" });
    place["move"] = page.ask("hint", place.clone()).unwrap()["move"].take();
    let insight = page.ask("insight", place.clone()).unwrap();
    assert_eq!((&insight["drawn"]["best"]["move"], &insight["nodes"]), (&place["move"], &json!(90000)));
    assert_eq!(page.ask("compare", place.clone()).unwrap()["lines"].as_array().unwrap().len(), 1);
    assert_eq!(page.ask("judge", place.clone()).unwrap()["verdict"], "best");

    // A move only has to match the solution, even where the engine now knows a better one.
    let mut place = json!({ "variant": "standard", "position": "7a/8/8/3d4/8/8/8/A3F3 w", "move": "Re1-e4" });
    assert_eq!(page.ask("judge", place.clone()).unwrap()["verdict"], "blunder");
    place["solution"] = json!("Re1-d4");
    assert_eq!(page.ask("judge", place).unwrap()["verdict"], "good");
}

#[cfg(unix)]
#[test]
fn an_attached_engine_is_made_ready_gets_values_in_its_range_and_shows_no_bound_as_a_score() {
    let data = tempdir().unwrap();
    let heard = data.path().join("heard");
    let script = format!(
        "sh -c 'while read word rest; do echo $word $rest >>\"{}\"; case $word in \
         uci) echo id name Strict; echo option name MultiPV type spin default 1 min 1 max 2; echo uciok;; \
         isready) echo readyok;; \
         go) echo info depth 1 score cp 7 pv Rc3c4; echo info depth 2 score cp 900 lowerbound pv Rc3c4; \
             echo bestmove Rc3c4;; esac; done'",
        heard.display()
    );
    let server = Server::start(data.path(), &["--engine", &script]);
    let mut page = server.connect("");
    for position in ["startpos", "a7/8/8/8/8/2A5/8/8 w 0 1"] {
        let request = json!({ "variant": "standard", "position": position, "engine": "Strict", "lines": 3 });
        assert_eq!(page.ask("analyse", request).unwrap()["lines"][0]["score"], json!({ "cp": 7 }));
    }
    let expected = "uci\nuci\nsetoption name MultiPV value 2\nisready\nucinewgame\nisready\nposition startpos\ngo infinite\n\
                    ucinewgame\nisready\nposition fen a7/8/8/8/8/2A5/8/8 w 0 1\ngo infinite\n";
    assert_eq!(std::fs::read_to_string(heard).unwrap(), expected);
}

#[cfg(unix)]
#[test]
fn a_cancelled_analysis_is_stopped_and_the_same_process_goes_on_in_the_same_game() {
    let data = tempdir().unwrap();
    let heard = data.path().join("heard");
    let script = format!(
        "sh -c 'while read word rest; do echo $word >>\"{}\"; case $word in \
         uci) echo id name Patient; echo uciok;; isready) echo readyok;; \
         go) echo info depth 1 score cp 7 pv Rc3c4; echo info depth 1 score cp 8 pv Rb6b5;; \
         stop) echo bestmove Rc3c4;; esac; done'",
        heard.display()
    );
    let server = Server::start(data.path(), &["--engine", &script]);
    let mut page = server.connect("");
    let request = |position| json!({ "variant": "standard", "position": position, "engine": "Patient", "lines": 1 });
    let id = page.send("analyse", request("startpos"));
    page.wait_for(|reply| reply["id"] == id);
    page.send_text(&json!({ "type": "cancel", "id": id }).to_string());
    assert_eq!(page.ask("analyse", request("startpos moves Rc3c4")).unwrap()["lines"][0]["score"], json!({ "cp": -8 }));
    assert_eq!(
        std::fs::read_to_string(heard).unwrap(),
        "uci\nuci\nucinewgame\nisready\nposition\ngo\nstop\nposition\ngo\n"
    );
}

/// With this limit neither search would ever end.
#[cfg(unix)]
#[test]
fn an_interruption_does_not_wait_for_a_review_or_a_hint() {
    let data = tempdir().unwrap();
    let mut server = Server::start(data.path(), &["--nodes", "1000000000000"]);
    let (mut page, place) = (server.connect(""), json!({ "variant": "standard", "position": "startpos moves Rc3-c4" }));
    page.send("review", place.clone());
    page.send("hint", place.clone());
    page.ask("result", place).unwrap();
    assert!(server.interrupt().success());
}
