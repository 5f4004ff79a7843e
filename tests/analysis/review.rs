use serde_json::json;

use crate::{Folder, objects};

/// White walks its only tower into a unit's reach, and loses it.
const GAME: &str = "[White \"<script>Ann & Bo\"]\n[Black \"Žofie\"]\n[FEN \"7a/8/8/8/8/8/8/C3a3 w 0 1\"]\n\n\
    1. Ra1-d1 {my own note} (1. Ra1-a2) Be1+d1 0-1\n\n";

#[test]
fn a_blunder_is_found_and_explained() {
    let game = &objects(&Folder::with("g.pgn", GAME).out("review g.pgn --depth 4 --json"))[0];
    let [blunder, win] = [&game["moves"][0], &game["moves"][1]];
    assert_eq!(
        json!([blunder["move"], blunder["verdict"], blunder["score"]]),
        json!(["Ra1d1", "blunder", {"mate": -1}])
    );
    assert_ne!(blunder["best"], blunder["move"]);
    assert!(blunder["comment"].as_str().unwrap().contains("The opponent can force a win in 1 move. Better is "));
    assert_eq!(json!([win["best"], win["verdict"], win["lost"]]), json!(["Be1md1", "best", 0.0]));
    assert_eq!((&game["white"]["blunders"], &game["black"]["accuracy"]), (&json!(1), &json!(100.0)));
    assert!(game["white"]["accuracy"].as_f64().unwrap() < 25.0);
}

#[test]
fn the_opening_that_a_match_dealt_is_not_held_against_its_players() {
    let marked = GAME.replace("my own note", "book");
    let game = &objects(&Folder::with("g.pgn", marked).out("review g.pgn --depth 4 --json"))[0];
    assert_eq!(
        json!([game["moves"][0]["verdict"], game["white"]["blunders"], game["moments"]]),
        json!(["good", 0, []])
    );
}

/// White lets the first move's advantage go, and then gives a unit away.
const BEGINNERS: &str = "1. Ra3-a4 Rb6-b5 2. Ra4-a5 Bb5+a5 *\n";

#[test]
fn a_game_is_judged_by_the_level_that_is_given_or_named() {
    let review = |tags: &str, flags: &str| {
        let folder = Folder::with("g.pgn", format!("{tags}{BEGINNERS}"));
        objects(&folder.out(&format!("review g.pgn --nodes 3000 --json{flags}"))).remove(0)
    };
    let named = "[Black \"dualchess, level 2\"]\n\n";
    let [low, top, given] = [review(named, ""), review("", ""), review(named, " --level 10")];
    assert_eq!(json!([low["level"], top["level"], given["level"], low["level_estimated"]]), json!([2, 10, 10, false]));
    assert_eq!(top["moves"], given["moves"]);
    assert!(low["white"]["accuracy"].as_f64() > top["white"]["accuracy"].as_f64(), "{low} and {top}");
    assert_eq!(Folder::with("g.pgn", BEGINNERS).run("review g.pgn --level 11").status, Some(2));
}

#[test]
fn every_level_has_chances_and_a_lead_is_worth_least_to_beginners() {
    let expected = |level: u8| {
        let rows = objects(&Folder::new().out(&format!("chances --json --level {level}")));
        let chances = &rows.iter().find(|row| row["score"] == 800 && row["mass"] == 24).unwrap()["chances"];
        chances["win"].as_i64().unwrap() - chances["loss"].as_i64().unwrap()
    };
    let leads: Vec<_> = (1..=10).map(expected).collect();
    assert!(leads.iter().all(|&lead| lead > 0) && leads[0] < leads[4] && leads[4] < leads[9], "{leads:?}");
}

#[test]
fn a_tower_left_hanging_is_a_mistake_and_a_deciding_moment_even_in_a_lost_game() {
    let game = "[FEN \"ggg4g/8/8/3d4/8/8/8/A3F3 w\"]\n\n1. Re1-e4 Bd5+e4 *\n";
    let game = &objects(&Folder::with("g.pgn", game).out("review g.pgn --depth 1 --level 10 --json"))[0];
    let hung = &game["moves"][0];
    assert!(hung["lost"].as_f64() < Some(0.05), "{hung}");
    assert_eq!(json!([hung["verdict"], game["moments"]]), json!(["mistake", [1]]), "{hung}");
    assert!(hung["refutation"][0].as_str().unwrap().contains("e4"), "{hung}");
}

