use super::*;
use crate::eval::threats::Tension;
use crate::plan::dangers::Outlook;
use crate::plan::purpose::LocalKind;

#[test]
fn a_danger_is_as_great_as_the_drop_in_the_score_and_its_answers_lessen_it() {
    for evaluator in evaluators() {
        let position = samples::position("7a/8/3b4/8/3E4/8/8/A7 w");
        let found = dangers(&position, &evaluator);
        assert!(found.is_sorted_by_key(|danger| -danger.drop));
        let worst = &found[0];
        assert_eq!(worst.mv.marked, "Bd6+d4");
        let passed = position.with_turn(Side::Black);
        assert_eq!(worst.drop, evaluator.score(&position) - evaluator.score(&passed.after(worst.mv.mv)));
        assert!(!worst.answers.is_empty());
        assert!(worst.answers.iter().all(|answer| !position.after(answer.mv).is_legal(worst.mv.mv)), "{worst:?}");
    }
}

#[test]
fn a_refutation_answers_every_danger() {
    for evaluator in evaluators() {
        let fen = "7a/8/8/1A1b1A2/3A4/8/8/8 w";
        let position = samples::position(fen);
        let refutes = |text| Outlook::new(&position, &evaluator).is_refuted_by(position.parse_move(text).unwrap());
        assert!(refutes("Bd4+d5") && !refutes("Rb5-a5"));
        assert_eq!(Solo { evaluator, ..Solo::new(fen, None) }.plan().next_move().unwrap().target().to_string(), "d5");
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
    let mut solo = Solo::new("7a/8/8/8/ddA2Ae1/8/8/8 w", None);
    solo.play();
    assert!(!has_centre(solo.position(), Side::Black));
}

#[test]
fn attacked_on_the_way_it_answers_and_then_resumes() {
    let mut solo = Solo::new("7a/8/8/8/8/8/b7/C1A1A1CA w", Some(PlanKind::Centre));
    let plan = solo.plan();
    assert_eq!((plan.global.kind, plan.local.unwrap().kind), (PlanKind::Centre, LocalKind::Strike));
    solo.turn();
    for _ in 0..solo.plan().global.moves_left {
        assert_eq!(solo.plan().local, None);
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

#[test]
fn every_kind_of_step_is_told_apart() {
    for (fen, text, kind) in [
        ("7a/8/8/8/8/8/8/A7 w", "Ra1-a2", LocalKind::Move),
        ("8/8/3b4/8/3A4/8/8/8 w", "Rd4-d3", LocalKind::Escape),
        ("8/8/3b4/8/1A1A4/8/8/8 w", "Rb4-c4", LocalKind::Guard),
        ("8/8/3b4/C7/3A4/8/8/8 w", "Ra5-d5", LocalKind::Block),
        ("8/8/1a3a2/8/3B4/8/8/8 w", "Rd4-d6", LocalKind::Attack),
        ("8/8/8/3a4/3A4/8/8/8 w", "Bd4+d5", LocalKind::Strike),
        ("7a/8/8/8/8/8/8/DD6 w", "Na2=2", LocalKind::Birth),
        ("7a/8/8/8/8/8/8/AA6 w", "Ba1+b1", LocalKind::Change),
        ("8/8/3b4/8/2A5/3A4/8/8 w", "Rd3-d4", LocalKind::Sacrifice),
    ] {
        let position = samples::position(fen);
        let local = Local::new(&Tension::new(&position), position.parse_move(text).unwrap());
        assert_eq!(local.kind, kind, "{local}");
    }
}
