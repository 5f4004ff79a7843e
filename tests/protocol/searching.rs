//! Starting, steering and ending searches.

use std::collections::BTreeSet;

use crate::client::{Client, converse, starting_with, value};
use crate::{LOST, MIDDLEGAME, SHUFFLE, START, WIN_IN_ONE, positions};

#[test]
fn a_running_search_does_not_hold_up_other_commands() {
    let mut client = Client::at(MIDDLEGAME);
    client.send("go infinite");
    client.until("info depth");
    client.send("setoption name Hash value 2\nsetoption name Clear Hash\nsetoption name Threads value 2\nfen");
    let lines = client.synchronise();
    assert_eq!(
        lines.iter().filter(|line| !line.starts_with("info")).collect::<Vec<_>>(),
        [&format!("fen {MIDDLEGAME}")]
    );
    client.send("stop");
    for best in [client.result().best, client.go("depth 3").best] {
        assert!(client.is_legal(&best));
    }
}

#[test]
fn a_search_keeps_the_position_that_it_began_with() {
    let mut client = Client::at(WIN_IN_ONE);
    client.send("go infinite\nsetoption name UCI_Variant value tiny\nposition startpos\nstop");
    let best = client.result().best;
    assert!(Client::at(WIN_IN_ONE).is_legal(&best));
}

