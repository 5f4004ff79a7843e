//! Saved analyses, and PGN in and out.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::client::{Page, Server};

const SAMPLE: &str = include_str!("analysis-v1.json");

fn save(page: &mut Page, base: &Value, (writer, edit): (&str, u64), name: &str) -> Result<Value, String> {
    let mut content: Value = serde_json::from_str(SAMPLE).unwrap();
    content["name"] = name.into();
    let stamp = json!({ "writer": writer, "edit": edit });
    page.ask("save_analysis", json!({ "analysis": "a1", "base": base, "stamp": stamp, "content": content }))
}

#[test]
fn version_1_is_read_and_no_writer_erases_anothers_work() {
    let data = tempdir().unwrap();
    let (server, path) = (Server::start(data.path(), &[]), data.path().join("analyses/a1.json"));
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, SAMPLE).unwrap();
    let mut page = server.connect("");
    let load = |page: &mut Page| page.ask("analysis", json!({ "analysis": "a1" })).unwrap();
    let loaded = load(&mut page);
    let node = &loaded["record"]["nodes"][0];
    assert_eq!(
        (&loaded["flipped"], &node["remark"], &node["review"]["best"][0]["move"]),
        (&json!(true), &json!("1.50"), &json!("Re1-h1"))
    );

    let base = &loaded["stamp"];
    assert_eq!(save(&mut page, base, ("one", 2), "second"), Ok(json!(true)));
    assert_eq!(save(&mut page, base, ("one", 1), "late"), Ok(json!(true)));
    assert_eq!(save(&mut page, base, ("other", 9), "other"), Ok(json!(false)));
    assert_eq!(load(&mut page)["name"], "second");

    for (discarded, listed) in [(true, 0), (true, 0), (false, 1)] {
        page.ask("discard_analysis", json!({ "analysis": "a1", "discarded": discarded })).unwrap();
        assert_eq!(page.ask("analyses", json!({})).unwrap().as_array().unwrap().len(), listed);
    }
    fs::write(&path, "my notes").unwrap();
    assert_eq!(save(&mut page, base, ("one", 3), "third"), Ok(json!(false)));
    assert!(page.ask("discard_analysis", json!({ "analysis": "a1", "discarded": true })).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
}

#[test]
fn deleting_again_keeps_what_was_deleted_before_and_undo_brings_back_the_latest() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let discard = |page: &mut Page, discarded: bool| {
        page.ask("discard_analysis", json!({ "analysis": "a1", "discarded": discarded })).unwrap();
    };
    for (edit, name) in (1..).zip(["first", "second", "third"]) {
        save(&mut page, &Value::Null, ("one", edit), name).unwrap();
        discard(&mut page, true);
    }
    discard(&mut page, false);
    let name_in = |file: &str| {
        serde_json::from_slice::<Value>(&fs::read(data.path().join("analyses").join(file)).unwrap()).unwrap()["name"]
            .take()
    };
    assert_eq!(["a1.deleted", "a1.2.deleted", "a1.json"].map(name_in), ["first", "second", "third"]);
}

#[test]
fn notes_stay_apart_from_comments_in_and_out() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let record = serde_json::from_str::<Value>(SAMPLE).unwrap()["record"].take();
    let pgn = page.ask("export", json!({ "record": record })).unwrap().as_str().unwrap().replace('\n', " ");
    assert!(
        pgn.contains("1. Re1-e4?? {[%clk 0:10:00]} {1.50} {[%eval #-2] Blunder.} ({Or else} 1. Ra1-a2!?) (1. Re1-h1)"),
        "{pgn}"
    );

    let text = "1. Rc3-c4 {+0.35/12 0.250s} {[%clk 0:01:00] mine} Rb6-b5 {1.50} \
 2. Ra1-b1 {[%eval -1.00] Mistake (50% to 38%). Why. Better is Re3-e4: Because. My own.} *";
    let nodes = page.ask("import", json!({ "bytes": text.as_bytes() })).unwrap()["nodes"].take();
    let texts = [&nodes[0]["notes"], &nodes[0]["remark"], &nodes[1]["notes"], &nodes[1]["remark"]];
    assert_eq!(texts, ["+0.35/12 0.250s\n[%clk 0:01:00]", "mine", "", "1.50"]);
    assert_eq!(nodes[2]["remark"], "My own.");
}

#[test]
fn a_text_that_names_no_variant_is_read_by_the_size_of_its_board() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let mut variant =
        |text: &str| page.ask("import", json!({ "bytes": text.as_bytes() })).map(|it| it["variant"].clone());
    assert_eq!(variant("1. Rc3-c4 *"), Ok(json!("standard")));
    assert_eq!(variant("5a/6/6/6/1D4/6 w"), Ok(json!("small")));
    assert!(variant("1. Rb2-b3 Ra5-a4 1/2-1/2").is_err());
}

#[test]
fn a_file_that_is_not_utf_8_is_read_only_in_the_encoding_that_is_chosen() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let bytes = b"[White \"Zo\xc3\xab\"]\n*\n[White \"Bia\xb3e\"]\n*".to_vec();
    let question = page.ask("import", json!({ "bytes": bytes })).unwrap();
    let preview = |label: &str| {
        question["encodings"].as_array().unwrap().iter().find(|offer| offer["label"] == label).unwrap()["preview"]
            .clone()
    };
    assert_eq!(question["line"], 3);
    assert_eq!(preview("utf-8"), json!(["[White \"Zoë\"]", "[White \"Bia\u{fffd}e\"]"]));
    assert_eq!(preview("windows-1250"), json!(["[White \"ZoĂ«\"]", "[White \"Białe\"]"]));

    let mut white = |encoding: &str, game: usize| {
        page.ask("import", json!({ "bytes": bytes, "encoding": encoding, "game": game }))
            .map(|it| it["tags"][0][1].clone())
    };
    assert_eq!((white("utf-8", 0), white("windows-1250", 1)), (Ok(json!("Zoë")), Ok(json!("Białe"))));
    assert!(white("utf-8", 1).unwrap_err().ends_with("choose another encoding"));
}
