//! Users' files, as `match` and `stats` read them.

use crate::{Folder, QUICK};

fn as_windows_saves(text: &str) -> Vec<u8> {
    let text = format!("\u{feff}My file\n\n{}", text.trim_end()).replace('\r', "").replace('\n', "\r\n");
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_pgn_file_from_windows_counts_the_same() {
    let (folder, games) = (Folder::new(), include_str!("samples/games.pgn"));
    folder.write("clean.pgn", games);
    folder.write("windows.pgn", as_windows_saves(games));
    assert_eq!(folder.summary("stats clean.pgn")["games"], 4);
    assert_eq!(folder.summary("stats windows.pgn"), folder.summary("stats clean.pgn"));
}

#[test]
fn each_opening_brings_its_own_variant() {
    let folder = Folder::new();
    folder.write("variant.toml", include_str!("samples/variant.toml"));
    folder.write("openings.txt", as_windows_saves("startpos ; variant tiny\nstartpos\nstartpos ; variant standard"));
    let flags = "--openings openings.txt --variant variant.toml --games 8 --max-moves 4 --pgn games.pgn";
    assert_eq!(folder.summary(&format!("{QUICK} {flags}"))["faults"]["illegal_move"], 0);
    let games = folder.games("games.pgn");
    let variants: Vec<_> =
        games.iter().step_by(2).map(|game| game.split("[Variant \"").nth(1)?.split('"').next()).collect();
    assert_eq!(variants, [Some("tiny"), Some("files=5,ranks=6,home_ranks=2"), None, Some("tiny")]);
}

#[test]
fn openings_come_from_a_pgn_file_and_can_be_shuffled() {
    let folder = Folder::new();
    let moves = ["Ra3-a4", "Rc3-c4", "Re3-e4", "Rg3-g4", "Ra3-b3", "Rc3-d3"];
    folder.write("book.pgn", moves.map(|mv| format!("1. {mv} *\n")).concat());
    let first_moves = |flags: &str, file: &str| {
        folder.text(&format!("{QUICK} --openings book.pgn --games 12 --max-moves 1 --pgn {file} {flags}"));
        let index = |game: &String| moves.iter().position(|mv| game.contains(&format!("1. {mv} {{book}}"))).unwrap();
        folder.games(file).iter().step_by(2).map(index).collect::<Vec<_>>()
    };
    let (in_order, mut shuffled) = (first_moves("", "a.pgn"), first_moves("--shuffle", "b.pgn"));
    assert!(in_order == [0, 1, 2, 3, 4, 5] && shuffled != in_order);
    shuffled.sort();
    assert_eq!(shuffled, in_order);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let folder = Folder::new();
    for (contents, cause) in [
        ("startpos\n\n8/8 w", "openings.txt, line 3: bad FEN"),
        ("startpos\n8/8/8/8/8/8/8/A7 b", "line 2: the game is over in this opening"),
        ("# nothing", "it holds no position"),
    ] {
        folder.write("openings.txt", contents);
        folder.assert_refused(&format!("{QUICK} --openings openings.txt"), 1, cause);
    }
    folder.write("games.pgn", "1. Ra3-a4 1-0\n\n1. Ra3-a6 0-1");
    folder.assert_refused("stats games.pgn", 1, "games.pgn, line 3: move 1: illegal move 'Ra3-a6'");
    folder.assert_refused(&format!("{QUICK} --pgn absent/games.pgn"), 1, "cannot write absent/games.pgn");
}
