//! `tablebase`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Case, objects, output, refusal, run};

/// Tables of `tiny` up to mass 3, in version 1 of the format.
const SAMPLE: &str = "tests/solve/sample";

fn build(variant: &str, mass: u8) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    output(&format!("tablebase build --variant {variant} --mass {mass} --out"), &[name(&folder)]);
    folder
}

fn name(folder: &TempDir) -> &str {
    folder.path().to_str().unwrap()
}

fn census(variant: &str) -> Vec<Value> {
    let lines = include_str!("../../positions/census.jsonl").lines().map(|line| serde_json::from_str(line).unwrap());
    lines.filter(|line: &Value| line["variant"] == variant).collect()
}

#[test]
fn tables_agree_with_the_reference_census_and_endings() {
    for (variant, mass) in [("tiny", 5), ("standard", 3)] {
        let folder = build(variant, mass);
        assert_eq!(objects("tablebase stats", &[name(&folder)]), census(variant));

        let mut cases = Case::all(include_str!("../../positions/endings.txt"));
        cases.retain(|case| case.field("variant") == Some(variant));
        let list: String = cases.iter().map(|case| format!("{}\n", case.0)).collect();
        let answers = String::from_utf8(run("tablebase probe --json", &[name(&folder), "-"], &list).stdout).unwrap();
        assert_eq!(answers.lines().count(), cases.len());
        for (case, answer) in cases.iter().zip(answers.lines()) {
            let answer: Value = serde_json::from_str(answer).unwrap();
            let plies = case.field("plies").unwrap().parse::<usize>().ok();
            assert_eq!(json!([answer["result"], answer["plies"]]), json!([case.result(), plies]), "{case:?}");
            let play = |at: dualchess::Position, mv: &Value| at.play(at.parse_move(mv.as_str()?).ok()?);
            let end = answer["line"].as_array().unwrap().iter().try_fold(case.position(), play).unwrap();
            assert_eq!(end.legal_moves().is_empty(), plies.is_some(), "{case:?}");
        }
    }
}

#[test]
fn tables_of_unusual_rules_agree_with_their_successors() {
    for (variant, mass) in [
        ("files=3,ranks=3,home_ranks=1", 8),
        ("files=4,ranks=3,home_ranks=1,sow_min=2,burst_min=2,sow_max=2,max_eats=1", 6),
        ("files=3,ranks=6,home_ranks=1,max_range=2,burst_min=3", 5),
    ] {
        let folder = build(variant, mass);
        assert_eq!(objects("tablebase verify", &[name(&folder)]).len(), usize::from(mass) - 1);
    }
}

#[test]
fn the_committed_sample_still_opens() {
    assert_eq!(objects("tablebase stats", &[SAMPLE]), census("tiny")[..2]);
    output("tablebase verify", &[SAMPLE]);
    assert!(objects("tablebase bench", &[SAMPLE])[0]["warm_ns"].as_u64() > Some(0));
}

#[test]
fn no_win_is_claimed_past_the_quiet_limit() {
    let probe = |quiet: u64| objects("tablebase probe", &[SAMPLE, &format!("3a/4/4/1A2 w {quiet}")]).remove(0);
    let plies = probe(0)["plies"].as_u64().unwrap();
    assert_eq!(probe(100 - plies)["result"], "win");
    assert_eq!(json!([probe(101 - plies)["result"], probe(101 - plies)["plies"]]), json!(["draw", plies]));
}

#[test]
fn a_larger_build_keeps_the_tables_that_are_there() {
    let folder = build("tiny", 3);
    let built = objects("tablebase build --variant tiny --mass 4 --out", &[name(&folder)]);
    assert_eq!(Vec::from_iter(built.iter().map(|table| &table["reused"])), [true, true, false]);
    assert!(refusal("tablebase build --mass 3 --out", &[name(&folder)]).contains("for variant tiny, not standard"));
}

#[test]
fn damaged_missing_and_mismatched_files_are_refused_with_the_reason() {
    let whole = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(SAMPLE).join("mass-2.dtb")).unwrap();
    let changed = |at: usize| Vec::from_iter(whole.iter().enumerate().map(|(i, byte)| byte ^ (2 * u8::from(i == at))));
    let (folder, other) = (build("tiny", 3), build("small", 2));
    let path = folder.path().join("mass-2.dtb");
    for (contents, reason) in [
        (changed(whole.len() - 9), "checksum"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (changed(8), "version 3"),
        (Vec::new(), "not a tablebase"),
        (fs::read(folder.path().join("mass-3.dtb")).unwrap(), "holds mass 3"),
        (fs::read(other.path().join("mass-2.dtb")).unwrap(), "variant tiny, not small"),
    ] {
        fs::write(&path, contents).unwrap();
        for command in ["tablebase stats", "tablebase verify", "solve startpos --tablebase"] {
            assert!(refusal(command, &[name(&folder)]).contains(reason), "{reason}");
        }
    }
    fs::remove_file(path).unwrap();
    assert!(refusal("tablebase stats", &[name(&folder)]).contains("mass-2.dtb"));
    assert!(refusal("tablebase stats positions", &[]).contains("holds no tables"));
    assert!(refusal("tablebase stats --variant small", &[SAMPLE]).contains("variant tiny, not small"));
    assert!(refusal("tablebase probe", &[SAMPLE, "startpos"]).contains("total mass of 8"));
}

#[test]
fn a_build_that_is_too_large_is_refused_before_it_starts() {
    let folder = tempfile::tempdir().unwrap();
    assert!(refusal("tablebase build --mass 7 --memory 2048 --out", &[name(&folder)]).contains("MiB of memory"));
    assert!(refusal("tablebase build --mass 9 --out", &[name(&folder)]).contains("from 2 to 8"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
