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
    folder.assert_refused(&format!("{absorb} stranger/games.journal"), 1, "seed was 5 and is now 1");
    for (index, (flags, cause)) in
        [("--option Level=2", "options"), ("--resign", "conditions.resign")].iter().enumerate()
    {
        folder.text(&format!("{line} --games 2 {flags} --out other{index}"));
        folder.assert_refused(&format!("{absorb} other{index}"), 1, cause);
    }
    let waiting = folder.summary(&format!("{absorb} b/games.journal"));
    assert!(waiting["next_game"] == 0 && waiting["finished"] == false && waiting["total"] == 6, "{waiting}");
    let joined = folder.summary(&format!("{absorb} a b"));
    assert!(joined["next_game"] == 6 && joined["finished"] == true, "{joined}");
    assert_same_score(&joined, &folder.summary(&format!("{line} --games 6 --pgn straight.pgn")));
    assert_eq!(folder.games("whole/games.pgn"), folder.games("straight.pgn"));
}

#[test]
fn a_relayed_match_is_the_same_and_its_files_travel_with_it() {
    let (folder, line) =
        (Folder::new(), format!("{QUICK} --option Coefficients=own.toml --openings open.txt --games 7 --max-moves 9"));
    folder.write("own.toml", "version = 2\ntower_2 = 400");
    folder.write("open.txt", "startpos moves Ra3a4\nstartpos ; variant tiny");
    let report = crate::relay::relayed(folder.command(&format!("{line} --out spread --relay 2 --unit-games 3 --json")));
    assert_same_score(
        &serde_json::from_str(report.lines().last().unwrap()).unwrap(),
        &folder.summary(&format!("{line} --out alone")),
    );
    assert_eq!(folder.games("spread/games.pgn"), folder.games("alone/games.pgn"));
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
fn a_match_that_another_build_began_opens_whole_and_refuses_to_go_on() {
    let folder = Folder::new();
    let line = "match --engine name=deep depth=2 --engine name=shallow depth=1 --ready-timeout 60 --out old";
    let manifest = include_str!("samples/match-1/run.json").replace("\"./absent\"", "null");
    let manifest = manifest.replace("\"program_checksum\": null", "\"program_checksum\": 7");
    fs::create_dir(folder.path("old")).unwrap();
    folder.write("old/games.journal", include_bytes!("samples/match-1/games.journal"));
    for manifest in [manifest.replace("\"format\": 1", "\"format\": 2"), manifest] {
        folder.write("old/run.json", &manifest);
        folder.assert_refused(&format!("{line} --games 5"), 1, "`dualchess stats old/games.pgn` reports the 4 games");
        assert_same_score(&folder.summary("stats old/games.pgn"), &folder.summary(&format!("{line} --games 4")));
        folder.text(&format!("{} --first-game 4 --games 2", line.replace("old", "new")));
        folder.assert_refused(&format!("{line} --games 6 --absorb new"), 1, "another build");
        assert_eq!((folder.read("old/run.json"), folder.games("old/games.pgn").len()), (manifest, 4));
    }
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
