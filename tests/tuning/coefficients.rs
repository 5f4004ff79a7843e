use serde_json::json;

use crate::{Scratch, number};

#[test]
fn show_lists_every_coefficient_within_its_range() {
    let scratch = Scratch::new();
    let lines = scratch.json("coefficients show");
    let file: toml::Table = scratch.run("coefficients show --toml").parse().unwrap();
    assert_eq!(lines.len() + 1, file.len());
    for line in lines {
        assert!((number(&line["min"])..=number(&line["max"])).contains(&number(&line["value"])), "{line}");
        assert_eq!(line["value"].as_i64(), file[line["name"].as_str().unwrap()].as_integer());
    }
    assert!(scratch.run("coefficients show --only tempo").contains("Having the move"));
}

#[test]
fn diff_shows_what_differs_in_files_as_people_save_them() {
    let scratch = Scratch::new();
    scratch.write("a.toml", "\u{feff}tempo = 5\r\ntower_1 = 90\r\n");
    let utf16 = "\u{feff}Tempo=8\ntower_1 = 90".encode_utf16().flat_map(u16::to_le_bytes);
    scratch.write("b.toml", utf16.collect::<Vec<u8>>());
    assert_eq!(
        scratch.json("coefficients diff a.toml b.toml"),
        [json!({"name": "tempo", "a": 5, "b": 8, "change": 3})]
    );
    assert_eq!(scratch.run("coefficients diff a.toml a.toml"), "No coefficient differs\n");
    scratch.write("c.toml", "\ntempi = 1");
    scratch.refuses("coefficients show c.toml", "c.toml: line 2: unknown coefficient 'tempi' (did you mean tempo?)");
}

#[test]
fn the_mass_only_file_knows_nothing_else() {
    for line in Scratch::new().json("coefficients show mass-only.toml --only evaluation") {
        let mass = line["name"].as_str().unwrap().strip_prefix("tower_").and_then(|mass| mass.parse().ok());
        assert_eq!(line["value"], 100 * mass.unwrap_or(0), "data/mass-only.toml must set {}", line["name"]);
    }
}
