//! How games end.

use dualchess::{Game, Outcome, Side};
use fastrand::Rng;

use crate::random;
use crate::slow::{Board, Rules};

fn outcome(text: &str) -> Option<Outcome> {
    Game::parse(text, "tiny".parse().unwrap()).unwrap().outcome()
}

#[test]
fn a_side_with_no_tower_has_lost_whoever_is_to_move() {
    for fen in ["4/4/4/A3 w", "4/4/4/A3 b", "4/4/a3/A3 w 99 moves Ga1xa2"] {
        assert_eq!(outcome(fen), Some(Outcome::NoTowers { winner: Side::White }));
    }
}

#[test]
fn a_side_with_no_move_loses_even_at_the_quiet_limit() {
    assert_eq!(outcome("4/4/OO2/bO2 b 100"), Some(Outcome::NoMoves { winner: Side::White }));
    assert_eq!(outcome("4/4/OO2/bO2 w"), None);
}

#[test]
fn the_third_occurrence_is_a_draw_and_the_game_may_run_on() {
    let round = "Ra1a2 Rd4d3 Ra2a1 Rd3d4";
    assert_eq!(outcome(&format!("3a/4/4/A3 w moves {round}")), None);
    assert_eq!(outcome(&format!("3a/4/4/A3 w moves {round} {round}")), Some(Outcome::Repetition));
    assert_eq!(outcome(&format!("3a/4/4/A3 w moves {round} {round} Ra1b1")), None);
}

#[test]
fn only_taking_an_enemy_tower_resets_the_quiet_count() {
    assert_eq!(outcome("3a/4/a3/AA2 w 98 moves Rb1c1"), None);
    for own in ["Rb1c1", "Ba1+b1", "Ga1xb1"] {
        assert_eq!(outcome(&format!("3a/4/a3/AA2 w 99 moves {own}")), Some(Outcome::QuietLimit));
    }
    for take in ["Ba1+a2", "Ga1xa2"] {
        assert_eq!(outcome(&format!("3a/4/a3/AA2 w 99 moves {take}")), None);
    }
}

#[test]
fn random_games_end_when_the_slow_rules_say() {
    let mut rng = Rng::with_seed(9);
    let variant = "files=3,ranks=3,home_ranks=1,max_mass=8,max_eats=1,sow_max=2,quiet_limit=14".parse().unwrap();
    let mut endings = [0; 3];
    for _ in 0..300 {
        let mut game = Game::new(random::from_rows(&random::rows(&mut rng, variant), "w", variant));
        let rules: Rules = variant.parameters().collect();
        let mut seen = Vec::new();
        loop {
            let board = Board::new(&game.position().to_string(), &rules);
            seen.push((board.towers.clone(), board.white_to_move));
            let repeated = seen.iter().filter(|&earlier| Some(earlier) == seen.last()).count() >= 3;
            let ending = [board.moves().is_empty(), repeated, board.quiet_plies >= 14].iter().position(|&is| is);
            let found = game.outcome().map(|outcome| match outcome {
                Outcome::Repetition => 1,
                Outcome::QuietLimit => 2,
                _ => 0,
            });
            assert_eq!(found, ending, "{game:?}");
            if let Some(ending) = ending {
                endings[ending] += 1;
                break;
            }
            // Mostly the first plain step, or hardly a game would be drawn.
            let moves = game.position().legal_moves();
            let step = moves.iter().find(|mv| mv.operation().letter() == 'R').filter(|_| rng.u8(..8) > 0);
            game.play(*step.or(rng.choice(&moves)).unwrap()).unwrap();
        }
    }
    assert!(endings.iter().all(|&count| count > 0), "{endings:?}");
}

#[test]
fn an_opening_with_moves_may_be_followed_by_more_moves() {
    let parse = |text| Game::parse(text, Default::default());
    let expected = parse("startpos moves Ra3a4 Rb6b5 Rc3c4").unwrap();
    assert_eq!(parse("fen startpos moves Ra3a4 Rb6b5 moves Rc3c4"), Ok(expected));
    let error = parse("startpos moves Ra3a4 moves Ra3a4").unwrap_err();
    assert!(error.to_string().starts_with("move 2 of the list"), "{error}");
}
