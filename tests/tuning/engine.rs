use std::fs;

use crate::{Scratch, number};

const UNSEEN: &str = "--variant files=5,ranks=6,home_ranks=2";

fn profile_of(scratch: &Scratch, folder: &str) -> [Option<Vec<u8>>; 3] {
    ["coefficients.toml", "network.dcn", "chances.toml"].map(|name| fs::read(scratch.path(folder).join(name)).ok())
}

#[test]
fn a_new_variant_gains_a_network_and_a_killed_run_ends_the_same() {
    let scratch = Scratch::new();
    let start = "--option Coefficients=mass-only.toml";
    let line = format!("tune engine {UNSEEN} {start} --nodes 40 --games 120 --generations 2 --out");
    let lines = scratch.json(&format!("{line} whole --threads 1"));
    let [adoption, network, total] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((&adoption["subject"], &adoption["kept"]), (&"adoption".into(), &true.into()));
    assert!(network["subject"] == "network" && number(&network["selfplay_games"]) >= 120.0);
    assert!(number(&total["elo"]) > number(&total["elo_error"]), "{total}");
    assert!(scratch.text("whole/progress.svg").contains("Elo"));

    let resumed = format!("{line} resumed --threads 2");
    scratch.kill_at(&resumed, "resumed/progress.journal", 200);
    scratch.kill_at(&resumed, "resumed/generation-02/cheap.dcg", 3000);
    let again = scratch.json(&resumed);
    assert_eq!((&again[..2], &again[2]["pentanomial"]), (&lines[..2], &total["pentanomial"]));
    assert_eq!(profile_of(&scratch, "resumed"), profile_of(&scratch, "whole"));
    assert!(scratch.run(&resumed).contains("The new engine is stronger"));

    let score = |options: &str| {
        scratch.last(&format!("analyse startpos {UNSEEN} --nodes 300 {options}"))["lines"][0]["score"].clone()
    };
    assert_eq!(
        score("--option Profile=whole"),
        score(&format!("{start} --option EvalFile=whole/network.dcn --option Evaluation=network"))
    );
    assert_ne!(score("--option Profile=whole"), score(start));
    let (_, notes) = scratch.outputs("analyse startpos --nodes 50 --option Profile=whole", 0);
    assert!(notes.contains("not standard, so its network and chances are not used"), "{notes}");

    let on = format!("tune engine {UNSEEN} --nodes 20 --games 8 --generations 1 --start whole --out");
    assert_eq!(scratch.json(&format!("{on} next"))[0]["subject"], "network");
    assert_eq!(profile_of(&scratch, "next/generation-00"), profile_of(&scratch, "whole"));
    scratch.refuses(&format!("{on} whole"), "is an input");
    fs::copy("core/data/small.dcn", scratch.path("whole/network.dcn")).unwrap();
    scratch.refuses(&format!("{on} next"), "holds a different run");
}

#[test]
fn a_run_that_gains_nothing_says_so_and_leaves_its_start() {
    let scratch = Scratch::new();
    let line = "tune engine --variant tiny --nodes 30 --minutes 0.000001 --out run";
    assert!(scratch.run(line).contains("Nothing was gained"));
    let total = scratch.last(line);
    assert_eq!((number(&total["elo"]), number(&total["elo_error"]), number(&total["games"])), (0.0, 0.0, 8.0));
    assert_eq!(profile_of(&scratch, "run"), profile_of(&scratch, "run/generation-00"));
    scratch.refuses("tune engine --minutes 1 --option Set=tempo=3 --out other", "turn the network off");
    scratch.refuses("tune engine --minutes 1 --start . --out other", "it is not a profile");
    scratch.refuses("tune engine --minutes 1 --data absent.dcg --out other", "absent.dcg");
    assert!(!scratch.path("other").exists());
}