#[test]
fn stop_and_ponderhit_do_nothing_when_idle() {
    let mut client = Client::start();
    client.send("stop\nponderhit\nstop");
    assert_eq!(client.synchronise(), [""; 0]);
    assert_eq!(value(client.go("depth 4").last_info(), "depth"), "4");
    client.send("stop");
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn ponder_stop_and_go_in_one_write_give_two_moves() {
    let mut client = Client::start();
    client.send(&format!("go ponder wtime 600000 btime 600000\nstop\nposition fen {MIDDLEGAME}\ngo depth 4"));
    let (pondered, searched) = (client.result(), client.result());
    assert!(Client::at(START).is_legal(&pondered.best) && client.is_legal(&searched.best));
    assert_eq!(value(searched.last_info(), "depth"), "4");
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn infinite_and_ponder_give_their_move_when_released_even_when_there_is_nothing_to_search() {
    for position in [WIN_IN_ONE, LOST, "no position"] {
        for (go, release) in
            [("infinite depth 1", "stop"), ("ponder depth 1", "stop"), ("ponder movetime 1", "ponderhit")]
        {
            let mut client = Client::at(position);
            client.synchronise();
            client.send(&format!("go {go}\n{release}"));
            assert_eq!(client.result().best == "(none)", position != WIN_IN_ONE);
        }
    }
}

#[test]
fn any_clock_gives_a_legal_move() {
    let mut client = Client::at(MIDDLEGAME);
    for go in [
        "wtime 1 btime 1",
        "wtime 0 btime 0 winc 0 binc 0",
        "wtime -500 btime 1000",
        "wtime 1 btime 1 winc 100000000 binc 100000000",
        "wtime 100 btime 100 movestogo 1",
        "wtime 100 btime 100 movestogo 0",
        "p1time 50 p2time 50 p1inc 1 p2inc 1",
        "btime 20",
        "movetime 0",
        "nodes 0",
        "depth 0",
        "depth 2 wtime 99999999999999999999999 movestogo 99999999999 movetime 18446744073709551615",
        "nodes 500 depth 99999999999 mate 99999999999",
    ] {
        let search = client.go(go);
        assert!(client.is_legal(&search.best), "{go}");
        assert_eq!(starting_with(&search.lines, "info string error"), [""; 0]);
    }
}

#[test]
fn a_finished_game_has_no_move_and_a_drawn_one_has() {
    assert_eq!(Client::at(LOST).go("depth 3").lines, ["info depth 0 score mate 0", "bestmove (none)"]);
    assert_eq!(Client::at(&LOST.replace(" b ", " w ")).go("movetime 100000").lines, ["bestmove (none)"]);
    for drawn in [format!("startpos moves{}", SHUFFLE.repeat(2)), START.replace("0 1", "100 80")] {
        let mut client = Client::at(&drawn);
        assert_eq!(client.ask("query result"), "draw");
        let best = client.go("depth 3").best;
        assert!(client.is_legal(&best));
    }
}

#[test]
fn multipv_gives_each_allowed_move_once() {
    let mut client = Client::at("7a/8/8/8/8/8/8/B7 w");
    client.send("setoption name MultiPV value 500");
    let (moves, search) = (client.ask("moves"), client.go("depth 3"));
    assert_eq!(search.candidates().len(), 5);
    assert_eq!(BTreeSet::from_iter(search.candidates()), moves.split(' ').collect());
    assert_eq!(search.candidates()[0], search.best);

    let search = client.go("searchmoves Ra1-a2 ra1b1 Ra1a2 depth 3");
    assert_eq!(search.candidates().len(), 2);
    assert_eq!(BTreeSet::from_iter(search.candidates()), BTreeSet::from(["Ra1a2", "Ra1b1"]));
}

#[test]
fn searchmoves_is_obeyed_whatever_it_holds() {
    let mut client = Client::at(WIN_IN_ONE);
    assert_eq!(client.go("depth 3 searchmoves Rb1a1").best, "Rb1a1");
    assert!(client.go("searchmoves 0000 depth 3").last_info().contains("score mate 1"));
    let search = client.go("depth 3 searchmoves Rh1h2 Rb1a1");
    assert_eq!(search.lines[0], "info string error: searchmoves: illegal move 'Rh1h2': there is no tower on h1");
    assert_eq!(search.best, "Rb1a1");
}

#[test]
fn a_search_by_depth_repeats_exactly_in_a_new_game() {
    let mut client = Client::start();
    let mut search = |before: &str| {
        client.send(&format!("{before}\nposition fen {MIDDLEGAME}"));
        let search = client.go("depth 5");
        (search.nodes(), search.lines.last().cloned())
    };
    let first = search("isready");
    assert!(search("").0 < first.0, "the table is kept between searches");
    for forgetting in ["ucinewgame", "uginewgame", "setoption name Clear Hash"] {
        assert_eq!(search(forgetting), first, "{forgetting}");
    }
    assert_eq!(search("setoption name Rules value tiny\nsetoption name Rules value <empty>"), first);
}

#[test]
fn searches_with_limits_take_turns_and_finish_after_the_input_ends() {
    let lines = converse(format!("go depth 5\nposition fen {MIDDLEGAME}\ngo depth 4\n"));
    let searches: Vec<_> = lines.split_inclusive(|line| line.starts_with("bestmove")).collect();
    let depths: Vec<_> =
        searches.iter().map(|lines| value(starting_with(lines, "info depth").pop().unwrap(), "depth")).collect();
    assert_eq!(depths, ["5", "4"]);
}

#[test]
fn searches_without_limits_end_with_the_input_or_at_the_next_go() {
    let lines = converse("go infinite\ngo\ngo ponder movetime 100000000\ngo infinite");
    assert_eq!(starting_with(&lines, "bestmove").len(), 4);
}

#[test]
fn quit_ends_a_search_or_a_count() {
    for (go, last) in [("depth 90", "bestmove R"), ("infinite", "bestmove R"), ("perft 20", "nodes error")] {
        let mut client = Client::at(&format!("{START}\nsetoption name Threads value 2"));
        client.send(&format!("go {go}{}\nquit", if last == "bestmove R" { " searchmoves Ra3a4 Rc3c4" } else { "" }));
        assert!(client.last_words().pop().unwrap().starts_with(last), "{go}");
    }
}

#[test]
fn the_widest_positions_can_be_searched_and_stopped() {
    for position in positions(include_str!("../../positions/wide.txt")) {
        let mut client = Client::at(position);
        client.send("go infinite\nstop");
        for best in [client.result().best, client.go("movetime 20").best] {
            assert!(client.is_legal(&best), "{position}");
        }
    }
}

#[test]
fn ugi_gives_no_move_to_ponder_on() {
    let mut client = Client::start();
    assert!(client.go("depth 4").lines.pop().unwrap().contains(" ponder "));
    client.send("ugi");
    assert_eq!(client.go("depth 4").lines.pop().unwrap().split(' ').count(), 2);
}

#[test]
fn a_small_budget_still_gives_every_line() {
    let weak = "UCI_LimitStrength value true\nsetoption name UCI_Elo value 600";
    for (setting, limit) in [(weak, "depth 9"), ("Level value 1", "movetime 9000"), ("Hash value 1", "nodes 10")] {
        let mut client = Client::at(MIDDLEGAME);
        client.send(&format!("setoption name MultiPV value 4\nsetoption name {setting}"));
        assert_eq!(value(client.go(limit).last_info(), "multipv"), "4", "{setting}");
    }
    let mut client = Client::start();
    client.send(&format!("setoption name MultiPV value 4\nsetoption name {weak}\ngo infinite"));
    while !client.line().unwrap().contains(" multipv 4 ") {}
}
