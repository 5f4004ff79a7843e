//! Who is let in, and what they may do.

use serde_json::json;
use tempfile::tempdir;

use crate::client::{Server, engine, seat};

#[test]
fn only_the_boards_own_names_and_pages_are_served() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/", "").0.contains("content-security-policy: default-src 'self'"));
    for host in ["localhost:1", "[::1]:1", "LOCALHOST"] {
        assert_eq!(server.status("/", &format!("Host: {host}\r\n")), 200, "{host}");
    }
    for host in ["other.example", "localhost.example", "other.example@localhost", "192.0.2.1", ""] {
        assert_eq!(server.status("/", &format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(server.socket_status("", &format!("Origin: http://{}\r\n", server.address)), 101);
    for origin in ["http://other.example", "http://127.0.0.1:1", "null"] {
        assert_eq!(server.socket_status("", &format!("Origin: {origin}\r\n")), 403, "{origin}");
    }
    for path in ["/../mod.rs", "/%2e%2e/mod.rs", "/lib/../../mod.rs"] {
        assert_eq!(server.status(path, ""), 404, "{path}");
    }
}

#[test]
fn a_board_that_others_can_reach_needs_its_token_which_outlasts_a_restart() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--allow-host", "board.example"]);
    for query in ["", "?token=", "?token=00000000000000000000000000000000"] {
        assert_eq!((server.status(&format!("/{query}"), ""), server.socket_status(query, "")), (401, 401));
    }
    let (head, _) = server.get(&server.entrance, "Host: board.example\r\n");
    let cookie = head.split_once("set-cookie: ").unwrap().1.split(';').next().unwrap();
    assert_eq!(server.socket_status("", &format!("Cookie: other=1; {cookie}\r\n")), 101);
    assert_eq!(Server::start(data.path(), &["--allow-host", "board.example"]).entrance, server.entrance);
}

#[test]
fn a_guest_can_only_play_their_side() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--allow-host", "board.example"]);
    let mut host = server.connect(&server.entrance[1..]);
    let [game, other] = [(); 2].map(|()| host.create(seat("person"), seat("guest")).unwrap());
    let invitation = host.watch(&game).unwrap()["invitation"].as_str().unwrap().to_owned();
    let key = invitation.split_once('.').unwrap().1;
    for forged in [format!("{}.{key}", other.as_str().unwrap()), invitation.replace(key, ""), "../token.x".into()] {
        assert_eq!(server.socket_status(&format!("?invite={forged}"), ""), 403, "{forged}");
    }

    let mut guest = server.connect(&format!("?invite={invitation}"));
    let table = guest.watch(&game).unwrap();
    assert_eq!((&table["yours"], &table["invitation"]), (&json!(["black"]), &json!(null)));
    assert_eq!(guest.act(&game, 0, "move", "Rc3-c4"), Err("It is not your move.".into()));
    host.act(&game, 0, "move", "Rc3-c4").unwrap();
    assert_eq!(host.act(&game, 1, "move", "Rb6-b5"), Err("It is not your move.".into()));
    for action in ["take_back", "swap", "pause"] {
        assert_eq!(guest.act(&game, 1, action, ""), Err("A guest can only move and resign.".into()));
    }
    let place = json!({ "variant": "standard", "position": "startpos" });
    let refused = [
        guest.watch(&other),
        guest.act(&other, 0, "resign", ""),
        guest.create(seat("guest"), engine("dualchess")),
        guest.ask("games", json!({})),
        guest.ask("hint", place.clone()),
        guest.ask("review", place),
    ];
    assert!(refused.iter().all(|answer| answer.as_ref().is_err_and(|error| error.starts_with("A guest"))));
    guest.act(&game, 1, "move", "Rb6-b5").unwrap();
    assert_eq!(host.watch(&game).unwrap()["plies"][1]["move"], "Rb6-b5");
}

#[test]
fn the_page_names_no_file_and_no_command() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    let mut page = server.connect("");
    let variant_file = data.path().join("variant.toml");
    std::fs::write(&variant_file, "max_mass = 9\n").unwrap();
    let error = page.ask("hint", json!({ "variant": variant_file, "position": "startpos" })).unwrap_err();
    assert!(error.starts_with("unknown variant"), "{error}");

    let position = "8/8/8/8/8/8/8/Aa6 w 0 1\nsetoption name Coefficients value x";
    let error = page.ask("hint", json!({ "variant": "standard", "position": position })).unwrap_err();
    assert!(error.starts_with("bad FEN"), "{error}");
    let mut opponent = engine("dualchess");
    opponent["plan"] = "auto\nquit".into();
    assert!(page.create(seat("person"), opponent).is_err());

    let game = page.create(seat("person"), seat("person")).unwrap();
    let roundabout = json!(format!("../games/{}", game.as_str().unwrap()));
    assert_eq!(page.watch(&roundabout), Err("There is no such game.".into()));

    // A name that is not in the server's list means our engine, and is never run.
    let game = page.create(engine("no-such-program --flag"), seat("person")).unwrap();
    page.watch(&game).unwrap();
    assert_eq!(page.wait_for(|reply| reply["progress"]["revision"] == 1)["progress"]["plies"][0]["mass"], 1);
}
