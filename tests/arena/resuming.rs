//! A match's folder.

use std::fs;

use crate::pgn::without_layout;
use crate::{Folder, QUICK, assert_same_score, wait_until};

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_counted_twice() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --max-moves 12 --concurrency 2"));
    let journal_size = || fs::metadata(folder.path("run/games.journal")).map_or(0, |metadata| metadata.len());
    for _ in 0..3 {
        let (size, mut runner) =
            (journal_size(), folder.command(&format!("{line} --games 9999 --out run")).spawn().unwrap());
        wait_until("more games are played", || journal_size() > size + 2000);
        folder.assert_refused(&format!("{line} --out run"), 1, "is in use");
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    let kept = fs::read(folder.path("run/games.journal")).unwrap();
    folder.write("run/games.journal", &kept[..kept.len() - 5]);
    let games = folder.games("run/games.pgn").len() + 6;
    let resumed = folder.summary(&format!("{line} --games {games} --out run --pgn copy.pgn"));
    assert_same_score(&resumed, &folder.summary(&format!("{line} --games {games} --pgn straight.pgn")));
    assert_eq!(folder.games("run/games.pgn"), folder.games("straight.pgn"));
    assert_eq!(folder.read("run/games.pgn"), folder.read("copy.pgn"));
    assert!(fs::read(folder.path("run/games.journal")).unwrap().starts_with(&kept[..2000]));

    let size = journal_size();
    assert_same_score(&resumed, &folder.summary(&format!("{line} --games {games} --out run")));
    assert_eq!(journal_size(), size);
}

#[test]
#[cfg(unix)]
fn a_match_resumes_after_its_disk_was_full() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --max-moves 12 --games 16"));
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {line} --out run");
    let mut limited = std::process::Command::new("sh");
    let output = limited.args(["-c", &script, crate::PROGRAM]).current_dir(folder.path("")).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains("the same command resumes it: cannot write run/games."), "{message}");
    assert_same_score(
        &folder.summary(&format!("{line} --out run")),
        &folder.summary(&format!("{line} --pgn straight.pgn")),
    );
    assert_eq!(folder.games("run/games.pgn"), folder.games("straight.pgn"));
}

#[test]
fn another_run_is_refused_and_nothing_is_lost() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --option Coefficients=own.toml --games 2 --max-moves 2"));
    folder.write("own.toml", "version = 1\ntower_2 = 210");
    folder.text(&format!("{line} --out run"));
    let games = folder.read("run/games.pgn");
    folder.assert_refused(&format!("{line} --out run --seed 7"), 1, "different run: seed was 1 and is now 7");
    folder.assert_refused(&format!("{line} --out run --variant tiny"), 1, "openings.variant");
    folder.assert_refused(&format!("{line} --out fresh --pgn run/games.pgn"), 1, "would be replaced");

    let mut journal = fs::read(folder.path("run/games.journal")).unwrap();
    journal[60] ^= 1;
    folder.write("run/games.journal", journal);
    folder.assert_refused(&format!("{line} --out run"), 1, "the record at byte 20 is damaged");
    folder.write("own.toml", "version = 1\ntower_2 = 220");
    folder.assert_refused(&format!("{line} --out run"), 1, "engines.1.file_checksums");
    assert_eq!(folder.read("run/games.pgn"), games);
}

#[test]
fn parts_join_in_any_order_and_a_stranger_is_refused() {
    let (folder, line) = (Folder::new(), format!("{QUICK} --variant tiny"));
    folder.text(&format!("{line} --games 2 --out a"));
    folder.text(&format!("{line} --first-game 2 --games 4 --out b"));
    folder.text(&format!("{line} --games 2 --seed 5 --out stranger"));
    let absorb = format!("{line} --games 6 --out whole --absorb");
    folder.assert_refused(&format!("{absorb} stranger/games.journal"), 1, "game 1 has another opening");
    let waiting = folder.summary(&format!("{absorb} b/games.journal"));
    assert!(waiting["next_game"] == 0 && waiting["finished"] == false && waiting["total"] == 6, "{waiting}");
    let joined = folder.summary(&format!("{absorb} a/games.journal b/games.journal"));
    assert!(joined["next_game"] == 6 && joined["finished"] == true, "{joined}");
    assert_same_score(&joined, &folder.summary(&format!("{line} --games 6 --pgn straight.pgn")));
    assert_eq!(folder.games("whole/games.pgn"), folder.games("straight.pgn"));
}

/// Absorbing the journal afresh also shows that the seed still gives the same openings.
#[test]
fn a_folder_of_version_1_still_opens() {
    let folder = Folder::new();
    fs::create_dir(folder.path("old")).unwrap();
    folder.write("old/run.json", include_bytes!("samples/match-1/run.json"));
    folder.write("old/games.journal", include_bytes!("samples/match-1/games.journal"));
    let line = "match --engine name=deep depth=2 --engine name=shallow depth=1 --each cmd=./absent --games 4";
    for flags in ["--out old --absorb", "--out new --absorb old/games.journal"] {
        assert_eq!(folder.summary(&format!("{line} {flags}"))["games"], 4);
    }
    assert_eq!(without_layout(&folder.read("new/games.pgn")), without_layout(include_str!("samples/games.pgn")));
}

#[test]
fn a_match_of_version_1_goes_on_after_an_upgrade_and_a_later_one_refuses_another_build() {
    let folder = Folder::new();
    let line = "match --engine name=deep depth=2 --engine name=shallow depth=1 --ready-timeout 60 --games 5 --out old";
    let manifest = include_str!("samples/match-1/run.json").replace("\"./absent\"", "null");
    let manifest = manifest.replace("\"program_checksum\": null", "\"program_checksum\": 7");
    fs::create_dir(folder.path("old")).unwrap();
    folder.write("old/games.journal", include_bytes!("samples/match-1/games.journal"));
    for file in ["old/games.pgn", "copy.pgn"] {
        folder.write(file, include_bytes!("samples/games.pgn"));
    }
    folder.write("old/run.json", manifest.replace("\"format\": 1", "\"format\": 2"));
    folder.assert_refused(line, 1, "engines.1.program_checksum");
    folder.write("old/run.json", manifest);
    assert_eq!(folder.summary(&format!("{line} --pgn copy.pgn"))["games"], 5);
    assert_eq!(folder.games("copy.pgn").len(), 5);
}

#[test]
fn a_folder_of_version_2_still_opens() {
    let folder = Folder::new();
    fs::create_dir(folder.path("old")).unwrap();
    folder.write("old/run.json", include_bytes!("samples/match-2/run.json"));
    folder.write("old/games.journal", include_bytes!("samples/match-1/games.journal"));
    let line = "match --engine name=deep depth=2 timemargin=5 --engine name=shallow depth=1 restart=on \
                --each cmd=./absent --games 4 --tournament gauntlet --draw --out old --absorb";
    assert_eq!(folder.summary(line)["games"], 4);
}