#[test]
fn margins_have_their_turn_after_two_networks_that_lost() {
    let scratch = Scratch::new();
    // One pair of games cannot show a gain, unless the candidate wins both.
    let lines = scratch.json("tune engine --variant tiny --nodes 30 --games 1 --generations 4 --out run");
    let turn = 2 + lines.windows(2).position(|pair| pair.iter().all(|line| line["kept"] == false)).unwrap();
    assert!(lines[..turn].iter().all(|line| line["subject"] == "network"), "{lines:?}");
    assert_eq!((&lines[turn]["subject"], &lines[turn]["kept"]), (&"margins".into(), &false.into()), "{lines:?}");
    let changed = scratch.changed("default", &format!("run/generation-0{}/coefficients.toml", turn + 1));
    assert!(!changed.is_empty() && changed.iter().all(|name| !name.starts_with("tower")), "{changed:?}");
    assert!(scratch.changed("default", "run/coefficients.toml").iter().all(|name| name.starts_with("rate_")));
}

#[test]
fn a_built_in_variant_can_learn_anew_from_another_variants_network() {
    let scratch = Scratch::new();
    fs::copy("core/data/standard.dcn", scratch.path("standard.dcn")).unwrap();
    let line = "tune engine --variant small --nodes 30 --games 100 --generations 1";
    scratch.run(&format!("{line} --out own"));
    scratch.run(&format!("{line} --option EvalFile=standard.dcn --out anew"));
    let file = |folder: &str, name: &str| fs::read(scratch.path(folder).join(name)).unwrap();
    assert_eq!(file("anew/generation-00", "network.dcn"), fs::read("core/data/small.dcn").unwrap());
    assert_eq!(file("anew/generation-01", "cheap.dcg"), file("own/generation-01", "cheap.dcg"));
    assert_ne!(file("anew/generation-01", "network.dcn"), file("own/generation-01", "network.dcn"));
}

#[test]
fn a_run_goes_on_with_its_own_limit_and_refuses_another() {
    let scratch = Scratch::new();
    let line = "tune engine --variant tiny --games 1 --generations 1 --out run";
    let first = scratch.json(&format!("{line} --nodes 30"));
    assert_eq!(scratch.json(line)[0], first[0]);
    scratch.refuses(&format!("{line} --nodes 31"), "holds a different run");
}

#[test]
fn a_profile_gives_its_chances_everywhere_and_a_damaged_one_is_refused_by_file() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("p")).unwrap();
    scratch.write("p/coefficients.toml", "version = 1\n");
    scratch.refuses("chances --option Profile=p", "the option Coefficients loads");
    // So wide a margin makes every score a draw.
    scratch.write("p/chances.toml", "\u{feff}version = 1\r\nmargin = [20, 0, 0]\r\nspread = [5, 0, 0]");
    let analysis = scratch.last("analyse startpos --nodes 50 --option Profile=p");
    let table = scratch.last("chances --option Profile=p");
    for chances in [&analysis["chances"], &analysis["lines"][0]["chances"], &table["chances"]] {
        assert_eq!(chances["draw"], 1000);
    }
    scratch.write("p/network.dcn", "text");
    scratch.refuses("chances --option Profile=p", "network.dcn: it is not a dualchess network");
    scratch.write("p/chances.toml", "version = 1\nmargin = 3\n");
    scratch.refuses("chances --option Profile=p", "chances.toml: line 2");
}

#[test]
fn a_unit_as_first_released_is_played() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("profile")).unwrap();
    scratch.write("profile/coefficients.toml", "version = 1\n");
    scratch.write("profile/chances.toml", "version = 1\nmargin = [4, 0, 0]\nspread = [5, 0, 0]\n");
    let [family, pairs] = &scratch.json("tune engine-unit engine-unit-1.jsonl")[..] else { panic!() };
    assert!(family["id"] == 7 && !family["played"]["games"].as_array().unwrap().is_empty());
    assert_eq!(pairs["played"]["half_points"], serde_json::json!([2, 2]));
}

#[test]
fn the_tuners_openings_are_level() {
    let scratch = Scratch::new();
    scratch.write("level.txt", scratch.run("tune openings --count 12"));
    let analyses = scratch.json("analyse level.txt --nodes 4000");
    let is_level = |analysis: &&serde_json::Value| number(&analysis["score"]["cp"]).abs() <= 150.0;
    assert!(analyses.iter().filter(is_level).count() >= 10, "{analyses:?}");
}
