//! Proving results.

use std::time::Duration;

use dualchess::pgn::{GameResult, Reader, Record};
use dualchess::{Game, GameValue, PositionBuilder, SetupError, Side, Solution, Solver, TablebaseError, Variant};

fn game(text: &str) -> Game {
    Game::parse(text, Variant::default()).unwrap()
}

#[test]
fn a_win_comes_with_its_line_and_its_strategy() {
    let mut game = game("4Aa1a/2e5/8/8/1a6/8/2a4B/8 b");
    let solver = Solver::new().moves(3).memory(1 << 24).movetime(Duration::from_secs(600));
    assert!(solver.solve(&game).strategy().is_none());
    let solution: Solution = solver.strategy_moves(100_000).solve(&game);
    assert_eq!((solution.value, solution.moves(), solution.is_shortest), (GameValue::Win, Some(3), true));
    solution.line().into_iter().for_each(|mv| game.play(mv).unwrap());
    assert_eq!(game.outcome().and_then(|outcome| outcome.winner()), Some(Side::Black));

    let strategy: Record = solution.strategy().unwrap();
    assert_eq!((strategy.game(), strategy.result), (game, Some(GameResult::Win(Side::Black))));
    let (first, defence) = (strategy.line().nodes()[0].mv(), &strategy.line().nodes()[1]);
    assert_eq!(defence.variations().len() + 1, strategy.start().play(first).unwrap().legal_moves().len());
}

#[test]
fn a_limit_or_a_stop_leaves_the_result_unknown() {
    let limited = Solver::default().nodes(2000).solve(&game("startpos"));
    let stopped = Solver::new().nodes(u64::MAX).solve_until(&game("startpos"), || true);
    for solution in [limited, stopped] {
        assert_eq!((solution.value, solution.moves(), solution.line()), (GameValue::Unknown, None, Vec::new()));
        assert!((1..5000).contains(&solution.nodes), "{solution:?}");
    }
}

#[test]
fn tables_are_used() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solve/sample");
    let solution = Solver::new()
        .nodes(1)
        .tablebase(sample)
        .unwrap()
        .solve(&Game::parse("3a/4/4/A3 w", "tiny".parse().unwrap()).unwrap());
    assert_eq!(solution.value, GameValue::Loss);
    let refusal: Option<TablebaseError> = Solver::new().tablebase("no such folder").err();
    assert!(refusal.unwrap().to_string().contains("no such folder"));
}

#[test]
fn the_types_can_go_to_another_thread() {
    fn shared<T: Send + Sync>() {}
    fn sent<T: Send>() {}
    shared::<(Solver, Solution, TablebaseError, Record, PositionBuilder, SetupError)>();
    sent::<Reader>();
}
