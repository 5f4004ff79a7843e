//! Both searches against a plain one that asks the game itself how it stands.

use fastrand::Rng;

use super::*;
use crate::host::mock::Mock;
use crate::rules::{Board, Cell, Move, Position, Side, Tower, Variant};
use crate::solve::meter::POLL_WORK;
use crate::solve::prover::MOST_LISTED;
use crate::solve::strategy;

const BUDGET: Budget =
    Budget { moves: None, time: None, nodes: Some(1 << 22), memory: 1 << 26, threads: 1, strategy_moves: 1 << 16 };

fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

fn wins_plainly(game: &Game, attacker: Side, plies: u8) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner() == Some(attacker);
    }
    let mut moves = game.position().legal_moves().into_iter();
    let wins = |mv| wins_plainly(&after(game, mv), attacker, plies - 1);
    plies > 0 && if game.position().side_to_move() == attacker { moves.any(wins) } else { moves.all(wins) }
}

fn check_strategy(game: &Game, winner: Side, branches: &[Branch]) {
    if let Some(outcome) = game.outcome() {
        return assert_eq!(outcome.winner(), Some(winner), "{game:?}");
    }
    let needed = if game.position().side_to_move() == winner { 1 } else { game.position().legal_moves().len() };
    assert_eq!(std::collections::BTreeSet::from_iter(branches.iter().map(|branch| branch.mv)).len(), needed);
    branches.iter().for_each(|branch| check_strategy(&after(game, branch.mv), winner, &branch.next));
}

fn variant() -> Variant {
    "files=4,ranks=3,home_ranks=1,quiet_limit=12".parse().unwrap()
}

/// Light endings that have shuffled to and fro, often near the quiet limit.
fn shuffled_games(count: usize) -> impl Iterator<Item = Game> {
    let mut rng = Rng::with_seed(1);
    let game = move || {
        let mut board = Board::EMPTY;
        for side in [Side::White, Side::Black, Side::BOTH[rng.usize(..2)]] {
            board.set(Cell::new(rng.u8(..4), rng.u8(..3)).unwrap(), Tower::new(side, 1 + rng.u8(..5) / 4));
        }
        let mut game = Game::new(Position::new(variant(), board, Side::White).with_counters(rng.u32(..4), 1));
        for ply in 0..rng.usize(..9) {
            let back = game.moves().get(ply.wrapping_sub(2)).map(|mv| Move::travel(mv.target(), mv.origin()));
            let legal = game.position().legal_moves();
            back.filter(|mv| legal.contains(mv)).or(rng.choice(legal)).into_iter().for_each(|mv| game.push(mv));
        }
        game
    };
    std::iter::repeat_with(game).filter(|game| game.outcome().is_none()).take(count)
}

fn tables() -> Tablebase {
    Build {
        variant: variant(),
        max_mass: 4,
        host: &Mock,
        threads: 1,
        memory: 1 << 30,
        folder: None,
        stopped: &|| false,
    }
    .run(&|_| ())
    .unwrap()
}

#[test]
fn the_exact_search_keeps_the_draw_rules_with_and_without_tables() {
    let (tables, mut by_repetition, mut by_limit) = (tables(), 0, 0);
    for game in shuffled_games(400) {
        let side = game.position().side_to_move();
        let shortest =
            |game: &Game| (1..=8).find(|&plies| wins_plainly(game, if plies % 2 == 1 { side } else { !side }, plies));
        let expected = shortest(&game);
        for tablebase in [None, Some(&tables)] {
            let solution = prove(&game, tablebase, &Budget { moves: Some(4), ..BUDGET }, &|| false);
            assert_eq!(solution.moves().map(|_| solution.line().len() as u8), expected, "{game:?}");
            if let Some(plies) = expected {
                check_strategy(&game, if plies % 2 == 1 { side } else { !side }, &solution.strategy);
            }
        }
        if let Some((ending, _)) = tables.best_line(&game) {
            assert_eq!(ending.plies().filter(|&plies| plies <= 8), expected, "{game:?}");
        }
        let forgetful = shortest(&Game::new(*game.position()));
        by_repetition += usize::from(forgetful != expected);
        by_limit += usize::from(forgetful != shortest(&Game::new(game.position().with_counters(0, 1))));
    }
    assert!(by_repetition > 0 && by_limit > 0, "{by_repetition} and {by_limit}");
}