#[test]
fn the_level_is_estimated_from_the_moves_and_the_moments_are_the_losers() {
    let folder = Folder::new();
    let levels = [2, 7].map(|level| {
        folder.out(&format!("selfplay --games 3 --random-plies 0 --option Level={level} --out {level}"));
        let games = objects(&folder.out(&format!("review {level}/games.pgn --nodes 1000 --json")));
        for game in games.iter().filter(|game| game["result"] != "1/2-1/2") {
            let moments = game["moments"].as_array().unwrap();
            let is_losers = |ply: &serde_json::Value| (ply.as_u64().unwrap() % 2 == 1) == (game["result"] == "0-1");
            assert!((1..=3).contains(&moments.len()) && moments.iter().all(is_losers), "{moments:?}");
        }
        games.iter().map(|game| game["level"].as_u64().unwrap()).sum::<u64>()
    });
    assert!(levels[0] < levels[1], "{levels:?}");
}

#[test]
fn the_moves_of_a_fair_opening_are_not_judged() {
    let offered = format!("[OpeningPlies \"1\"]\n{GAME}");
    let game = &objects(&Folder::with("g.pgn", offered).out("review g.pgn --depth 4 --json"))[0];
    assert_eq!(
        json!([game["moves"][0]["verdict"], game["white"]["moves"], game["black"]["moves"]]),
        json!(["good", 0, 1])
    );
}

#[test]
fn annotations_keep_the_users_own_and_replace_an_earlier_review() {
    let once = Folder::with("g.pgn", GAME).out("review g.pgn --depth 4");
    let flowing = once.replace('\n', " ");
    for part in ["Ra1-d1??", "{my own note}", "(1. Ra1-a2)", "[%eval #-1] Blunder", "[Black \"Žofie\"]"] {
        assert!(flowing.contains(part), "{part} is not in {once}");
    }
    assert_eq!(Folder::with("g.pgn", &once).out("review g.pgn --depth 4"), once);
}

#[test]
fn the_report_stands_alone_and_keeps_names_as_text() {
    let folder = Folder::with("g.pgn", GAME);
    folder.out("review g.pgn --depth 4 --html report.html");
    let page = folder.read("report.html");
    assert!(page.contains("&lt;script&gt;Ann &amp; Bo") && page.contains("1 blunder<") && page.ends_with("</html>\n"));
    assert!(["<script", "src=", "href=", "url("].iter().all(|outside| !page.contains(outside)));
    assert_eq!(folder.run("review g.pgn --html g.pgn").status, Some(1));
    assert_eq!(folder.read("g.pgn"), GAME);
}

#[test]
fn a_bad_game_is_named_and_the_rest_is_done_alike_on_any_number_of_threads() {
    let games =
        format!("[Event \"bad\"]\n\n1. Ra1-h8 *\n\n[Event \"short\"]\n\n1. Rc3-c4 Rd6-d5 2. Rc4-c5 Bd5+c5 *\n\n{GAME}");
    let folder = Folder::with("g.pgn", games);
    let [one, three] =
        [1, 3].map(|n| folder.run(&format!("review g.pgn --nodes 2000 --json --threads {n} --html r.html")));
    assert_eq!((one.status, &one.out), (Some(1), &three.out));
    assert!(one.errors.contains("line 3") && one.errors.contains("1 of 3 games"), "{}", one.errors);
    assert_eq!(objects(&one.out).iter().map(|game| game["game"].clone()).collect::<Vec<_>>(), [2, 3]);
    assert_eq!(folder.read("r.html").matches("<section").count(), 2);
}

/// A review's PGN after its tags, on one line.
fn reviewed(game: &str, arguments: &str) -> (String, String) {
    let pgn = Folder::with("g.pgn", game).out(&format!("review g.pgn {arguments}"));
    (pgn.split_once("\n\n").unwrap().1.replace('\n', " "), pgn)
}

#[test]
fn comments_clocks_and_commands_outlast_any_number_of_reviews() {
    let game = "1. Ra3-a4 {[%eval 0.2] [%clk 0:10:00] my own note} Rb6-b5 {1.50} {first [%eval #3,20] [%csl Ga4]} \
                (1... Rd6-d5 {[%eval 0.1] mine}) (1... -- 2. Ra4-a5) *";
    let (moves, once) = reviewed(game, "--depth 1");
    for part in [
        "{[%clk 0:10:00] my own note}",
        "{1.50} {first [%csl Ga4]}",
        "(1... Rd6-d5 {[%eval 0.1] mine}) (1... -- 2. Ra4-a5)",
    ] {
        assert!(moves.contains(part), "{part} is not in {moves}");
    }
    assert!(!moves.contains("[%eval 0.2]") && !moves.contains("#3"), "{moves}");
    assert_eq!(reviewed(&once, "--depth 1").1, once);
}

