//! The questions and options that show or change how the engine thinks.

use serde_json::Value;

use crate::client::{Client, value};
use crate::{LOST, MIDDLEGAME, WIN_IN_ONE};

#[test]
fn winning_chances_are_shown_on_request() {
    let mut client = Client::at(MIDDLEGAME);
    assert!(!client.go("depth 2").last_info().contains("wdl"));
    client.send("setoption name UCI_ShowWDL value true");
    let search = client.go("depth 2");
    let chances = search.last_info().split(' ').skip_while(|&word| word != "wdl").skip(1).take(3);
    assert_eq!(chances.map(|chance| chance.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    client.send(&format!("position fen {WIN_IN_ONE}"));
    assert_eq!(value(client.go("depth 2").last_info(), "wdl"), "1000");
}

#[test]
fn a_move_is_explained_or_refused() {
    let mut client = Client::at(WIN_IN_ONE);
    let explanation = client.json("explain Gb1xc1xc7+d7");
    assert_eq!((&explanation["score"]["mate"], &explanation["reasons"][0]["favours"]), (&1.into(), &true.into()));
    assert_eq!(client.ask("explain Ra1a2"), "error illegal move 'Ra1a2': there is no tower on a1");
}

fn advised(plan: &Value) -> &Value {
    if plan["local"].is_null() { &plan["global"]["steps"][0] } else { &plan["local"]["steps"][0] }
}

#[test]
fn the_answers_follow_the_search_just_made() {
    let mut client = Client::start();
    for fen in include_str!("../../positions/speed.txt").lines().filter(|line| !line.starts_with('#')) {
        client.send(&format!("position fen {fen}"));
        let search = client.go("nodes 3000");
        let (plan, explanation) = (client.json("plan"), client.json(&format!("explain {}", search.best)));
        assert_eq!([advised(&plan), &client.json("analysis")["bestmove"]], [search.best.as_str(); 2], "{fen}");
        let (kind, score) = explanation["score"].as_object().unwrap().iter().next().unwrap();
        assert_eq!(score.to_string(), value(search.last_info(), kind));
        assert!(explanation["best"].is_null());
        let sentence = plan["global"]["sentence"].as_str().unwrap();
        assert!(search.lines.iter().any(|line| line.starts_with("info string plan ") && line.contains(sentence)));
    }
}

#[test]
fn a_draw_by_the_best_move_is_shown_as_certain() {
    let mut client = Client::at("6hh/8/8/8/8/8/8/A3A3 w moves Ra1b1 Rh8h7 Rb1a1 Rh7h8 Ra1b1 Rh8h7 Rb1a1 Rh7h8");
    client.send("setoption name UCI_ShowWDL value true");
    assert!(client.go("depth 3").last_info().contains(" wdl 0 1000 0 "));
}

#[test]
fn two_moves_are_compared_or_refused() {
    let mut client = Client::at(WIN_IN_ONE);
    let comparison = client.json("compare Rc1c2 Gb1xc1xc7+d7");
    assert_eq!((&comparison["better"], &comparison["moves"][0]["move"]), (&"Gb1xc1xc7md7".into(), &"Rc1c2".into()));
    assert_eq!(comparison["reasons"][0]["sentence"], "Misses Gb1xc1xc7+d7, which wins on the spot.");
    assert_eq!(client.ask("compare Rc1c2"), "error expected 'compare MOVE MOVE'");
}

#[test]
fn the_analysis_holds_the_answers_to_the_single_questions() {
    let mut client = Client::at(MIDDLEGAME);
    let analysis = client.json("analysis");
    for question in ["worth", "threats", "extrema", "dangers"] {
        assert_eq!(analysis[question], client.json(question), "{question}");
    }
    assert_eq!(analysis["worth"]["white"].as_array().unwrap().len(), 64);
    assert_eq!(analysis["ratings"][0], client.json("ratings 1")[0]);
}

#[test]
fn stop_does_not_wait_for_questions() {
    let mut client = Client::at(MIDDLEGAME);
    client.send("go infinite");
    client.until("info depth");
    client.send(&("analysis\n".repeat(200) + "stop"));
    let before_the_move = client.until("bestmove");
    assert!(before_the_move.iter().filter(|line| line.starts_with("analysis")).count() < 200);
}

#[test]
fn every_move_is_rated_best_first() {
    let mut client = Client::at(MIDDLEGAME);
    let all = client.json("ratings").as_array().unwrap().clone();
    assert_eq!(client.json("status")["legal_moves"], all.len());
    assert!(all.is_sorted_by_key(|rating| -rating["rating"].as_i64().unwrap()));
    assert_eq!(client.json("ratings 3").as_array().unwrap()[..], all[..3]);
    assert_eq!(client.ask("ratings few"), "error 'few' is not a number of moves");
}

#[test]
fn a_catapult_is_a_threat_and_a_danger() {
    let mut client = Client::at(&WIN_IN_ONE.replace(" w ", " b "));
    let threats = client.json("threats");
    assert!(threats.as_array().unwrap().iter().any(|threat| threat["cell"] == "c7" && threat["by"][0] == "b1"));
    assert!(client.json("dangers")[0]["move"].as_str().unwrap().starts_with("Gb1xc1"));
}

#[test]
fn a_finished_game_still_gets_its_answers() {
    let mut client = Client::at(LOST);
    for question in ["ratings", "threats", "dangers"] {
        assert_eq!(client.ask(question), "[]");
    }
    assert_eq!(client.ask("plan"), "null");
}

#[test]
fn the_planner_alone_plays_the_plan_that_it_shows() {
    let mut client = Client::start();
    client.send("setoption name Plan value Fortress\nsetoption name PlannerOnly value true");
    let (plan, search) = (client.json("plan"), client.go(""));
    assert_eq!((&plan["global"]["kind"], advised(&plan)), (&"fortress".into(), &search.best.as_str().into()));
    assert!(search.lines[0].starts_with("info string plan fortress"));
    assert_eq!(search.nodes(), 1);
}

#[test]
fn risk_sets_the_mode_when_behind() {
    let mut client = Client::at("7h/7h/8/8/8/8/8/A3A3 w");
    assert_eq!(client.json("plan")["mode"], "normal");
    client.send("setoption name Risk value 100");
    assert_eq!(client.json("plan")["mode"], "risky");
}

#[test]
fn a_low_level_ends_by_itself_and_its_seed_decides_its_move() {
    let mut client = Client::start();
    client.send("setoption name Level value 1\nsetoption name Threads value 2");
    let mut choices = || -> Vec<String> {
        let mut choose = |seed| {
            client.send(&format!("setoption name Seed value {seed}\nposition fen {MIDDLEGAME}"));
            client.go("").best
        };
        (0..12).map(&mut choose).collect()
    };
    let first = choices();
    assert_eq!(choices(), first);
    assert!(first.iter().any(|choice| *choice != first[0]));
}

#[test]
fn uci_elo_takes_the_place_of_the_level_only_when_strength_is_limited() {
    let search = |options: &[&str]| {
        let mut client = Client::at(MIDDLEGAME);
        options.iter().for_each(|option| client.send(&format!("setoption name {option}")));
        let search = client.go("nodes 20000");
        (search.nodes(), search.best)
    };
    let limited = |elo| search(&["UCI_LimitStrength value true", "Level value 2", &format!("UCI_Elo value {elo}")]);
    assert_eq!(search(&["UCI_Elo value 300"]), search(&[]));
    assert_eq!(limited(1800), search(&["Level value 6"]));
    assert!(limited(1800).0 < limited(1950).0 && limited(1950).0 < limited(2100).0);
}
