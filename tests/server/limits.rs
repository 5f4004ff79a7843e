//! Past each stated limit comes a refusal, and the server lives on.

use serde_json::json;
use tempfile::tempdir;

use crate::client::{Server, seat};

#[test]
fn a_message_that_is_no_request_is_refused_and_a_huge_one_ends_its_connection() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    for text in ["", "[]", &"[".repeat(100_000), r#"{"id":1}"#, r#"{"id":1,"type":"offers"}"#] {
        page.send_text(text);
        assert!(page.receive().unwrap()["error"].is_string());
    }
    page.send_text(&" ".repeat((4 << 20) + 1));
    assert_eq!(page.receive(), None);
    assert_eq!(server.status(&server.entrance, ""), 200);
}

#[test]
fn games_and_open_requests_are_bounded() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let shuffle = |rounds| json!({ "variant": "standard", "position": format!("startpos moves{}", " Rc3c4 Rb6b5 Rc4c3 Rb5b6".repeat(rounds)) });
    assert_eq!(page.ask("result", shuffle(2500)).unwrap()["text"], "Draw by repetition");
    assert!(page.ask("result", shuffle(2501)).unwrap_err().contains("at most 10000 plies"));

    let game = page.create(seat("person"), seat("person")).unwrap();
    assert!((0..32).all(|_| page.watch(&game).is_ok()));
    assert!(page.watch(&game).unwrap_err().contains("32 requests"));
}

#[test]
fn engines_are_bounded() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--option", "Hash=1"]);
    let place = json!({ "variant": "tiny", "position": "startpos" });
    let mut pages: Vec<_> = (0..=32).map(|_| server.connect("")).collect();
    let answers: Vec<_> = pages.iter_mut().map(|page| page.ask("hint", place.clone())).collect();
    assert!(answers[..32].iter().all(Result::is_ok));
    assert!(answers[32].as_ref().unwrap_err().contains("32 engines are running"));
}

#[test]
fn a_tree_of_moves_must_be_one() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let node = json!({ "parent": 0, "move": "Rc3-c4", "comment": "", "glyphs": [] });
    let record = json!({ "variant": "standard", "fen": "startpos", "tags": [], "comment": "", "nodes": [node] });
    assert!(server.connect("").ask("export", json!({ "record": record })).unwrap_err().contains("comes before"));
}
