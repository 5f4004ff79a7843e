//! `variant`.

use serde_json::Value;

use crate::{objects, output, refusal};

fn value(report: &Value, key: &str) -> f64 {
    report[key]["value"].as_f64().unwrap()
}

#[test]
fn the_rules_are_shown_with_the_variants_own_numbers() {
    let text = output("variant show files=5,ranks=4,home_ranks=1,max_eats=2,max_mass=9,sow_min=12,quiet_limit=77", &[]);
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in ["5 files by 4 ranks", "3 units", "up to 2 towers", "Never", "77 plies", "a1a1a/5/5/A1A1A w 0 1"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(objects("variant show small", &[])[0]["home_ranks"], 2);
}

#[test]
fn a_mistyped_key_or_a_value_out_of_range_is_named() {
    assert!(refusal("variant show max_rang=3", &[]).contains("did you mean max_range"));
    assert!(refusal("variant test tiny files=9", &[]).contains("from 3 to 8"));
}

#[test]
fn a_comparison_finds_the_rule_that_was_changed() {
    let folder = tempfile::tempdir().unwrap();
    let without_sowing = "files=6,ranks=6,home_ranks=2,sow_min=15,max_mass=14";
    let arguments = ["small", without_sowing, "--out", folder.path().to_str().unwrap()];
    let reports = objects("variant test --games 40 --nodes 100", &arguments);
    let [small, changed, difference] = &reports[..] else { panic!("{reports:?}") };
    assert!(value(small, "sow") > 0.0 && value(changed, "sow") == 0.0);
    assert!(-value(difference, "sow") > difference["sow"]["error"].as_f64().unwrap());
    let shares = ["move", "eat", "merge", "sow", "burst", "birth"].map(|operation| value(small, operation));
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    for name in ["length", "moves", "centres", "towers", "operations-2"] {
        assert!(std::fs::read_to_string(folder.path().join(format!("{name}.svg"))).unwrap().starts_with("<svg"));
    }
}

#[test]
fn a_report_depends_on_its_seed_and_not_on_the_threads() {
    let report = |options| output(&format!("variant test tiny --games 20 --nodes 100 {options}"), &[]);
    assert_eq!(report("--threads 1"), report("--threads 3"));
    assert_ne!(report("--threads 1"), report("--seed 2"));
}

#[test]
fn a_first_move_that_wins_shows_and_the_swap_takes_it_away() {
    let line = "variant test tiny --games 2 --nodes 100 --strengths 100,4000 --strength-games 8";
    let report = &objects(line, &[])[0];
    assert!(value(report, "plain_4000") > 0.9 && value(report, "swap_4000") < 0.8, "{report}");
    let strengths = report["strengths"].as_array().unwrap();
    assert!(strengths.len() == 4 && strengths[0]["different_games"].as_u64() > Some(1) && report["offer"].is_string());
    assert!(objects("variant test tiny --games 2 --nodes 100 --strength-games 0", &[])[0]["offer"].is_null());
}

#[test]
fn an_offer_can_have_three_plies() {
    let report = &objects("variant test small --games 2 --nodes 100 --strengths 100 --offer-plies 3", &[])[0];
    assert_eq!(report["offer"].as_str().unwrap().split(' ').count(), 3);
}

#[test]
fn variants_that_are_compared_are_played_by_one_network_which_is_named() {
    let networks = |variants: &str| {
        let reports = objects(&format!("variant test {variants} --games 2 --nodes 20 --strength-games 0"), &[]);
        Vec::from_iter(reports.iter().filter_map(|report| Some(report.get("network")?.to_string().replace('"', ""))))
    };
    assert_eq!(networks("small files=6,ranks=6,home_ranks=2,max_mass=14"), ["small"; 2]);
    assert_eq!(networks("small tiny"), ["standard"; 2]);
    assert_eq!(networks("tiny small full"), ["tiny", "small", "full"]);
    assert_eq!(networks("tiny small --option Evaluation=coefficients"), ["null"; 2]);
}