#[test]
fn an_earlier_review_is_replaced_after_an_editor_has_joined_the_comments() {
    let (moves, once) = reviewed(GAME, "--depth 4");
    let end = moves.find("} (1. Ra1-a2)").unwrap();
    let edited = format!("{} I see now.{}", &moves[..end], &moves[end..]).replace("} {", " ");
    let (again, _) = reviewed(&format!("{}\n\n{edited}", once.split_once("\n\n").unwrap().0), "--depth 4");
    assert_eq!(again, moves.replace("my own note", "my own note I see now."));
}

#[test]
fn a_mark_or_a_variation_that_a_person_has_touched_is_theirs() {
    // These stand for an earlier review that found a blunder where this one finds none.
    let review = "[%eval -5.00] Blunder (50% to 1%). It loses. Better is Rc1-c2: It wins.";
    let won = |rest: &str| reviewed(&format!("[FEN \"8/8/8/8/8/8/8/a1B5 w\"]\n1. Bc1+a1?? {rest}"), "--depth 2").0;
    assert_eq!(won(&format!("{{{review}}} (1. Rc1-c2 {{[%eval 1.00]}})")).trim(), "1. Bc1+a1 1-0");
    let kept = won(&format!("{{{review} [%mark own]}} (1. Rc1-c2 {{[%eval 1.00] hm}})"));
    assert_eq!(kept.trim(), "1. Bc1+a1?? (1. Rc1-c2 {[%eval 1.00] hm}) 1-0");
    assert!(reviewed(&GAME.replace("Ra1-d1", "Ra1-d1??"), "--depth 4").0.contains("[%mark own]"));
}

#[test]
fn a_warning_is_given_once_and_any_number_of_evaluations_is_replaced() {
    let folder = Folder::with("g.pgn", format!("1. Ra3-a4 {{{} mine}} Rb6-b5 *\n\n{GAME}", "[%eval 0.1] ".repeat(500)));
    folder.out("tablebase build --variant tiny --mass 2 --out tables");
    let run = folder.run("review g.pgn --depth 1 --option TablebasePath=tables");
    assert_eq!(run.errors.matches("are not used").count(), 1, "{}", run.errors);
    assert!(run.out.contains("{mine}") && !run.out.contains("[%eval 0.1]"), "{}", run.out);
}

#[test]
fn a_distance_to_the_win_is_counted_after_the_move() {
    let folder = Folder::new();
    folder.out("solve 4Aa1a/2e5/8/8/1a6/8/2a4B/8 b --moves 3 --tree win.pgn");
    let game = dualchess::pgn::Reader::from_text(&folder.out("review win.pgn --depth 7"), Default::default()).next();
    let game = game.unwrap().unwrap();
    let comments: Vec<_> = game.line().nodes().iter().map(|node| node.comments.concat()).collect();
    assert_eq!(comments, ["[%eval #-2]", "[%eval #-2]", "[%eval #-1]", "[%eval #-1]", ""]);
}

#[test]
fn the_score_never_falls_on_a_move_marked_best_and_every_error_has_a_reason() {
    let folder = Folder::new();
    folder.out("selfplay --games 2 --nodes 300 --max-moves 25 --out games");
    let (mut best_moves, mut errors) = (0, 0);
    for game in objects(&folder.out("review games/games.pgn --nodes 300 --json")) {
        for pair in game["moves"].as_array().unwrap().windows(2) {
            let (before, judged) = (&pair[0], &pair[1]);
            if let Some(score) = before["score"]["cp"].as_i64().filter(|_| judged["verdict"] == "best") {
                assert_eq!(judged["score"]["cp"], -score, "{judged}");
                best_moves += 1;
            } else if judged["lost"].as_f64() >= Some(0.1) {
                assert_eq!(judged["reasons"][0]["favours"], false, "{judged}");
                errors += 1;
            }
        }
    }
    assert!(best_moves > 10 && errors > 0, "{best_moves} and {errors}");
}