#[test]
fn proof_numbers_prove_the_wins_that_there_are_and_no_others() {
    let (tables, mut proved) = (tables(), 0);
    for (index, game) in shuffled_games(200).enumerate() {
        let (side, truth) = (game.position().side_to_move(), prove(&game, Some(&tables), &BUDGET, &|| false).value);
        for (attacker, value) in [(side, GameValue::Win), (!side, GameValue::Loss)] {
            let mut tree = ProofTree::new(
                &game,
                attacker,
                (index % 2 == 0).then_some(&tables),
                BUDGET.memory,
                Meter::new(&|_| false),
            );
            while tree.can_grow() && tree.meter().nodes < 20_000 {
                tree.grow().unwrap();
            }
            if let Some(plies) = tree.proved_plies() {
                let strategy = tree.strategy(&mut Extent::up_to(usize::MAX));
                assert_eq!((truth, strategy::main_line(&strategy).len()), (value, plies.into()), "{game:?}");
                check_strategy(&game, attacker, &strategy);
                proved += 1;
            } else if !tree.can_grow() {
                assert_ne!(truth, value, "{game:?}");
            }
        }
    }
    assert!(proved > 100, "{proved}");
}

#[test]
fn forgetting_changes_no_answer() {
    let game = Game::parse("a2b/4/4/1Aa1 w", "tiny".parse().unwrap()).unwrap();
    let solution = prove(&game, None, &Budget { moves: Some(6), memory: 1 << 12, ..BUDGET }, &|| false);
    assert_eq!((solution.value, solution.line().len()), (GameValue::Loss, 10));
}

/// Full boards: the widest listed one, towers that might all be blocked, and many eaters against one tower.
const WIDE: [&str; 3] = [
    "blbLbbbb/LblHlbbb/HbBbblbb/BhHBbBbB/B1bBHlbh/lbblhllL/bBlblhbL/bl1bBlBB w",
    "OOOOOOOO/OOOOOOOO/OOOOOOOO/OOOOOOOO/oooooooo/oooooooo/oooooooo/oooooooo w",
    "BBBBBBBo/BBBBBBBB/BBBBBBBB/BBBBBBBB/BBBBBBBB/BBBBBBBB/BBBBBBBB/BBBBBBBB w",
];

#[test]
fn a_stop_is_seen_within_a_node_of_millions_of_moves() {
    let variant = "max_eats=4,max_range=8,sow_max=6".parse().unwrap();
    for game in WIDE.map(|fen| Game::parse(fen, variant).unwrap()) {
        let prover = &mut Prover::new(&game, None, 1 << 20, &|_| true);
        assert_eq!(prover.within(3), Err(crate::solve::Stopped));
        assert!(prover.meter.nodes <= 1026, "{}", prover.meter.nodes);
        let solution = prove(&game, None, &Budget { nodes: Some(3000), ..BUDGET }, &|| false);
        assert!(solution.value == GameValue::Unknown && solution.nodes < 8000, "{solution:?}");
    }
}

#[test]
fn moves_beyond_the_listed_ones_are_tried() {
    // The 2s have more chains than are listed, and none takes anything. So every listed move is a draw by the
    // quiet limit, and only the 13s' sowings, which come later, keep the game going.
    let fen = "c6o/8/MMMMMMMM/MMMMMMMM/BBBBBBBB/BBBBBBBB/BBBBBBBB/BBBBBBBB w 99 60";
    let game = Game::parse(fen, "max_range=2".parse().unwrap()).unwrap();
    let mut listed = Vec::new();
    crate::rules::movegen::generate_about(game.position(), MOST_LISTED, &mut listed);
    assert!(listed.iter().all(|&mv| game.position().taken_by(mv).is_empty()));
    let mut prover = Prover::new(&game, None, 1 << 20, &|_| false);
    assert_ne!(prover.within(3), Ok(Answer::Never));
}

#[test]
fn a_stop_while_a_strategy_is_written_keeps_the_result_and_the_first_move() {
    let game = Game::parse("4Aa1a/2e5/8/8/1a6/8/2a4B/8 b", Variant::default()).unwrap();
    let whole = prove(&game, None, &Budget { moves: Some(3), ..BUDGET }, &|| false);
    let is_stopped = std::cell::Cell::new(false);
    let stopped = |_| is_stopped.get();
    let mut prover = Prover::new(&game, None, 1 << 20, &stopped);
    assert_eq!(prover.within(whole.plies as u8), Ok(Answer::Yes));
    // The next unit of work brings a check.
    prover.meter.count_work(POLL_WORK).and_then(|()| prover.meter.count_work(POLL_WORK - 1)).unwrap();
    is_stopped.set(true);
    let unfold = |extent: &mut Extent| prover.unfold_root(whole.plies as u8, None, extent);
    let cut = Solution::won(*game.position(), whole.plies, usize::MAX, unfold);
    assert_eq!((cut.cut, cut.moves(), cut.line()[0]), (Some(Cut::Stopped), whole.moves(), whole.line()[0]));
    assert!(cut.strategy().is_none() && whole.strategy().is_some());
}
