use super::*;
use crate::eval::threats::Tension;

#[test]
fn it_takes_the_tower_that_forks_two_of_its_own() {
    for evaluator in evaluators() {
        let solo = Solo { evaluator, ..Solo::new("7a/8/8/1A1b1A2/3A4/8/8/8 w", None) };
        assert_eq!(solo.plan().next_move().unwrap().target().to_string(), "d5");
    }
}

#[test]
fn a_threat_to_the_centre_comes_before_a_take() {
    let mut solo = Solo::new("7a/8/7b/7A/8/8/1aA5/DD6 w", None);
    solo.play();
    let after = Tension::new(solo.position());
    assert!(has_centre(solo.position(), Side::White) && replies::checked(&after, Side::White).is_empty());
}

#[test]
fn the_enemys_centre_is_the_target() {
    let mut solo = Solo::new("7a/8/8/8/ddA2Ae1/8/8/8 w", Some(PlanKind::Centre));
    solo.play();
    assert!(!has_centre(solo.position(), Side::Black));
}

#[test]
fn attacked_on_the_way_it_answers_and_then_resumes() {
    let mut solo = Solo::new("7a/8/8/8/8/8/b7/C1A1A1CA w", Some(PlanKind::Centre));
    let plan = solo.plan();
    assert_eq!((plan.kind, solo.position().taken_by(plan.interruption.unwrap()).len()), (PlanKind::Centre, 1));
    solo.turn();
    for _ in 0..solo.steps().len() {
        assert_eq!(solo.plan().interruption, None);
        solo.turn();
    }
    assert!(has_centre(solo.position(), Side::White));
}

#[test]
fn of_two_ways_to_strike_it_picks_the_one_that_serves_the_plan() {
    for (fen, strike) in [("7a/8/8/8/8/8/2AC4/2Da4 w", "Bd2+d1"), ("7a/8/8/8/8/8/3A4/2DaC3 w", "Be1+d1")] {
        assert_eq!(Solo::new(fen, Some(PlanKind::Centre)).play(), strike);
    }
}

#[test]
fn a_take_interrupts_the_plan_only_if_it_does_no_lasting_harm() {
    assert_eq!(Solo::new("7a/8/a7/A7/8/8/8/D1B1B3 w", Some(PlanKind::Centre)).play(), "Ba5+a6");
    assert!(Solo::new("7a/8/8/8/1a6/8/8/DD6 w", Some(PlanKind::Centre)).play().starts_with('N'));
}
