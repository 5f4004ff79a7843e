//! Engines that misbehave.

use crate::{Folder, mock, wait_until};

const OPPONENT: &str = "--engine name=sound depth=1 option.Hash=1";

/// Waits until no mock that was launched in this folder is running.
fn assert_all_gone(folder: &Folder) {
    for id in folder.read("launches").lines().filter(|_| cfg!(target_os = "linux")) {
        let is_running =
            || std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
        wait_until("the mock has gone", || !is_running());
    }
}

fn assert_forfeits(behaviour: &str, flags: &str, kind: &str, termination: &str, reason: &str) {
    let folder = Folder::new();
    let text =
        folder.text(&format!("match {} {flags} {OPPONENT} --games 2 --pgn games.pgn --json", mock::engine(behaviour)));
    let lines: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let summary = &lines[2];
    assert_eq!(lines[0]["termination"], termination);
    let tags = match termination {
        "illegal move" => "[Termination \"rules infraction\"] [TerminationDetails \"illegal move\"]".into(),
        "stalled connection" => "[Termination \"abandoned\"] [TerminationDetails \"stalled connection\"]".into(),
        standard => format!("[Termination \"{standard}\"]"),
    };
    assert!(summary["losses"] == 2 && summary["faults"][kind] == 2, "{behaviour}: {summary}");
    for (game, side) in folder.games("games.pgn").iter().zip(["White", "Black"]) {
        assert!(game.contains(&tags), "{game}");
        assert!(game.contains(&format!("{{{side} {reason}")), "{game}");
    }
    assert_eq!(folder.read("launches").lines().count(), 2, "{behaviour} is restarted");
    assert_eq!(folder.summary("stats games.pgn")["faults"], summary["faults"]);
    assert_all_gone(&folder);
}

#[test]
fn a_crash_loses() {
    assert_forfeits("crash", "depth=1", "crash", "abandoned", "crashes: exit ");
}

#[test]
fn an_illegal_move_loses() {
    assert_forfeits("illegal", "depth=1", "illegal_move", "illegal move", "plays an illegal move: 'Ra1h8'");
    assert_forfeits("none", "depth=1", "illegal_move", "illegal move", "plays an illegal move: '(none)'");
}

#[test]
fn a_flood_loses() {
    assert_forfeits("flood", "depth=1", "flood", "rules infraction", "floods its output: more than 16 MiB");
    assert_forfeits("endless-line", "depth=1", "flood", "rules infraction", "floods its output: a line of");
}

#[test]
fn an_overrun_loses() {
    assert_forfeits("hang", "tc=0.1", "time", "time forfeit", "loses on time: no move after 150 ms");
    assert_forfeits("hang", "movetime=10", "time", "time forfeit", "loses on time: no move after 510 ms");
    assert_forfeits("hang", "tc=0.1 timemargin=7", "time", "time forfeit", "loses on time: no move after 107 ms");
    assert_forfeits("hang", "st=0.01 timemargin=0", "time", "time forfeit", "loses on time: no move after 10 ms");
}

#[test]
fn a_hang_in_a_search_loses() {
    assert_forfeits("hang", "nodes=5 --timeout 3", "hang", "stalled connection", "hangs: no move after 3 s");
}

#[test]
fn a_hang_between_games_loses() {
    assert_forfeits("unready", "nodes=5 --ready-timeout 3", "hang", "stalled connection", "hangs: no readyok");
}

#[test]
fn an_engine_that_cannot_start_is_an_error_that_leaves_no_run() {
    let folder = Folder::new();
    for (engine, cause) in [
        ("--engine cmd=./absent".into(), "cannot start engine ./absent"),
        ("--engine arg=--nonsense".into(), "unexpected argument '--nonsense'"),
        ("--engine option.Hsh=1".into(), "no option 'Hsh' (did you mean Hash?)"),
        ("--engine option.Coefficients=absent.toml".into(), "absent.toml"),
        (mock::engine("sound") + " option.Hash=65", "Hash takes a whole number from 1 to 64, not '65'"),
        ("--engine option.Rules=tiny".into(), "give --variant"),
        ("--engine 'option.Hash=1\nquit'".into(), "line break"),
        (mock::engine("sound") + " --variant tiny", "cannot play the variant tiny"),
        (mock::engine("mute") + " --ready-timeout 0.5", "no uciok after 0.5 s"),
    ] {
        folder.assert_refused(&format!("match {engine} {OPPONENT} --out run"), 1, cause);
    }
    assert!(!folder.path("run").exists());
    assert_all_gone(&folder);
}

#[test]
fn an_engine_that_will_not_quit_is_ended() {
    let folder = Folder::new();
    let summary =
        folder.summary(&format!("match {} depth=1 {OPPONENT} --games 1 --max-moves 2", mock::engine("clinging")));
    assert_eq!(summary["draws"], 1);
    assert_all_gone(&folder);
}

#[test]
#[cfg(target_os = "linux")]
fn a_match_that_is_ended_leaves_no_process_and_blames_no_engine() {
    for (behaviour, processes, signal) in [("parent", 2, "INT"), ("parent", 2, "TERM"), ("hang", 1, "KILL")] {
        let folder = Folder::new();
        let line = format!("match {} depth=1 {OPPONENT} --pgn games.pgn", mock::engine(behaviour));
        let runner = folder.command(&line).spawn().unwrap();
        wait_until("the mock is thinking", || {
            folder.path("heard").exists()
                && folder.read("heard").contains("go depth")
                && folder.read("launches").lines().count() == processes
        });
        std::process::Command::new("sh").args(["-c", &format!("kill -{signal} {}", runner.id())]).status().unwrap();
        let output = runner.wait_with_output().unwrap();
        assert!(signal == "KILL" || String::from_utf8_lossy(&output.stderr).contains("unfinished: interrupted"));
        assert_eq!(folder.read("games.pgn"), "");
        assert_all_gone(&folder);
    }
}
