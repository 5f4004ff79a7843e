use super::*;
use crate::rules::{Bitboard, Cell, Operation};

fn has_two_fours(position: &Position, side: Side) -> bool {
    let fours = position.board().of_mass(4) & position.board().side(side);
    (fours & fours.beside()).any()
}

fn cells(names: &str) -> Bitboard {
    names.split(' ').map(|name| Cell::parse(name).unwrap()).collect()
}

#[test]
fn either_side_has_a_centre_after_nine_moves_and_breeds_on_the_tenth() {
    for text in ["startpos", "startpos moves Ra1b1"] {
        let mut solo = Solo::new(text, Some(PlanKind::Centre));
        let side = solo.position().side_to_move();
        assert_eq!(solo.plan().course.assigned().len(), 8);
        for left in (1..=9).rev() {
            assert_eq!((solo.steps().len(), solo.plan().interruption), (left, None));
            solo.turn();
        }
        assert!(has_two_fours(solo.position(), side));
        assert!(solo.turn().starts_with('N'));
    }
    assert_eq!(Solo::new("startpos", None).plan().kind, PlanKind::Centre);
}

#[test]
fn from_other_set_ups_a_centre_takes_at_most_one_move_more_than_the_fewest() {
    for line in include_str!("../../../../positions/centres.txt").lines().filter(|line| !line.starts_with('#')) {
        let (fen, fewest) = line.split_once("; centre ").unwrap();
        let mut solo = Solo::new(fen, Some(PlanKind::Centre));
        let mut builds = || {
            solo.turn();
            has_two_fours(solo.position(), Side::White)
        };
        assert!((0..=fewest.trim().parse().unwrap()).any(|_: u8| builds()), "{line}");
    }
}

#[test]
fn the_fortress_is_six_six_in_a_ring_of_threes() {
    for (text, ring_length) in [
        ("a6a/8/8/8/8/A1A1A1A1/1A1A1A1A/A1A1A1A1 w", None),
        ("a6a/8/8/8/8/8/2DD4/8 w", Some(10)),
        ("a6a/8/8/8/8/8/2DF4/8 w", Some(10)),
    ] {
        let mut solo = Solo::new(text, Some(PlanKind::Fortress));
        let mut moves = Vec::new();
        while !solo.steps().is_empty() && moves.len() < 36 {
            moves.push(solo.turn());
        }
        let (board, own) = (solo.position().board(), solo.position().ours());
        let keep = board.of_mass(6) & own;
        let ring = keep.around();
        assert!(keep.len() == 2 && ring & own & board.of_mass(3) == ring, "{moves:?} to {:?}", solo.position());
        assert!(ring_length.is_none_or(|length| ring.len() == length));
    }
}

#[test]
fn the_amoeba_sows_in_the_middle_again_and_again_on_new_ground() {
    let mut solo = Solo::new("7a/8/8/8/8/8/8/DD6 w", Some(PlanKind::Amoeba));
    let mut sowings = Vec::new();
    while sowings.len() < 2 && solo.game.moves().len() < 60 {
        let mv = solo.plan().next_move().unwrap();
        sowings.extend((mv.operation() == Operation::Sow).then_some(mv));
        solo.turn();
    }
    let [first, second] = sowings[..] else { panic!("{sowings:?}") };
    assert!(solo.position().variant().cells.interior().interior().has(first.origin()));
    assert!((first.touched() & second.touched()).is_empty());
    assert!(
        (solo.position().ours() & solo.position().board().of_mass(1)).len() >= 10
            && has_centre(solo.position(), Side::White)
    );
}

#[test]
fn the_catapult_is_built_and_fired_into_the_enemys_centre() {
    let mut solo = Solo::new("a6a/4dd2/8/8/8/8/8/DD6 w", Some(PlanKind::Catapult));
    let moves: Vec<String> = (0..solo.steps().len()).map(|_| solo.turn()).collect();
    assert!(moves[0].starts_with('N') && moves.last().unwrap().starts_with('G'), "{moves:?}");
    assert!(has_centre(solo.position(), Side::White) && !has_centre(solo.position(), Side::Black));
}

#[test]
fn a_loaded_catapult_waits_for_a_target_worth_its_fuel() {
    let steps = |fen| Solo::new(fen, Some(PlanKind::Catapult)).steps();
    assert_eq!(steps("7a/2a5/8/8/8/8/8/1BF5 w"), []);
    assert_eq!(steps("7a/2dd4/8/8/8/8/8/1BF5 w")[0].touched(), cells("c1 c7 d7"));
}

#[test]
fn the_plan_is_chosen_by_what_it_promises() {
    let choice = |fen| Solo::new(fen, None).plan().kind;
    assert_eq!(choice("aa5a/8/8/8/8/8/8/DD6 w"), PlanKind::Amoeba);
    assert_eq!(choice("7a/2ff4/8/8/8/8/8/1BF3DD w"), PlanKind::Catapult);
    assert_eq!(choice("5bfa/8/8/8/8/8/8/DD6 w"), PlanKind::Fortress);
}

#[test]
fn the_plan_and_its_home_are_remembered_from_the_moves() {
    let played = game("5bfa/8/8/8/8/8/8/DD6 w moves Nc1=2 Rg8g5");
    let kind = |game: &Game| Proposal::new(game, &Evaluator::default(), Preferences::default()).kind;
    assert_eq!(kind(&played), PlanKind::Fortress);
    assert_ne!(kind(&Game::new(*played.position())), PlanKind::Fortress);

    let later = Solo::new("7a/8/8/8/8/8/5F2/DD4F1 w moves Rf2f1 Rh8g8", Some(PlanKind::Centre)).plan();
    assert_eq!(later.course.assigned(), cells("a1 b1"));
}
