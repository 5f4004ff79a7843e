//! Which network plays, what coefficients do to it, and stored coefficients and profiles.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, value};
use crate::{MIDDLEGAME, positions};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FIRST_VERSION: &str = include_str!("samples/coefficients-1.toml");
const SECOND_VERSION: &str = include_str!("samples/coefficients-2.toml");
const THIRD_VERSION: &str = include_str!("samples/coefficients-3.toml");

/// An engine with these options, and what it said about them.
fn hearing(settings: &[&str]) -> (Client, Vec<String>) {
    let mut client = Client::start();
    for (name, value) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        client.send(&format!("setoption name {name} value {value}"));
    }
    let said = client.synchronise();
    (client, said)
}

fn with(settings: &[&str]) -> Client {
    let (client, said) = hearing(settings);
    assert_eq!(said, [""; 0], "{settings:?}");
    client
}

fn scores(client: &mut Client) -> Vec<i64> {
    let score = |fen| {
        client.send(&format!("position fen {fen}"));
        client.json("eval")["score"].as_i64().unwrap()
    };
    positions(include_str!("../../positions/speed.txt")).take(6).map(score).collect()
}

fn lines(client: &mut Client) -> Vec<String> {
    let line = |fen| {
        client.send(&format!("position fen {fen}"));
        let search = client.go("nodes 1500");
        assert!(search.lines.iter().all(|line| !line.contains("warning") && !line.contains("error")));
        format!("{} {}", value(search.last_info(), "score"), search.last_info().split_once(" pv ").unwrap().1)
    };
    positions(include_str!("../../positions/advice.txt")).take(8).map(line).collect()
}

/// A folder with these coefficients, and with the built-in network and chances of `small`.
fn profile(coefficients: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("coefficients.toml"), coefficients).unwrap();
    for (from, to) in [("small.dcn", "network.dcn"), ("small.chances.toml", "chances.toml")] {
        std::fs::copy(Path::new(ROOT).join("core/data").join(from), folder.path().join(to)).unwrap();
    }
    folder
}

fn as_profile(folder: &TempDir) -> String {
    format!("Profile={}", folder.path().display())
}

fn as_file(folder: &TempDir) -> String {
    format!("Coefficients={}", folder.path().join("coefficients.toml").display())
}

fn small_network() -> String {
    format!("EvalFile={ROOT}/core/data/small.dcn")
}

#[test]
fn a_network_plays_unless_the_evaluation_is_coefficients() {
    let (file, folder) = (small_network(), profile(SECOND_VERSION));
    let cases: [(&[&str], Value); 8] = [
        (&[], json!("standard")),
        (&["Set=tempo=1"], json!("standard")),
        (&[&as_file(&folder)], json!("standard")),
        (&["Rules=max_eats=2"], json!("standard")),
        (&["Rules=files=5,ranks=5,home_ranks=2"], json!("small")),
        (&[&file], json!("small")),
        (&[&as_profile(&folder), "UCI_Variant=full"], json!("small")),
        (&["Evaluation=coefficients", &file], Value::Null),
    ];
    for (settings, network) in cases {
        let mut client = with(settings);
        let eval = client.json("eval");
        assert_eq!(eval["network"], network, "{settings:?}");
        assert_eq!(eval["evaluation"], if network.is_null() { "coefficients" } else { "network" });
        assert!(client.go("depth 2").lines.iter().all(|line| !line.contains("warning") && !line.contains("error")));
    }
}

#[test]
fn the_parts_of_the_score_are_the_network_and_what_the_coefficients_change() {
    let eval = |settings: &[&str]| {
        let mut client = with(settings);
        client.send(&format!("position fen {MIDDLEGAME}"));
        client.json("eval")
    };
    let number = |value: &Value| value.as_i64().unwrap();
    let (plain, changed) = (eval(&[]), eval(&["Set=tower_4=600,kernel_peak_2=60"]));
    assert_eq!(plain["parts"], json!({"network": plain["score"]}));
    assert_eq!(changed["parts"]["network"], plain["score"]);
    let change = |key: &str| number(&changed[key]) - number(&plain[key]);
    assert!(change("score") == change("coefficient_score") && change("score") > 100);
    for eval in [changed, eval(&["Evaluation=coefficients"])] {
        assert_eq!(eval["parts"].as_object().unwrap().values().map(number).sum::<i64>(), number(&eval["score"]));
    }
}

