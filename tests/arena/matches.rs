//! Matches between engines that behave.

use serde_json::json;

use crate::{Folder, QUICK, assert_same_score, mock};

#[test]
fn a_match_is_a_function_of_its_seed_however_it_is_divided() {
    let folder = Folder::new();
    let line = format!("{QUICK} --random-every 9 --variant small");
    let whole = folder.summary(&format!("{line} --games 10 --pgn whole.pgn"));
    folder.text(&format!("{line} --games 4 --concurrency 3 --pgn parts.pgn"));
    folder.text(&format!("{line} --first-game 4 --games 6 --concurrency 2 --pgn parts.pgn"));
    folder.text(&format!("{line} --games 1 --seed 2 --pgn other.pgn"));
    let games = folder.games("whole.pgn");
    assert_eq!(games, folder.games("parts.pgn"));
    assert_ne!(games[0], folder.games("other.pgn")[0]);
    assert_same_score(&whole, &folder.summary("stats parts.pgn"));
    assert_eq!([&whole["games"], &whole["repeated_games"], &whole["finished"]], [&json!(10), &json!(0), &json!(true)]);

    let opening = |game: &str| game[game.find(" 1. ").unwrap()..game.find("{book}").unwrap()].to_owned();
    assert!(opening(&games[0]) == opening(&games[1]) && opening(&games[1]) != opening(&games[2]));
    assert!(games[0].contains("[White \"deep\"]") && games[1].contains("[White \"shallow\"]"));
    assert!(games.iter().any(|game| game.contains("{random}")) && games[0].contains("[Variant \"small\"]"));
}

#[test]
fn a_sequential_test_stops_at_its_verdict_whatever_the_concurrency() {
    let folder = Folder::new();
    let line =
        format!("match --engine depth=2 {} depth=1 --option Hash=1 --sprt -10,90 --resign", mock::engine("sound"));
    let alone = folder.summary(&line);
    assert!(alone["sprt"] == "H1" && alone["llr"].as_f64().unwrap() > 2.944 && alone["significant"] == true, "{alone}");
    assert_same_score(&alone, &folder.summary(&format!("{line} --concurrency 3")));
    let shorter = folder.summary(&format!("{line} --games {}", alone["games"].as_u64().unwrap() - 2));
    assert!(shorter["sprt"].is_null());
}

#[test]
fn a_ugi_engine_hears_its_own_protocol_and_its_words_are_recorded() {
    let folder = Folder::new();
    folder.write("openings.txt", "a7/8/8/8/8/8/8/6AA w 0 1 moves Rh1-h2");
    let engine = mock::engine("sound") + " proto=ugi tc=40/900+2 option.hash=3";
    let flags = "--openings openings.txt --games 1 --resign movecount=1 score=1200 --pgn games.pgn";
    assert_eq!(folder.summary(&format!("match {engine} --engine depth=1 proto=ugi {flags}"))["losses"], 1);
    let heard = folder.read("heard");
    let start = "ugi\nsetoption name Hash value 3\nisready\nuginewgame\nisready\n\
                 position fen a7/8/8/8/8/8/8/6AA w 0 1 moves Rh1h2 Ra8";
    assert!(heard.starts_with(start), "{heard}");
    assert!(heard.ends_with("\ngo p1time 900000 p2time 900000 p1inc 2000 p2inc 2000 movestogo 40\nquit\n"), "{heard}");
    let game = folder.read("games.pgn").replace('\n', " ");
    assert!(
        game.contains("{-12.34/7 ") && game.contains("s} {Black wins by adjudication: White resigns} 0-1"),
        "{game}"
    );
}

#[test]
fn clocks_run_down() {
    let folder = Folder::new();
    folder.text(&format!("match {} --engine depth=1 --tc 2/600 --games 1 --max-moves 3", mock::engine("sound")));
    let heard = folder.read("heard");
    let words = heard.lines().filter(|line| line.starts_with("go")).map(|line| line.split(' ').collect::<Vec<_>>());
    let clocks: Vec<_> = words.map(|words| (words[2].parse::<u32>().unwrap(), words[10])).collect();
    assert!(matches!(clocks[..], [(600_000, "2"), (500_000..600_000, "1"), (1_100_000..1_200_000, "2")]), "{heard}");
}

#[test]
fn repeated_games_are_reported_and_are_no_evidence() {
    let folder = Folder::new();
    folder.write("openings.txt", "startpos");
    let line = format!("match --engine depth=2 {} depth=1 --option Hash=1 --resign", mock::engine("sound"));
    let summary = folder.summary(&format!("{line} --openings openings.txt --games 16 --pgn games.pgn"));
    assert!(summary["wins"] == 16 && summary["repeated_games"] == 14 && summary["significant"] == false, "{summary}");
    let text = folder.text("stats games.pgn");
    assert!(text.contains("Repeated  14 of the games") && text.contains("not significant"), "{text}");
}

