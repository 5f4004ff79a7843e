//! A command writes its files whether or not anybody reads its standard output.

use std::process::{Command, Stdio};

use crate::Folder;

const GAME: &str = "[Event \"e\"]\n\n1. Ra3-a4 Rb6-b5 *\n\n";
const WIN: &str = "8/2dd4/8/8/8/8/8/1BF5 w\n";

fn status(folder: &Folder, arguments: &str, stdout: impl Into<Stdio>) -> Option<i32> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dualchess"));
    command.args(arguments.split(' ')).current_dir(&folder.0).stdout(stdout).output().unwrap().status.code()
}

#[test]
fn files_are_written_in_full_after_the_reader_has_gone() {
    let folder = Folder::with("g.pgn", GAME.repeat(3));
    std::fs::write(folder.path("wins.txt"), WIN.repeat(3)).unwrap();
    for (arguments, file, part, count) in [
        ("review g.pgn --depth 1 --html r.html", "r.html", "<section", 3),
        ("analyse wins.txt --depth 1 --svg b.svg", "b-3.svg", "</svg>", 1),
        ("solve wins.txt --tree t.pgn", "t.pgn", "[Event ", 3),
        ("variant test tiny --games 2 --depth 1 --out v", "v/report.md", "Draws", 1),
        (
            "match --engine name=a --engine name=b --variant tiny --games 6 --nodes 20 --json --pgn m.pgn",
            "m.pgn",
            "[Event ",
            6,
        ),
        ("selfplay --variant tiny --games 6 --depth 1 --json --out s", "s/games.pgn", "[Event ", 6),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(status(&folder, arguments, closed), Some(0), "{arguments}");
        assert_eq!(folder.read(file).matches(part).count(), count, "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error_that_costs_no_file() {
    let folder = Folder::with("g.pgn", GAME.repeat(2));
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(status(&folder, "review g.pgn --depth 1 --html r.html", full), Some(1));
    assert_eq!(folder.read("r.html").matches("<section").count(), 2);
}
