//! Files that are not UTF-8.

use crate::{Folder, objects};

const SOUND: &str = "[White \"Белые\"]\n[Black \"Gäste\"]\n\n1. Ra1-b1 {très bien} Rh6-h7 1-0\n\n";
const POLISH: &[u8] = b"[White \"Bia\xb3e\"]\n[Black \"Czarne\"]\n\n1. Ra1-b1 {mog\xb3y zagra\xe6} Rh6-h7 1-0\n\n";

#[test]
fn a_stray_byte_costs_its_own_game_and_garbles_no_other() {
    for mark in ["", "\u{feff}"] {
        let folder = Folder::with("games.pgn", [mark.as_bytes(), SOUND.as_bytes(), POLISH, SOUND.as_bytes()].concat());
        let run = folder.run("review games.pgn --depth 1");
        assert!(run.errors.contains("games.pgn, line 6: the byte 0xB3 in column 12 is not UTF-8"), "{}", run.errors);
        assert_eq!((run.status, run.errors.contains("--encoding")), (Some(1), mark.is_empty()));
        assert_eq!(run.out.matches("[White \"Белые\"]\n[Black \"Gäste\"]").count(), 2);
    }
}

#[test]
fn the_encoding_is_named_in_the_same_way_for_every_kind_of_file() {
    let folder = Folder::with("games.pgn", POLISH);
    assert!(folder.out("stats games.pgn --encoding windows-1250").contains("Białe"));
    assert!(folder.out("--encoding cp1250 review games.pgn --depth 1").contains("{mogły zagrać}"));
    assert!(folder.run("stats games.pgn --encoding polish").errors.contains("'polish' is not a known encoding"));

    let folder = Folder::with("list", b"startpos ; id Bia\xb3e\nstartpos ; id plain\n");
    let ids = |out: &str| objects(out).iter().map(|answer| answer["id"].to_string()).collect::<Vec<_>>();
    assert_eq!(ids(&folder.out("analyse list --depth 1 --json --encoding windows-1250")), ["\"Białe\"", "\"plain\""]);
    assert_eq!(ids(&folder.run("analyse list --depth 1 --json").out), ["\"plain\""]);

    for (file, command) in [
        (&b"# ma\xb3a\nfiles = 6\n"[..], "variant show a.toml"),
        (b"# ma\xb3a\nversion = 1\n", "analyse startpos --depth 1 --option Coefficients=a.toml"),
    ] {
        let folder = Folder::with("a.toml", file);
        assert!(folder.run(command).errors.contains("a.toml, line 1: the byte 0xB3"), "{command}");
        folder.out(&format!("{command} --encoding windows-1250"));
    }
}
