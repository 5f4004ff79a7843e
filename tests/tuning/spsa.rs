use serde_json::json;

use crate::{Scratch, number};

const TUNE: &str = "tune spsa --variant small --nodes 100 --only tempo,futility_base --steps 10 --batch 4 --rate 0.2";

#[test]
fn a_run_ends_the_same_in_one_go_after_a_kill_and_in_units() {
    let scratch = Scratch::new();
    assert_eq!(scratch.last(&format!("{TUNE} --threads 1 --out whole"))["games"], 40);
    let changed = scratch.changed("default", "whole/coefficients.toml");
    assert!(!changed.is_empty() && changed.iter().all(|name| name == "tempo" || name == "futility_base"));
    assert!(scratch.text("whole/progress.svg").contains("futility_base"));

    let resumed = format!("{TUNE} --threads 3 --out resumed");
    scratch.kill_at(&resumed, "resumed/steps.journal", 120);
    assert_eq!(scratch.last(&resumed)["games"], 40);

    for left in [6, 2, 0] {
        scratch.write("units", scratch.run(&format!("{TUNE} --out spread --emit")));
        let results = scratch.run("tune spsa-unit units");
        scratch.write("results", results.lines().rev().chain(results.lines()).collect::<Vec<_>>().join("\n"));
        assert_eq!(scratch.last(&format!("{TUNE} --out spread --absorb results"))["steps_left"], left);
    }
    assert_eq!(scratch.run(&format!("{TUNE} --out spread --emit")), "");
    for folder in ["resumed", "spread"] {
        assert_eq!(scratch.text(&format!("{folder}/coefficients.toml")), scratch.text("whole/coefficients.toml"));
    }
    scratch
        .refuses(&format!("{TUNE} --seed 2 --out other --absorb results"), "line 1: it is the result of another run");
    scratch.refuses(&format!("{TUNE} --out early --absorb results"), "has not been handed out");
}

#[test]
fn a_value_that_loses_games_moves_the_right_way() {
    let scratch = Scratch::new();
    scratch.write("start.toml", "tower_1 = 600");
    let flags = "--variant small --nodes 100 --only tower_1 --steps 24 --batch 2 --probe 0.15 --rate 0.02";
    scratch.run(&format!("tune spsa {flags} --start start.toml --out run"));
    let value = number(&scratch.last("coefficients show run/coefficients.toml --only tower_1")["value"]);
    assert!(value < 500.0, "{value}");
}

#[test]
fn a_unit_of_version_1_still_plays() {
    // Both of its contestants are the same, so each pair of games is even.
    let result = Scratch::new().last("tune spsa-unit unit-1.jsonl");
    assert_eq!(result, json!({"version": 1, "run": 7, "step": 3, "lead": 0}));
}