#[test]
fn unedited_coefficients_play_the_very_same_lines() {
    let (built_in, first) = (lines(&mut with(&[])), profile(FIRST_VERSION));
    let shipped = format!("Coefficients={ROOT}/core/data/coefficients.toml");
    let (second, third) = (profile(SECOND_VERSION), profile(THIRD_VERSION));
    for setting in ["Set=futility_margin=65", &shipped, &as_file(&first), &as_file(&second), &as_file(&third)] {
        assert_eq!(lines(&mut with(&[setting])), built_in, "{setting}");
    }
    assert_ne!(lines(&mut with(&["Set=tower_4=600"])), built_in);
}

#[test]
fn a_rating_weight_makes_the_engine_fond_or_shy_of_an_operation() {
    let merges = |pairs: &str| {
        let mut client = with(&[&format!("Set={pairs}")]);
        let is_merge = |fen: &&str| {
            client.send(&format!("position fen {fen}"));
            client.go("nodes 1000").best.starts_with('B')
        };
        positions(include_str!("../../positions/advice.txt")).take(40).filter(is_merge).count()
    };
    let [shy, usual, fond] = ["rate_merge=-600", "", "rate_merge=600"].map(merges);
    assert!(shy + 2 < usual && usual + 2 < fond, "{shy}, {usual} and {fond} of 40");

    let mut shy = with(&["Set=rate_merge=-600"]);
    shy.send("position fen aa5a/8/3b4/8/3E4/8/8/AA5A w");
    assert_eq!(shy.go("depth 4").best, "Bd4md6", "only good moves compete");
}

/// The scores are those that version 0.1.0 gives.
#[test]
fn a_file_of_version_1_keeps_its_scores_without_the_network() {
    let partial = "version = 1\ntower_4 = 550\nkernel_rim_2 = 30\nlate_move_base = 20\n";
    for (text, expected) in [(FIRST_VERSION, [105, 2036, 22, 470, -263, 30]), (partial, [105, 2089, 73, 678, -308, 92])]
    {
        let folder = profile(text);
        for setting in [as_file(&folder), as_profile(&folder)] {
            assert_eq!(scores(&mut hearing(&[&setting, "Evaluation=coefficients"]).0), expected);
            assert_eq!(scores(&mut hearing(&["Evaluation=coefficients", &setting]).0), expected);
        }
    }
}

#[test]
fn a_profile_of_version_1_keeps_the_scores_of_its_network() {
    let network = scores(&mut with(&[&small_network()]));
    assert_eq!(scores(&mut with(&[&as_profile(&profile(FIRST_VERSION))])), network);

    let edited = FIRST_VERSION.replace("tempo = 105", "tempo = 7");
    let (mut client, said) = hearing(&[&as_profile(&profile(&edited))]);
    assert!(said.len() == 1 && said[0].contains("in which tempo and"), "{said:?}");
    assert_eq!(scores(&mut client), network);
    assert_ne!(scores(&mut with(&[&as_profile(&profile("version = 2\ntempo = 7"))])), network);
}

#[test]
fn a_profile_that_has_lost_its_network_is_refused() {
    // Version 1 allowed a profile to have none.
    for (text, answer) in [(SECOND_VERSION, "info string error: "), (FIRST_VERSION, "info string warning: ")] {
        let folder = profile(text);
        std::fs::remove_file(folder.path().join("network.dcn")).unwrap();
        let (_, said) = hearing(&[&as_profile(&folder)]);
        assert!(said.len() == 1 && said[0].starts_with(answer) && said[0].contains("network.dcn"), "{said:?}");
    }
}

#[test]
fn a_lone_tower_has_a_gradient_as_far_as_it_reaches() {
    for (mass, letter) in (1_usize..).zip('A'..='O') {
        let field = Client::at(&format!("8/8/8/8/8/8/8/{letter}7 w")).ask("field");
        let mut by_distance = [0; 15];
        for (cell, force) in field.split(' ').enumerate() {
            by_distance[cell / 8 + cell % 8] = force.parse::<i32>().unwrap();
        }
        assert!(by_distance.is_sorted_by_key(|force| -force) && by_distance[0] > by_distance[1], "{by_distance:?}");
        assert!(by_distance[mass.min(6)] > 0 && by_distance[mass.min(6) + 2] == 0, "{by_distance:?}");
    }
}
