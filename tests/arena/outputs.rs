//! A match replaces no file that is not its own.

use std::fs;

use crate::{Folder, QUICK};

const GAME: &str = "[Event \"mine\"]\n\n1. Ra3-a4 *\n";

#[test]
fn the_pgn_file_is_none_of_the_inputs_and_no_file_of_a_run() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --games 2 --max-moves 2"));
    folder.text(&format!("{line} --out run"));
    folder.write("book.pgn", GAME);
    folder.write("own.toml", "tempo = 3");
    folder.write("variant.toml", "files = 6");
    fs::hard_link(folder.path("book.pgn"), folder.path("link.pgn")).unwrap();
    for (flags, file, cause) in [
        ("--openings book.pgn", "./book.pgn", "is an input"),
        ("--openings book.pgn", "link.pgn", "is an input"),
        ("--option Coefficients=own.toml", "own.toml", "is an input"),
        ("--variant variant.toml", "variant.toml", "is an input"),
        ("", "run/games.journal", "belongs to the 'match' run"),
        ("", "run/games.pgn", "belongs to the 'match' run"),
        ("--out run", "run/games.journal", "would be replaced"),
        ("--out run", "run/run.json", "would be replaced"),
        ("--out run", "book.pgn", "would be replaced"),
    ] {
        let before = fs::read(folder.path(file)).unwrap();
        folder.assert_refused(&format!("{line} {flags} --pgn {file}"), 1, cause);
        assert_eq!(fs::read(folder.path(file)).unwrap(), before, "{flags} {file}");
    }
    folder.assert_refused(&format!("{line} --out new --pgn new/games.journal"), 1, "also written as");
    assert!(!folder.path("new").exists());
}

#[test]
fn a_copy_is_renewed_until_somebody_adds_to_it() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --max-moves 2 --out run"));
    for flags in ["--games 2 --pgn copy.pgn", "--games 4 --pgn run/games.pgn", "--games 6 --pgn copy.pgn"] {
        folder.text(&format!("{line} {flags}"));
    }
    assert_eq!(folder.games("copy.pgn").len(), 6);
    folder.write("copy.pgn", folder.read("copy.pgn").replacen("{book}", "{book} {my note}", 1));
    folder.assert_refused(&format!("{line} --games 8 --pgn copy.pgn"), 1, "would be replaced");
    assert!(folder.read("copy.pgn").contains("my note"));
}

#[test]
fn a_strangers_games_in_the_folder_are_left_alone() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --games 2 --max-moves 2"));
    folder.text(&format!("{line} --out run"));
    for out in [".", "run"] {
        folder.write(&format!("{out}/games.pgn"), GAME);
        folder.assert_refused(&format!("{line} --out {out}"), 1, "games.pgn is not of this run");
        assert_eq!(folder.read(&format!("{out}/games.pgn")), GAME);
    }
    assert!(!folder.path("run.json").exists() && !folder.path("run.lock").exists());
}

#[test]
fn games_are_never_added_to_a_file_in_another_encoding() {
    let (folder, wide) = (Folder::new(), GAME.bytes().flat_map(|byte| [byte, 0]).collect::<Vec<_>>());
    for bytes in [[&b"\xff\xfe"[..], &wide].concat(), wide, b"[White \"J\xf6rg\"]\n\n*\n".to_vec()] {
        folder.write("old.pgn", &bytes);
        folder.assert_refused(&format!("{QUICK} --games 1 --max-moves 1 --pgn old.pgn"), 1, "it is not UTF-8");
        assert_eq!(fs::read(folder.path("old.pgn")).unwrap(), bytes);
    }
}

#[test]
fn a_closed_standard_output_costs_no_game() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let line = format!("{QUICK} --games 6 --max-moves 2 --pgn games.pgn --json");
    assert!(folder.command(&line).stdout(writer).status().unwrap().success());
    assert_eq!(folder.games("games.pgn").len(), 6);
}
