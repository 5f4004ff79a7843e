//! `go mate` and `TablebasePath`.

use crate::client::{Client, program, starting_with, value};
use crate::{MIDDLEGAME, WIN_IN_ONE};

fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(';').skip(1).find_map(|field| field.trim().strip_prefix(key)).map(str::trim)
}

fn set_up(client: &mut Client, line: &str) {
    let (variant, fen) = (field(line, "variant").unwrap_or("standard"), line.split(';').next().unwrap());
    client.send(&format!("setoption name Rules value {variant}\nposition fen {fen}"));
}

#[test]
fn go_mate_finds_the_shortest_win_and_no_shorter() {
    let (mut client, mut solved) = (Client::start(), 0);
    for line in include_str!("../../positions/wins.txt").lines() {
        let Some(moves @ 2..=3) = field(line, "win").and_then(|moves| moves.parse::<u32>().ok()) else { continue };
        set_up(&mut client, line);
        let search = client.go("mate 5");
        assert_eq!(value(search.last_info(), "mate"), moves.to_string(), "{line}");
        let best = client.json(&format!("describe {}", search.best))["marked"].clone();
        assert!(field(line, "bm").unwrap().split(' ').any(|winner| best == winner), "{line}");
        let search = client.go(&format!("mate {}", moves - 1));
        assert!(client.is_legal(&search.best) && !search.last_info().contains(&format!("mate {} ", moves - 1)));
        solved += 1;
    }
    assert!(solved > 0);
}

#[test]
fn go_mate_obeys_the_other_limits() {
    let mut client = Client::at(MIDDLEGAME);
    for go in ["mate 40 nodes 5000", "mate 40 movetime 20", "mate 40 wtime 300", "mate 40 depth 2", "mate 40\nstop"] {
        let best = client.go(go).best;
        assert!(client.is_legal(&best), "{go}");
    }
    assert_eq!(Client::at(WIN_IN_ONE).go("mate 1 searchmoves Rb1a1").best, "Rb1a1");
}

#[test]
fn tables_give_the_reference_endings_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let built =
        program().args(["tablebase", "build", "--variant", "tiny", "--mass", "5", "--out"]).arg(folder.path()).output();
    assert!(built.unwrap().status.success());
    let mut client = Client::start();
    client.send(&format!("setoption name TablebasePath value {}", folder.path().display()));
    let warning = "info string warning: TablebasePath: the tables are for variant tiny, not standard, and are not used";
    assert_eq!(client.go("depth 1").lines[0], warning);

    let mut checked = 0;
    for line in
        include_str!("../../positions/endings.txt").lines().filter(|line| field(line, "variant") == Some("tiny"))
    {
        set_up(&mut client, line);
        let mass = client.json("status")["mass"].clone();
        if mass["white"].as_u64().unwrap() + mass["black"].as_u64().unwrap() > 5 {
            continue;
        }
        let score = match field(line, "plies").unwrap().parse::<u32>() {
            Ok(plies) if plies % 2 == 1 => format!("score mate {} ", plies.div_ceil(2)),
            Ok(plies) => format!("score mate -{} ", plies / 2),
            Err(_) => "score cp 0 ".into(),
        };
        for lines in [1, 2] {
            client.send(&format!("setoption name MultiPV value {lines}"));
            let search = client.go("depth 1");
            let infos = starting_with(&search.lines, "info depth");
            assert!(infos.len() == lines && infos[0].contains(&score), "{line}: {infos:?}");
        }
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn a_plain_search_finds_the_shortest_win_of_every_short_puzzle() {
    let (mut client, mut missed, mut tried) = (Client::start(), Vec::new(), 0);
    for line in include_str!("../../positions/puzzles.txt").lines() {
        let Some(moves @ ("2" | "3")) = field(line, "win") else { continue };
        set_up(&mut client, line);
        let search = client.go("nodes 300000");
        let best = client.json(&format!("describe {}", search.best))["marked"].clone();
        missed.extend(
            (best != field(line, "bm").unwrap() || !search.last_info().contains(&format!("mate {moves} ")))
                .then_some(line),
        );
        tried += 1;
    }
    assert_eq!((missed, tried > 100), (Vec::new(), true));
}

#[test]
fn no_win_is_claimed_through_a_position_that_has_stood_twice() {
    let folder = tempfile::tempdir().unwrap();
    let build = ["tablebase", "build", "--variant", "tiny", "--mass", "2", "--out"];
    assert!(program().args(build).arg(folder.path()).output().unwrap().status.success());
    let (mut with_tables, mut claims) = (Client::start(), 0);
    with_tables.send(&format!("setoption name TablebasePath value {}", folder.path().display()));
    let (mut plain, mut random) = (Client::start(), fastrand::Rng::with_seed(1));
    for _ in 0..40 {
        // Two units that wander on a small board repeat many positions.
        let mut game = dualchess::Game::parse("3a/4/4/A3 b", "tiny".parse().unwrap()).unwrap();
        let mut text = String::from("setoption name Rules value tiny\nposition fen 3a/4/4/A3 b moves");
        for _ in 0..60 {
            let mv = *random.choice(&game.position().legal_moves()).unwrap();
            let spelled = game.position().spell(mv, dualchess::Spelling::Wire);
            game.play(mv).unwrap();
            if game.outcome().is_some() {
                game.undo();
            } else {
                text += &format!(" {spelled}");
            }
        }
        let [found, proved] = [(&mut with_tables, "depth 2"), (&mut plain, "depth 16")].map(|(client, limit)| {
            client.send(&text);
            client
                .go(limit)
                .last_info()
                .split_once("score mate ")
                .map(|(_, rest)| value(&format!("n {rest}"), "n").to_owned())
        });
        assert!(found.is_none() || found == proved, "{text}: {found:?}, but {proved:?}");
        claims += usize::from(found.is_some());
    }
    assert!(claims > 0);
}
