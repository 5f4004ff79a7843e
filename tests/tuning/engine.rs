use std::fs;

use crate::{Scratch, number};

const UNSEEN: &str = "--variant files=5,ranks=6,home_ranks=2";

fn profile_of(scratch: &Scratch, folder: &str) -> [Option<Vec<u8>>; 3] {
    ["coefficients.toml", "network.dcn", "chances.toml"].map(|name| fs::read(scratch.path(folder).join(name)).ok())
}

#[test]
fn a_new_variant_gains_a_network_and_a_killed_run_ends_the_same() {
    let scratch = Scratch::new();
    // A network that has hardly learned anything is soon improved on, with the games of one that has.
    scratch.run("selfplay --variant small --nodes 20 --games 20 --out few");
    scratch.run("train few --epochs 1 --held-out 0.3 --threads 1 --out poor.dcn");
    scratch.run(&format!("selfplay {UNSEEN} --nodes 40 --games 500 --no-pgn --out good"));
    let line = format!(
        "tune engine {UNSEEN} --option EvalFile=poor.dcn --data good --nodes 40 --games 200 --generations 1 --out"
    );
    let lines = scratch.json(&format!("{line} whole --threads 1"));
    let [network, total] = &lines[..] else { panic!("{lines:?}") };
    assert!(network["subject"] == "network" && network["kept"] == true, "{network}");
    assert!(number(&total["elo"]) > number(&total["elo_error"]), "{total}");
    assert!(scratch.text("whole/progress.svg").contains("Elo"));

    let resumed = format!("{line} resumed --threads 2");
    scratch.kill_at(&resumed, "resumed/generation-01/cheap.dcg", 3000);
    scratch.kill_at(&resumed, "resumed/progress.journal", 600);
    let again = scratch.json(&resumed);
    assert_eq!((&again[0], &again[1]["pentanomial"]), (network, &total["pentanomial"]));
    assert!(profile_of(&scratch, "resumed") == profile_of(&scratch, "whole"));
    assert!(scratch.run(&resumed).contains("The new engine is stronger"));

    let score = |option: &str| {
        scratch.last(&format!("analyse startpos {UNSEEN} --nodes 300 --option {option}"))["lines"][0]["score"].clone()
    };
    assert_eq!(score("Profile=whole"), score("EvalFile=whole/generation-01/network.dcn"));
    assert_ne!(score("Profile=whole"), score("EvalFile=poor.dcn"));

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
    assert_eq!((number(&total["elo"]), number(&total["elo_error"]), number(&total["games"])), (0.0, 0.0, 0.0));
    assert_eq!(profile_of(&scratch, "run"), profile_of(&scratch, "run/generation-00"));
    scratch.refuses("tune engine --minutes 1 --option Evaluation=coefficients --out other", "turns off the network");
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
fn the_users_edits_outlast_a_repeated_and_an_extended_run() {
    let scratch = Scratch::new();
    let line = "tune engine --variant tiny --nodes 20 --games 1 --out run --generations";
    scratch.run(&format!("{line} 1"));
    scratch.write("run/coefficients.toml", "version = 2\ntempo = 33\n");
    scratch.write("run/chances.toml", "version = 1\nmargin = [4, 0, 0]\nspread = [5, 0, 0]\n");
    let edited = profile_of(&scratch, "run");
    fs::remove_file(scratch.path("run/network.dcn")).unwrap();
    assert!(scratch.outputs(&format!("{line} 1"), 0).1.contains("chances.toml has been edited"));
    assert!(profile_of(&scratch, "run") == edited);
    scratch.run(&format!("{line} 2"));
    assert_eq!(
        [scratch.read("run/coefficients.toml"), scratch.read("run/chances.toml")].map(Some),
        [0, 2].map(|at| edited[at].clone())
    );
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
fn the_tuners_openings_are_level() {
    let scratch = Scratch::new();
    scratch.write("level.txt", scratch.run("tune openings --count 12"));
    let analyses = scratch.json("analyse level.txt --nodes 4000");
    let is_level = |analysis: &&serde_json::Value| number(&analysis["score"]["cp"]).abs() <= 200.0;
    assert!(analyses.iter().filter(is_level).count() >= 10, "{analyses:?}");
}
