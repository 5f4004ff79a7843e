use crate::{Scratch, number};

#[test]
fn mass_alone_is_improved_on_and_a_killed_run_ends_the_same() {
    let scratch = Scratch::new();
    let line = "tune auto --variant small --nodes 60 --generations 1 --start mass-only.toml --option Evaluation=coefficients --out";
    let lines = scratch.json(&format!("{line} whole --threads 1"));
    let [generation, total] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(generation["kept"], true);
    assert!(number(&total["elo"]) > 0.0 && total["significant"] == true, "{total}");
    assert!(!scratch.changed("mass-only.toml", "whole/coefficients.toml").is_empty());
    assert!(scratch.text("whole/progress.svg").contains("Elo"));

    let resumed = format!("{line} resumed --threads 2");
    scratch.kill_at(&resumed, "resumed/generation-01/games.dcg", 5000);
    scratch.kill_at(&resumed, "resumed/progress.journal", 600);
    let again = scratch.json(&resumed);
    assert_eq!((&again[0], &again[1]["pentanomial"]), (generation, &total["pentanomial"]));
    assert_eq!(scratch.text("resumed/coefficients.toml"), scratch.text("whole/coefficients.toml"));
}

#[test]
fn a_spoiled_value_is_mended_on_top_of_the_network_and_the_folder_is_a_profile() {
    let scratch = Scratch::new();
    scratch.write("spoiled.toml", "version = 2\ntower_1 = 500");
    let total = scratch
        .last("tune auto --variant tiny --nodes 40 --generations 1 --start spoiled.toml --only tower_1 --out run");
    assert!(number(&total["elo"]) > number(&total["elo_error"]), "{total}");
    assert_eq!(scratch.changed("spoiled.toml", "run/coefficients.toml"), ["tower_1"]);
    assert_eq!(scratch.outputs("analyse startpos --variant tiny --nodes 20 --option Profile=run", 0).1, "");
}

#[test]
fn with_no_time_to_confirm_anything_the_start_is_kept() {
    let scratch = Scratch::new();
    let line =
        "tune auto --variant files=3,ranks=3,home_ranks=1,quiet_limit=10 --nodes 50 --minutes 0.000001 --out run";
    assert!(scratch.run(line).contains("Nothing was gained"));
    assert!(scratch.changed("default", "run/coefficients.toml").is_empty());
    assert_eq!(scratch.last(line)["generations"], 1);
    scratch.refuses(&format!("{line} --freeze tempo"), "tempo was tuned and is now frozen");
    scratch.outputs("tune auto --out run", 2);
}
