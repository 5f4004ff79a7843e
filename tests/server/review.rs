//! A game's review: going on after an interruption, in and out of PGN, and for a guest.

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::client::{Page, Server, seat};

const GAME: &str = "7a/8/8/3d4/8/8/8/A3F3 w moves Re1-e4 Bd5+e4 Ra1-a2";

/// Each step of a review, and its result.
fn review(page: &mut Page, request: Value) -> (Vec<Value>, Value) {
    let (id, mut steps) = (page.send("review", request), Vec::new());
    loop {
        let mut reply = page.wait_for(|reply| reply["id"] == id);
        assert_eq!(reply.get("error"), None);
        match reply["progress"].take() {
            Value::Null => return (steps, reply["result"].take()),
            step => steps.push(step),
        }
    }
}

#[test]
fn a_review_goes_on_from_what_it_had_found() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--nodes", "2000"]);
    let mut page = server.connect("");
    let mut request = json!({ "variant": "standard", "position": GAME, "players": ["Ann", "dualchess, level 3"] });
    let whole = review(&mut page, request.clone());
    assert_eq!((whole.0.len(), &whole.1["moments"][0]), (6, &json!(0)));
    assert!(whole.1["tags"].as_array().unwrap().contains(&json!(["ReviewLevel", "3"])));

    request["found"] = json!([whole.0[0]["review"]["found"], whole.0[1]["review"]["found"]]);
    assert_eq!(review(&mut page, request.clone()), whole);
    // What is sent is taken as it is, and is not searched again.
    request["found"][0]["score"] = json!({ "cp": 77 });
    assert_eq!(review(&mut page, request.clone()).0[0]["review"]["found"]["score"]["cp"], 77);
    for (field, bad) in [("line", json!([])), ("line", json!(["Ra1-h8"])), ("score", json!({ "cp": i32::MIN }))] {
        let mut request = request.clone();
        request["found"][0][field] = bad;
        assert!(page.ask("review", request).is_err());
    }
}

#[test]
fn a_review_is_the_same_after_export_and_import() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--nodes", "2000"]);
    let mut page = server.connect("");
    let (steps, whole) = review(&mut page, json!({ "variant": "standard", "position": GAME, "level": 2 }));
    let (fen, moves) = GAME.split_once(" moves ").unwrap();
    let mut reviews: Vec<_> = steps[3..].iter().rev().map(|step| step["review"].clone()).collect();
    reviews[0]["moment"] = true.into();
    let node = |(index, (text, review)): (usize, (&str, &Value))| {
        let mut stored = review.clone();
        stored["best"] = review["best"].as_array().unwrap().iter().map(|ply| ply["move"].clone()).collect();
        json!({ "parent": index.checked_sub(1), "move": text, "comment": "Mine.", "glyphs": [], "review": stored })
    };
    let nodes: Vec<_> = moves.split(' ').zip(&reviews).enumerate().map(node).collect();
    let record = json!({ "variant": "standard", "fen": fen, "tags": whole["tags"], "comment": "", "nodes": nodes });
    let pgn = page.ask("export", json!({ "record": record })).unwrap();

    let back = page.ask("import", json!({ "bytes": pgn.as_str().unwrap().as_bytes() })).unwrap();
    let nodes = back["nodes"].as_array().unwrap();
    assert_eq!((nodes.len(), &nodes[0]["review"]), (3, &reviews[0]), "{pgn}");
    assert_eq!(reviews[0]["loss"]["cells"], json!(["e4"]));
    for (node, review) in nodes.iter().zip(&reviews) {
        assert_eq!(json!([node["remark"], node["notes"], node["glyphs"]]), json!(["Mine.", "", []]));
        assert_eq!([&node["review"]["score"], &node["review"]["chances"]], [&review["score"], &review["chances"]]);
    }
}

#[test]
fn a_guest_gets_the_review_of_their_game_once_it_is_over_and_no_other() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--nodes", "500"]);
    let mut host = server.connect("");
    let game = host.create(seat("person"), seat("guest")).unwrap();
    let invitation = host.watch(&game).unwrap()["invitation"].as_str().unwrap().to_owned();
    let mut guest = server.connect(&format!("?invite={invitation}"));
    guest.watch(&game).unwrap();
    host.act(&game, 0, "move", "Rc3-c4").unwrap();
    let place = |moves: &str| json!({ "variant": "standard", "position": format!("startpos moves {moves}") });
    assert!(guest.ask("review", place("Rc3-c4")).unwrap_err().starts_with("A guest"));
    guest.act(&game, 1, "resign", "").unwrap();
    assert_eq!(review(&mut guest, place("Rc3-c4")).0.len(), 2);
    assert!(guest.ask("review", place("Ra3-a4")).unwrap_err().starts_with("A guest"));
}
