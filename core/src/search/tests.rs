//! The search as a whole.

use std::sync::Arc;

use super::*;
use crate::eval::Evaluator;

use crate::rules::{Game, Outcome, Side, Spelling, Variant, samples};

/// As the engine ships.
fn settings() -> Settings {
    Settings::new(Evaluator::shipped())
}

fn with_each_evaluation() -> [Settings; 2] {
    [settings(), Settings::new(Arc::default())]
}

fn searcher() -> Searcher {
    let mut searcher = Searcher::new();
    searcher.resize(4).unwrap();
    searcher
}

fn search(game: &Game, limits: &Limits, settings: &Settings) -> Report {
    searcher().search(game, limits, settings, &Signals::default(), &mut |_| ())
}

fn game(text: &str) -> Game {
    Game::parse(text, Variant::default()).unwrap()
}

fn cases(list: &str) -> impl Iterator<Item = Vec<&str>> {
    list.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(';').map(str::trim).collect())
}

#[test]
fn every_listed_win_is_found_at_its_exact_length() {
    let wins = cases(include_str!("../../../positions/wins.txt"));
    for (fields, settings) in wins.flat_map(|fields| with_each_evaluation().map(|settings| (fields.clone(), settings)))
    {
        let game = game(fields[0]);
        let report = search(&game, &Limits::nodes(1_000_000), &settings);
        assert_eq!(report.lines[0].score, Score::Mate(fields[1]["win ".len()..].parse().unwrap()), "{fields:?}");
        let best = game.position().spell(report.best_move().unwrap(), Spelling::Marked);
        assert!(fields[2].split(' ').any(|winning| winning == best), "{best} in {fields:?}");
    }
}

#[test]
fn won_games_are_finished() {
    let won = ["7a/8/8/8/8/8/8/CA6 w", "a6a/8/8/8/8/2B5/1A3A2/D7 b", "8/8/3b4/8/8/8/8/E2AA3 w 40 60"];
    for (fen, settings) in won.into_iter().flat_map(|fen| with_each_evaluation().map(|settings| (fen, settings))) {
        let (mut game, mut searcher) = (game(fen), searcher());
        while game.outcome().is_none() {
            let report = searcher.search(&game, &Limits::nodes(20_000), &settings, &Signals::default(), &mut |_| ());
            game.push(report.best_move().unwrap());
        }
        assert_eq!(game.outcome(), Some(Outcome::NoTowers { winner: Side::White }), "{fen}");
    }
}

#[test]
fn a_node_limit_is_exact_and_repeats() {
    let run = || Report { time: Default::default(), ..search(&game("startpos"), &Limits::nodes(20_000), &settings()) };
    assert_eq!(run().nodes, 20_000);
    assert_eq!(run(), run());
}

#[test]
fn a_cleared_searcher_searches_as_a_new_one_does() {
    let (mut used, limits, start) = (searcher(), Limits::nodes(5000), game("startpos"));
    let mut run = || used.search(&start, &limits, &settings(), &Signals::default(), &mut |_| ()).lines;
    assert_ne!(run(), run());
    used.clear();
    let again = used.search(&start, &limits, &settings(), &Signals::default(), &mut |_| ());
    assert_eq!(again.lines, search(&start, &limits, &settings()).lines);
}

#[test]
fn a_rough_search_ends_with_an_iteration_and_skips_moves_at_the_root() {
    let game = game("3a1c1a/a5a1/6da/8/8/A5F1/1A6/A1A1A1A1 b");
    let rough = search(&game, &Limits { rough_nodes: Some(150), ..Limits::nodes(10_000) }, &settings());
    let whole = search(&game, &Limits::depth(rough.depth), &settings());
    assert!(150 <= rough.nodes && rough.nodes < whole.nodes, "{rough:?} {whole:?}");
}

#[test]
fn every_line_is_legal_whatever_the_position_limit_and_threads() {
    let mut random = fastrand::Rng::with_seed(11);
    for position in samples::scattered(12, 150) {
        let settings = Settings { multipv: random.usize(1..4), threads: random.usize(1..3), ..settings() };
        let report = search(&Game::new(position), &Limits::nodes(random.u64(..3000) >> random.u32(..10)), &settings);
        assert_eq!(report.best_move().is_some(), position.has_legal_move(), "{position:?}");
        for line in &report.lines {
            assert!(line.pv.iter().try_fold(position, |position, &mv| position.play(mv)).is_some(), "{position:?}");
        }
    }
}

#[test]
fn there_are_as_many_lines_as_moves_at_most() {
    let game = game("7a/8/8/8/8/8/8/C7 w");
    let report = search(&game, &Limits::depth(3), &Settings { multipv: 99, ..settings() });
    let mut firsts: Vec<_> = report.lines.iter().map(|line| line.pv[0]).collect();
    let mut legal = game.position().legal_moves();
    firsts.sort();
    legal.sort();
    assert_eq!(firsts, legal);
}

#[test]
fn the_losing_side_takes_a_third_repetition() {
    let game = game("7a/8/8/8/8/8/8/EE6 w moves Ra1a2 Rh8h7 Ra2a1 Rh7h8 Ra1a2 Rh8h7 Ra2a1");
    let report = search(&game, &Limits::depth(4), &settings());
    assert_eq!((report.lines[0].score, report.best_move()), (Score::Cp(0), game.position().parse_move("Rh7h8").ok()));
}

#[test]
fn a_favourite_is_played_only_within_its_margin() {
    let game = game("6aa/8/8/3c4/3A4/8/8/A1A1A3 w");
    let idle = game.position().parse_move("Ra1-a2").unwrap();
    let chosen = |margin| {
        let style = Style { favourites: vec![(idle, margin)], ..Style::default() };
        search(&game, &Limits::depth(2), &Settings { style, ..settings() }).best_move()
    };
    assert_ne!(chosen(20), Some(idle));
    assert_eq!(chosen(9000), Some(idle));
}

#[test]
fn a_move_is_refuted_by_a_sowing_that_is_no_candidate() {
    // Once Black's 4 stands on f6, Tg3-f3-f4-f5+f6-g6 captures it and guards the prize.
    let game = game("3a1c1a/a5a1/6da/8/8/A5F1/1A6/A1A1A1A1 b");
    let limits = Limits { search_moves: Some(vec![game.position().parse_move("Rg6-f6").unwrap()]), ..Limits::depth(8) };
    let [_, network] = with_each_evaluation();
    let score = search(&game, &limits, &network).lines[0].score;
    assert!(matches!(score, Score::Cp(..-500)), "{score:?}");
}

#[test]
fn several_threads_prove_the_listed_wins_and_end_at_the_depth_asked_for() {
    let settings = Settings { threads: 3, ..settings() };
    for fields in cases(include_str!("../../../positions/wins.txt")).step_by(4) {
        let report = search(&game(fields[0]), &Limits::nodes(3_000_000), &settings);
        assert_eq!(report.lines[0].score, Score::Mate(fields[1]["win ".len()..].parse().unwrap()), "{fields:?}");
    }
    let mut depths = Vec::new();
    let (limits, signals) = (Limits::depth(10), Signals::default());
    let report =
        searcher().search(&game("startpos"), &limits, &settings, &signals, &mut |seen| depths.push(seen.depth));
    assert!(depths.is_sorted_by(|a, b| a < b) && depths.last() == Some(&10) && report.depth == 10, "{depths:?}");
}
