//! Setting options.

use crate::client::{Client, converse, starting_with, value};
use crate::{MIDDLEGAME, START};

fn refusal(setting: &str) -> String {
    let mut client = Client::start();
    client.send(&format!("setoption name {setting}"));
    let lines = client.synchronise();
    assert_eq!(lines.len(), 1, "{setting}");
    assert_eq!(client.ask("fen"), START);
    lines[0].strip_prefix("info string error: ").unwrap().to_owned()
}

#[test]
fn every_option_takes_its_own_default_and_is_in_the_reference() {
    let hello = converse("uci\n");
    let mut client = Client::start();
    for option in starting_with(&hello, "option name ") {
        let (name, kind) = option["option name ".len()..].split_once(" type ").unwrap();
        assert!(include_str!("../../protocol/options.md").contains(&format!("`{name}`")), "{name}");
        let default = if kind == "button" { String::new() } else { format!(" value {}", value(kind, "default")) };
        client.send(&format!("setoption name {}{default}", name.to_uppercase()));
    }
    assert_eq!(client.synchronise(), [""; 0]);
    assert_eq!(client.go("depth 4").nodes(), Client::start().go("depth 4").nodes());
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    assert_eq!(refusal("Hash value 99999999"), "Hash: '99999999' is not a whole number from 1 to 65536");
    assert_eq!(refusal("Threads value 0"), "Threads: '0' is not a whole number from 1 to 256");
    assert_eq!(refusal("Ponder value maybe"), "Ponder: 'maybe' is not true or false");
    assert_eq!(refusal("Treads value 2"), "unknown option 'Treads' (did you mean Threads?)");
    assert_eq!(refusal("UCI_Variant value chess"), "UCI_Variant: 'chess' is not one of standard, full, small, tiny");
    assert!(refusal("Rules value ranks=5").contains("home_ranks"));
    assert!(refusal("Set value tempoo=1").contains("did you mean tempo?"));
    assert!(refusal("Coefficients value no such file.toml").contains("no such file.toml: cannot be read"));
    for option in ["Rules", "Coefficients", "EvalFile"] {
        assert_eq!(refusal(&format!("{option} value -")), format!("{option}: -: it is not an ordinary file"));
    }
}

#[test]
fn rules_wins_over_the_named_variant_in_either_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my  rules.toml");
    std::fs::write(&path, "\u{feff}files = 5\r\n").unwrap();
    let (named, rules) =
        ("setoption name UCI_Variant value tiny", format!("setoption name Rules value {}", path.display()));
    for settings in [format!("{named}\n{rules}"), format!("{rules}\n{named}")] {
        let mut client = Client::start();
        client.send(&format!("{settings}\nucinewgame"));
        assert_eq!(client.json("rules")["variant"], "files=5");
        client.send("setoption name Rules value");
        assert_eq!(client.ask("fen"), "1a1a/a1a1/1A1A/A1A1 w 0 1");
    }
}

#[test]
fn only_a_change_of_rules_resets_the_position() {
    let mut client = Client::at(MIDDLEGAME);
    client.send("setoption name UCI_Variant value standard\nsetoption name Rules value max_mass=15");
    assert_eq!(client.ask("fen"), MIDDLEGAME);
    client.send("setoption name Rules value max_mass=14");
    assert_eq!(client.ask("fen"), START);
}

#[test]
fn pairs_lie_over_a_coefficients_file_in_either_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tempo.toml");
    std::fs::write(&path, "version = 1\ntempo = 50\n").unwrap();
    let (file, pairs) =
        (format!("setoption name Coefficients value {}", path.display()), "setoption name Set value tempo=70");
    for settings in [format!("{file}\n{pairs}"), format!("{pairs}\n{file}")] {
        let mut client = Client::start();
        client.send(&settings);
        assert_eq!(client.json("eval")["terms"]["tempo"], 70);
        client.send("setoption name Set value <empty>\nsetoption name Coefficients value missing.toml");
        assert_eq!(client.json("eval")["terms"]["tempo"], 50);
        client.send("setoption name Coefficients value <empty>");
        assert_eq!(client.json("eval"), Client::start().json("eval"));
    }
}

const NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/core/data/standard.dcn");

#[test]
fn a_network_that_is_damaged_is_refused() {
    let (file, sound) = (tempfile::NamedTempFile::new().unwrap(), std::fs::read(NETWORK).unwrap());
    let mut altered = sound.clone();
    altered[sound.len() / 2] ^= 1;
    for bytes in [&altered, &sound[..sound.len() / 2], b"tempo = 1", b""] {
        std::fs::write(&file, bytes).unwrap();
        let setting = format!("EvalFile value {}", file.path().display());
        assert!(refusal(&setting).starts_with(&format!("EvalFile: {}: ", file.path().display())));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_the_memory_for_its_table_the_engine_says_so_and_plays() {
    let script = r#"ulimit -v 1000000; printf 'setoption name Hash value 4000\nisready\ngo depth 2\n' | "$0""#;
    let output =
        std::process::Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_dualchess")]).output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.starts_with("info string error: Hash: there is no memory for 4000 MiB, so 16 are used\nreadyok\n"));
    assert!(said.lines().last().unwrap().starts_with("bestmove R"), "{said}");
}
