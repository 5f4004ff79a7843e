//! `perft`, `bench` and `completions`, and what holds for every subcommand.

use std::process::Output;

use serde_json::Value;

use crate::client::{converse, program};
use crate::{MIDDLEGAME, WIN_IN_ONE};

fn run(arguments: &[&str]) -> Output {
    program().args(arguments).output().unwrap()
}

fn text(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(arguments: &[&str]) -> Vec<Value> {
    text(&[arguments, &["--json"]].concat()).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn nodes(lines: &[Value]) -> Vec<u64> {
    lines.iter().map(|line| line["nodes"].as_u64().unwrap()).collect()
}

#[test]
fn perft_counts_a_list_as_the_reference_does() {
    let reference = include_str!("../../positions/perft.txt").lines().filter_map(|line| line.split_once("; perft "));
    let expected: Vec<u64> = reference.map(|(_, counts)| counts.split(' ').next().unwrap().parse().unwrap()).collect();
    assert!(!expected.is_empty());
    assert_eq!(nodes(&json(&["perft", "1", concat!(env!("CARGO_MANIFEST_DIR"), "/positions/perft.txt")])), expected);
    assert_eq!(nodes(&json(&["perft", "0"])), [1]);
}

#[test]
fn divided_counts_add_up_and_agree_with_the_protocol() {
    let unquoted: Vec<&str> = WIN_IN_ONE.split(' ').collect();
    let mut lines = json(&[&["perft", "2", "--divide"], &unquoted[..]].concat());
    let total = lines.pop().unwrap();
    assert_eq!(total["nodes"], nodes(&lines).iter().sum::<u64>());
    let mut expected: Vec<_> =
        lines.iter().map(|line| format!("{}: {}", line["move"].as_str().unwrap(), line["nodes"])).collect();
    expected.extend([format!("nodes {}", total["nodes"]), "readyok".into()]);
    assert_eq!(converse(format!("position fen {WIN_IN_ONE}\ngo perft 2\nisready\nquit\n")), expected);
}

#[test]
fn the_bench_signature_repeats() {
    let mut counts = nodes(&json(&["bench", "--depth", "3"]));
    let total = counts.pop().unwrap();
    assert_eq!(counts.iter().sum::<u64>(), total);
    assert!(text(&["bench", "--depth", "3"]).lines().last().unwrap().starts_with(&format!("{total} nodes ")));
}

#[test]
fn bench_searches_each_position_of_a_file_afresh() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("{MIDDLEGAME}\r\nstartpos ; variant tiny\r\n{MIDDLEGAME}")).unwrap();
    let counts =
        nodes(&json(&["bench", "--depth", "4", "--option", "hash=2", "--positions", file.path().to_str().unwrap()]));
    assert_eq!((counts.len(), counts[0]), (4, counts[2]));
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_is_2() {
    let cases: [(&[&str], i32, &str); 8] = [
        (&["perft", "1", "8/8/8 w"], 1, "has 3 ranks"),
        (&["perft", "1", "startpos moves Ra1a8"], 1, "needs reserve"),
        (&["perft", "1", "missing.txt"], 1, "missing.txt: cannot be read"),
        (&["perft", "1", "--variant", "huge"], 1, "unknown variant"),
        (&["bench", "--option", "Hash=0"], 1, "from 1 to"),
        (&["bench", "--option", "Hash"], 2, "NAME=VALUE"),
        (&["perft", "65"], 2, "65"),
        (&["prefit"], 2, "unrecognized subcommand"),
    ];
    for (arguments, status, cause) in cases {
        let output = run(arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn every_subcommand_has_an_example_and_is_completed() {
    let (help, completions) = (text(&["--help"]), text(&["completions", "bash"]));
    let listed = help.lines().take_while(|&line| line != "Options:").filter(|line| line.starts_with("  "));
    let names: Vec<_> =
        listed.filter_map(|line| line[2..].split(' ').next()).filter(|&name| !name.is_empty()).collect();
    assert!(names.contains(&"perft"));
    for name in names {
        assert!(text(&[name, "--help"]).contains(&format!("  dualchess {name}")), "{name} has no example");
        assert!(completions.contains(name));
    }
}
