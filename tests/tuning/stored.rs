//! Runs that other builds began. The samples that end in `-1` have manifests of version 1.

use std::fs;

use serde_json::Value;

use crate::{Scratch, number};

const ANOTHER_BUILD: &str = "was made by another build";

fn builds(scratch: &Scratch, folder: &str) -> Vec<Value> {
    let manifest: Value = serde_json::from_slice(&scratch.read(&format!("{folder}/run.json"))).unwrap();
    manifest["builds"].as_array().unwrap().clone()
}

#[test]
fn self_play_of_either_version_goes_on_says_so_and_records_it() {
    let scratch = Scratch::new();
    for folder in ["selfplay-1", "selfplay-2"] {
        let line = format!("selfplay --variant tiny --nodes 20 --option Evaluation=network --out {folder}");
        let (games, manifest) =
            (scratch.read(&format!("{folder}/games.dcg")), scratch.read(&format!("{folder}/run.json")));
        scratch.refuses(&format!("{line} --games 2 --option Set=tempo=12"), "tempo was 11 and is now 12");
        assert_eq!(scratch.read(&format!("{folder}/run.json")), manifest);
        let notes = |games: u32| scratch.outputs(&format!("{line} --option Set=tempo=11 --games {games}"), 0).1;
        assert_eq!([2, 3, 4].map(|games| notes(games).contains(ANOTHER_BUILD)), [false, true, false]);
        let [_, ours] = &builds(&scratch, folder)[..] else { panic!() };
        assert!(ours["from"] == "game 2" && ours["build"] == scratch.run("work --build").trim());
        assert!(scratch.read(&format!("{folder}/games.dcg")).starts_with(&games));
    }
}

#[test]
fn a_part_of_version_1_is_absorbed_only_if_no_coefficient_was_set() {
    let scratch = Scratch::new();
    let line = "selfplay --variant tiny --nodes 20 --option Evaluation=network --games 2 --absorb selfplay-1 --out";
    scratch.refuses(&format!("{line} other"), "tempo was 11");
    let unedited = scratch.text("selfplay-1/run.json").replace("\"tempo\": 11", "\"tempo\": 105");
    scratch.write("selfplay-1/run.json", unedited);
    scratch.run(&format!("{line} whole"));
}

#[test]
fn other_built_in_coefficients_block_no_resume() {
    let scratch = Scratch::new();
    for (folder, line) in [
        ("selfplay-first", "selfplay --variant tiny --nodes 20 --games 2"),
        ("spsa-first", "tune spsa --variant tiny --nodes 20 --steps 2 --batch 1 --pairs 1"),
    ] {
        scratch.refuses(&format!("{line} --option Set=rate_risk=-7 --out {folder}"), "holds a different run");
        assert!(scratch.outputs(&format!("{line} --out {folder}"), 0).1.contains(ANOTHER_BUILD));
    }
}

#[test]
fn spsa_of_version_1_arrives_at_its_own_values_again() {
    let scratch = Scratch::new();
    let result = scratch.read("spsa-1/coefficients.toml");
    scratch.run(
        "tune spsa --variant small --only tower_2,late_move_base,time_fall --steps 4 --batch 2 --rate 0.3 --out spsa-1",
    );
    assert_eq!(scratch.read("spsa-1/coefficients-1.toml"), result);
    let value = |file: &str| scratch.last(&format!("coefficients show spsa-1/{file} --only tower_2"))["value"].clone();
    assert_eq!(value("generation-01/coefficients.toml"), value("coefficients-1.toml"));
    assert_ne!(value("generation-01/coefficients.toml"), value("generation-00/coefficients.toml"));
    scratch.run("analyse startpos --nodes 20 --option Profile=spsa-1");
}

#[test]
fn the_loops_of_version_1_keep_their_generations_and_go_on() {
    let scratch = Scratch::new();
    let auto = "tune auto --variant tiny --minutes 0.000001 --out auto-1";
    assert_eq!(scratch.json(auto)[0]["selfplay_games"], 8);
    assert!(
        scratch.changed("auto-1/generation-00/coefficients.toml", "auto-1/generation-01/coefficients.toml").is_empty()
    );
    scratch.run("analyse startpos --nodes 20 --option Profile=auto-1");

    let engine = "tune engine --variant files=5,ranks=4,home_ranks=1 --games 24 --out engine-1";
    fs::write(scratch.path("engine-1/chances.toml"), scratch.text("engine-1/chances.toml") + "# mine\n").unwrap();
    assert_eq!(number(&scratch.last(&format!("{engine} --generations 1"))["elo"]).round(), 338.0);
    assert_eq!(builds(&scratch, "engine-1").len(), 1);
    let (report, notes) = scratch.outputs(&format!("{engine} --generations 2"), 0);
    assert!(report.contains("Generation 2") && notes.contains(ANOTHER_BUILD), "{report}{notes}");
    assert_eq!(builds(&scratch, "engine-1")[1]["from"], "generation 2");
    assert!(scratch.text("engine-1/chances.toml").ends_with("# mine\n"));
}
