//! Who is let in, and what they may do.

use std::io::Read;

use serde_json::json;
use tempfile::tempdir;

use crate::client::{Server, engine, seat};

#[test]
fn only_the_boards_own_names_and_pages_are_served() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    let (entrance, token) = (&server.entrance, &server.entrance[1..]);
    assert!(server.get(entrance, "").0.contains("content-security-policy: default-src 'self'"));
    for host in ["localhost:1", "[::1]:1", "LOCALHOST"] {
        assert_eq!(server.status(entrance, &format!("Host: {host}\r\n")), 200, "{host}");
    }
    for host in ["other.example", "localhost.example", "other.example@localhost", "192.0.2.1", ""] {
        assert_eq!(server.status(entrance, &format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!(server.socket_status(token, &format!("Origin: http://{}\r\n", server.address)), 101);
    for origin in ["http://other.example", "http://127.0.0.1:1", "null"] {
        assert_eq!(server.socket_status(token, &format!("Origin: {origin}\r\n")), 403, "{origin}");
    }
    for path in ["/../mod.rs", "/%2e%2e/mod.rs", "/lib/../../mod.rs"] {
        assert_eq!(server.status(&format!("{path}{token}"), ""), 404, "{path}");
    }
}

#[test]
fn every_board_needs_its_token_and_a_cookie_keeps_it_over_a_restart() {
    for options in [&[][..], &["--allow-host", "board.example"]] {
        let data = tempdir().unwrap();
        let server = Server::start(data.path(), options);
        for query in ["", "?token=", "?token=00000000000000000000000000000000"] {
            let statuses = ["/", "/main.js"].map(|path| server.status(&format!("{path}{query}"), ""));
            assert_eq!((statuses, server.socket_status(query, "")), ([401, 401], 401));
        }
        let (mut page, token) = (String::new(), server.entrance.strip_prefix("/?token=").unwrap());
        server.get("/", "Connection: close\r\n").1.read_to_string(&mut page).unwrap();
        assert!(page.contains("dualchess gui") && page.contains("<form") && !page.contains(token), "{page}");
        assert_eq!(server.status(&format!("/?token=http%3A%2F%2Flocalhost%2F%3Ftoken%3D{token}+"), ""), 200);

        let (head, _) = server.get(&server.entrance, "");
        assert!(head.contains("; Max-Age=34560000; HttpOnly"), "{head}");
        let cookie = head.split_once("set-cookie: ").unwrap().1.split(';').next().unwrap();
        let cookies = format!("Cookie: other=1; {cookie}\r\n");
        let again = Server::start(data.path(), options);
        assert_eq!((&again.entrance, again.socket_status("", &cookies)), (&server.entrance, 101));
        let other_data = tempdir().unwrap();
        assert_eq!(Server::start(other_data.path(), options).socket_status("", &cookies), 401);
    }
}

#[cfg(unix)]
#[test]
fn the_data_folder_is_its_owners_alone_even_if_it_was_open() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let home = tempdir().unwrap();
    let mode = |name: &str| fs::metadata(home.path().join(name)).unwrap().permissions().mode() & 0o777;
    for name in ["copy", "copy/games", "copy/analyses", "mixed", "mixed/photos"] {
        fs::create_dir(home.path().join(name)).unwrap();
        fs::set_permissions(home.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    for name in ["new", "copy", "mixed"] {
        Server::start(&home.path().join(name), &[]);
    }
    assert_eq!(["new", "new/games", "copy", "copy/games", "copy/analyses", "mixed/games"].map(mode), [0o700; 6]);
    assert_eq!(["new/games/token", "mixed", "mixed/photos"].map(mode), [0o600, 0o755, 0o755]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_the_token_in_a_private_file_and_not_as_an_argument() {
    use std::fs;
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    use std::process::{Command, Stdio};

    let home = tempdir().unwrap();
    // The shell writes the script, since a file that this process has open for writing cannot be run.
    let script = r#"printf '#!/bin/sh\necho "$@" >"$HOME/opened"\n' >xdg-open; chmod +x xdg-open"#;
    assert!(Command::new("sh").args(["-c", script]).current_dir(&home).status().unwrap().success());
    let mut gui = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    gui.args(["gui", "--port", "0", "--data", "data"]).current_dir(&home).stdout(Stdio::piped());
    let mut child = gui.env("PATH", home.path()).env("HOME", home.path()).spawn().unwrap();
    let printed = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let opened = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        fs::read_to_string(home.path().join("opened")).ok().filter(|text| text.ends_with('\n'))
    });
    child.kill().unwrap();
    child.wait().unwrap();
    let (opened, url) = (opened.unwrap(), printed.rsplit(' ').next().unwrap());
    assert!(fs::read_to_string(opened.trim()).unwrap().contains(&format!("url={url}")), "{opened}");
    assert_eq!(fs::metadata(opened.trim()).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_guest_can_only_play_their_side() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--allow-host", "board.example"]);
    let mut host = server.connect("");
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