#[test]
fn a_round_robin_rates_everyone() {
    let folder = Folder::new();
    let line = format!("{QUICK} {} depth=1 --games 4 --concurrency 2 --resign --pgn games.pgn", mock::engine("sound"));
    let summary = folder.summary(&line);
    let standings = summary["standings"].as_array().unwrap();
    assert!(standings.iter().all(|row| row["games"] == 8) && standings[2]["name"] == "mock", "{summary}");
    assert_eq!(
        standings[2]["against"]["deep"],
        json!({"wins": 0, "losses": 4, "draws": 0, "pentanomial": [2, 0, 0, 0, 0]})
    );
    assert!(standings.iter().map(|row| row["elo"].as_f64().unwrap()).sum::<f64>().abs() < 1e-6);
    assert_eq!(folder.summary("stats games.pgn")["standings"], summary["standings"]);
    let text = folder.text("stats games.pgn --player mock");
    assert!(text.contains("  3 mock ") && text.contains("8: 0 won, 8 lost, 0 drawn"), "{text}");
}

#[test]
fn a_gauntlet_pairs_only_its_seeds_with_the_others() {
    let folder = Folder::new();
    let line = format!(
        "{QUICK} --engine name=c depth=1 --engine name=d depth=1 --games 2 --max-moves 1 --tournament gauntlet"
    );
    for (flags, expected) in [("--out run", [6, 2, 2, 2]), ("--seeds 2", [6, 6, 4, 4])] {
        let summary = folder.summary(&format!("{line} {flags}"));
        let games = |name| {
            summary["standings"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()["games"].clone()
        };
        assert_eq!(["deep", "shallow", "c", "d"].map(games), expected);
        assert_eq!(summary["next_game"], 2);
    }
    folder.assert_refused(&format!("{line} --seeds 2 --out run"), 1, "gauntlet was 1 and is now 2");
}

#[test]
fn an_engines_own_limits_join_the_shared_ones() {
    let folder = Folder::new();
    folder.text(&format!(
        "match {} nodes=7 depth=2 --engine --each tc=600 --depth 1 --games 1 --max-moves 1",
        mock::engine("sound")
    ));
    let heard = folder.read("heard");
    assert!(heard.contains("\ngo wtime 600000 ") && heard.contains(" nodes 7 depth 2\n"), "{heard}");
}

#[test]
fn an_infinite_time_control_removes_the_clock_and_keeps_the_other_limits() {
    let folder = Folder::new();
    let line = format!("match {} tc=inf --engine --tc 600 --depth 1 --games 1 --max-moves 1", mock::engine("sound"));
    folder.text(&line);
    assert!(folder.read("heard").contains("\ngo depth 1\n"));
}

#[test]
fn tables_end_the_games_that_they_know() {
    let folder = Folder::new();
    folder.text("tablebase build --variant tiny --mass 3 --out tables");
    // The second is too heavy for the tables.
    folder.write("openings.txt", "4/4/a3/B3 w 0 1\n3c/4/4/C3 w 0 1");
    let line = format!("{QUICK} --openings openings.txt --games 4 --max-moves 1 --tb tables");
    let reasons = |flags: &str| -> Vec<String> {
        let text = folder.text(&format!("{line} --variant tiny --json {flags}"));
        let games = text.lines().take(4).map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        games.step_by(2).map(|game| game["reason"].as_str().unwrap().to_owned()).collect()
    };
    assert_eq!(reasons(""), ["White wins by adjudication: the tablebase", "Draw by adjudication: the move limit"]);
    assert!(!reasons("--tb-adjudicate draw")[0].contains("tablebase"));
    folder.assert_refused(&format!("{QUICK} --tb tables"), 1, "for variant tiny, which is not played");
}

#[test]
fn wrong_usage_names_its_cause() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("", "from 2 to 64 times, not 1"),
        ("--engine depht=3", "'depht=3': unknown key"),
        ("--engine nodes=0", "'nodes=0'"),
        ("--engine proto=xboard", "uci or ugi"),
        ("--engine --tc fast", "10+0.1"),
        ("--engine --sprt 5,0", "the smaller first"),
        ("--engine --engine --sprt 0,5", "two engines"),
        ("--engine --resign often", "movecount=N"),
        ("--engine tc=inf", "needs another limit"),
        ("--engine --tc inf", "needs another limit"),
        ("--engine --seeds 1", "--tournament gauntlet"),
        ("--engine --tournament gauntlet --seeds 2", "fewer than the engines"),
        ("--engine --first-game 3", "must be even"),
    ] {
        folder.assert_refused(&format!("match --engine {flags}"), 2, cause);
    }
}
