use dualchess::Position;
use serde_json::json;

use crate::Scratch;
use crate::pgn::without_layout;

const PLAY: &str = "selfplay --variant small --nodes 100 --random-share 0.05";

#[test]
fn a_run_is_a_function_of_its_seed_however_it_is_split_or_stopped() {
    let scratch = Scratch::new();
    let summary = scratch.last(&format!("{PLAY} --games 60 --threads 1 --out whole"));
    assert_eq!(summary["games"], 60);
    assert!(summary["nodes"].as_u64() > summary["positions"].as_u64());

    let resumed = format!("{PLAY} --games 60 --threads 3 --out resumed");
    scratch.kill_at(&resumed, "resumed/games.dcg", 1000);
    let bytes = scratch.read("resumed/games.dcg");
    scratch.write("resumed/games.dcg", &bytes[..bytes.len() - 5]);
    assert_eq!(scratch.last(&resumed)["positions"], summary["positions"]);

    scratch.run(&format!("{PLAY} --games 25 --out first"));
    scratch.run(&format!("{PLAY} --games 20 --first-game 20 --out second"));
    let merge = format!("{PLAY} --games 60 --out merged");
    scratch.refuses(&format!("{merge} --absorb second/games.dcg"), "game 20, where game 0 is due");
    assert_eq!(scratch.last(&format!("{merge} --absorb first/games.dcg second"))["next_game"], 40);
    for (index, (flags, cause)) in
        [("--option Set=tempo=90", "tempo was 90"), ("--option Level=3", "level"), ("--resign 300", "resign")]
            .iter()
            .enumerate()
    {
        scratch.run(&format!("{PLAY} --games 1 --first-game 40 {flags} --out stranger{index}"));
        scratch.refuses(&format!("{merge} --absorb stranger{index}"), cause);
    }
    scratch.refuses(&format!("{merge} --absorb games-1.dcg"), "copy the part's whole folder");
    scratch.run(&merge);

    for file in ["games.dcg", "games.pgn"] {
        for folder in ["resumed", "merged"] {
            assert!(
                scratch.read(&format!("whole/{file}")) == scratch.read(&format!("{folder}/{file}")),
                "{folder}/{file}"
            );
        }
    }
    scratch.run(&format!("{PLAY} --games 5 --seed 2 --out other"));
    let fen = |folder: &str| scratch.json(&format!("tune export {folder}"))[0]["fen"].clone();
    assert_ne!(fen("other"), fen("whole"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_from_which_the_run_resumes() {
    let scratch = Scratch::new();
    let line = format!("{PLAY} --games 150 --no-pgn --out");
    scratch.run(&format!("{line} whole"));
    // The run's copy of the network is larger than its games.
    scratch.run(&format!("{PLAY} --games 1 --no-pgn --out cramped"));
    let script = format!("trap '' XFSZ; ulimit -f 24; exec \"$0\" {line} cramped");
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_dualchess")]).current_dir(&scratch.0).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && stderr.contains("cannot write cramped/games.dcg"), "{stderr}");
    scratch.run(&format!("{line} cramped"));
    assert!(scratch.read("cramped/games.dcg") == scratch.read("whole/games.dcg"));
}

#[test]
fn a_folder_that_holds_another_run_is_refused_and_left_alone() {
    let scratch = Scratch::new();
    scratch.write("own.toml", "tempo = 11");
    let line = format!("{PLAY} --games 2 --option Coefficients=own.toml --out run");
    scratch.run(&line);
    let games = scratch.read("run/games.dcg");
    scratch.refuses(&format!("{line} --seed 5"), "seed was 1 and is now 5");
    scratch.refuses("tune spsa --out run", "made by 'selfplay'");
    scratch.write("own.toml", "tempo = 12");
    scratch.refuses(&line, "tempo was 11 and is now 12");
    assert_eq!(scratch.read("run/games.dcg"), games);
}

#[test]
fn a_run_plays_with_its_own_copy_of_the_profile() {
    let scratch = Scratch::new();
    for (folder, option) in [("own", ""), ("other", "--option EvalFile=tiny.dcn")] {
        std::fs::copy("core/data/tiny.dcn", scratch.path("tiny.dcn")).unwrap();
        scratch.run(&format!("{PLAY} --games 1 --out {folder} {option}"));
    }
    // As if the run had been begun by a build with another network for this variant.
    scratch.write("own/run.profile/network.dcn", scratch.read("tiny.dcn"));
    std::fs::remove_file(scratch.path("own/games.dcg")).unwrap();
    scratch.run(&format!("{PLAY} --games 1 --out own"));
    assert_eq!(scratch.read("own/games.dcg"), scratch.read("other/games.dcg"));
}

#[test]
fn options_reach_the_engine() {
    let scratch = Scratch::new();
    let positions = |name: &str, option: &str| {
        scratch.run(&format!("{PLAY} --games 1 --out {name} {option}"));
        scratch.json(&format!("tune export {name}"))
    };
    assert_ne!(positions("plain", ""), positions("mass", "--option Coefficients=mass-only.toml"));
    assert!(!positions("engine", "--option Hash=1").is_empty());
    scratch.refuses(&format!("{PLAY} --games 1 --out none --option Hush=1"), "Hush");
    assert!(!scratch.path("none").exists());
}

#[test]
fn the_positions_are_those_of_the_games() {
    let scratch = Scratch::new();
    let summary = scratch.last("selfplay --variant tiny --nodes 300 --games 12 --out run");
    let positions = scratch.json("tune export run");
    assert_eq!(summary["positions"], positions.len());
    assert_eq!(scratch.json("tune export run/games.pgn"), positions);
    for line in &positions {
        let position = Position::from_fen(line["fen"].as_str().unwrap(), "tiny".parse().unwrap()).unwrap();
        position.parse_move(line["bestmove"].as_str().unwrap()).unwrap();
    }
    let last_moves: Vec<_> = positions.iter().filter(|line| line["score"] == json!({"mate": 1})).collect();
    assert!(!last_moves.is_empty() && last_moves.iter().all(|line| line["result"] == 1.0));
}

#[test]
fn games_end_at_the_move_limit_or_by_resigning() {
    let scratch = Scratch::new();
    let play = |name: &str, flags: &str| scratch.last(&format!("selfplay --nodes 100 --games 4 --out {name} {flags}"));
    let short = play("short", "--random-plies 0 --max-moves 3");
    assert_eq!((&short["draws"], &short["positions"]), (&json!(4), &json!(24)));
    assert!(play("resigned", "--resign 200")["positions"].as_u64() < play("whole", "")["positions"].as_u64());
    assert!(scratch.text("resigned/games.pgn").contains("[Termination \"adjudication\"]"));
}

#[test]
fn book_moves_are_not_learned_from_however_they_are_marked() {
    let scratch = Scratch::new();
    for opening in ["1. Ra3-a4 Rb6-b5 {book}", "1. Ra3-a4 {book} Rb6-b5 {book}", "1. Ra3-a4 {(Book)} Rb6-b5 {(Book)}"] {
        scratch.write("game.pgn", format!("{opening} 2. Rc3-c4 1-0"));
        assert_eq!(scratch.json("tune export game.pgn").len(), 1, "{opening}");
    }
}

#[test]
fn data_of_version_1_still_opens() {
    let scratch = Scratch::new();
    assert_eq!(without_layout(&scratch.run("tune export games-1.dcg")), without_layout(&scratch.text("games-1.pgn")));
}

#[test]
fn damaged_data_is_named() {
    let scratch = Scratch::new();
    let mut bytes = scratch.read("games-1.dcg");
    scratch.write("cut.dcg", &bytes[..bytes.len() - 1]);
    assert!(scratch.outputs("tune export cut.dcg", 0).1.contains("the last game of cut.dcg is cut short"));
    bytes[60] ^= 1;
    scratch.write("flipped.dcg", bytes);
    scratch.refuses("tune fit flipped.dcg --out fitted.toml", "flipped.dcg: the record at byte 20 is damaged");
    scratch.write("text.dcg", "1. Rc3-c4 *");
    scratch.refuses("tune fit text.dcg --out fitted.toml", "text.dcg");
    assert!(!scratch.path("fitted.toml").exists());
}

#[test]
fn only_results_that_were_earned_on_the_board_are_learned_from() {
    let scratch = Scratch::new();
    let game = |termination: &str, moves: &str| format!("[Termination \"{termination}\"]\n\n{moves} 0-1\n\n");
    let mishaps = ["Time forfeit", "illegal move", "stalled connection", "abandoned", "death", "Bob won on time"];
    let mut text = mishaps.map(|termination| game(termination, "1. Ra3-a4")).concat();
    text += "1. Ra3-a4 {White loses on time} 0-1\n\n[FEN \"8/8/8/8/8/8/a7/A7 w\"]\n\n1. Ga1xa2 0-1\n\n";
    text += &(game("adjudication", "1. Rc3-c4") + &game("Tim won by resignation", "1. Re3-e4"));
    scratch.write("games.pgn", text);
    let (positions, notes) = scratch.outputs("tune export games.pgn --json", 0);
    assert!(
        positions.lines().count() == 2 && positions.contains("Rc3c4") && positions.contains("Re3e4"),
        "{positions}"
    );
    assert!(
        notes.contains("on time or by a fault are left out: 7") && notes.contains("the game is left out"),
        "{notes}"
    );
    scratch.write("bad.pgn", "1. Ra3-a8 1-0");
    scratch.refuses("tune export bad.pgn", "bad.pgn, line 1");
}
