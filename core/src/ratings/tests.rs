//! Each rule of thumb on a position that shows it. Fitting changes the weights, so most tests ask
//! which rules speak for a move, and not which move comes first.

use super::*;
use crate::coefficients::ratings::*;
use crate::rules::samples;

/// How often a rule counts for each of some moves.
fn counts<const N: usize>(rule: Id, fen: &str, moves: [&str; N]) -> [f32; N] {
    let (position, evaluator) = (samples::position(fen), Evaluator::default());
    let rater = Rater::new(&position, &evaluator);
    let count = |text| rater.amounts(position.parse_move(text).unwrap()).into_iter().find(|&(id, _)| id == rule);
    moves.map(|text| count(text).map_or(0.0, |(_, amount)| amount))
}

fn best(fen: &str) -> String {
    Rater::new(&samples::position(fen), &Evaluator::default()).best(1).remove(0).mv.marked
}

#[test]
fn every_move_has_a_rating_that_its_terms_and_its_features_add_up_to() {
    let evaluator = Evaluator::shipped();
    let mut operations = std::collections::BTreeSet::new();
    for position in samples::scattered(12, 25).chain([samples::position("7a/8/8/8/8/8/8/DD6 w")]) {
        let rater = Rater::new(&position, &evaluator);
        let all = rater.best(usize::MAX);
        assert_eq!(all.len(), position.legal_moves().len());
        assert!(all.is_sorted_by_key(|rated| -rated.rating));
        assert_eq!(rater.best(1), all[..1]);
        assert_eq!(rater.best_of_each_operation()[0].mv, all[0].mv);
        assert!((all.iter().map(|rated| rated.probability).sum::<f64>() - 1.0).abs() < 0.002);
        assert!(all.is_sorted_by(|one, other| one.probability >= other.probability));
        for rated in all {
            let features = rater.amounts(rated.mv.mv);
            let sum: f32 = features.iter().map(|&(id, amount)| evaluator.coefficients()[id] as f32 * amount).sum();
            assert!((sum - rated.rating as f32).abs() < 5.0, "{rated:?}");
            assert_eq!(rated.terms.iter().map(|term| term.1).sum::<i32>(), rated.rating);
            operations.insert(rated.mv.mv.operation());
        }
    }
    assert_eq!(operations.len(), Operation::ALL.len());
}

#[test]
fn the_best_move_wins_or_captures() {
    assert_eq!(best("7a/8/8/3e4/3A4/8/8/A7 w"), "Bd4+d5");
    assert_eq!(best("8/8/8/8/8/8/8/Caa5 w").chars().next(), Some('T'));
}

#[test]
fn a_double_hit_counts() {
    assert_eq!(counts(RATE_DOUBLE_HIT, "8/8/1a3a2/8/3B4/8/8/8 w", ["Rd4-d6", "Rd4-c5"]), [1.0, 0.0]);
}

#[test]
fn a_split_prefers_little_enemy_force_and_many_enemy_towers() {
    let [towards, away] = counts(RATE_SPLIT_FORCE, "8/8/3c4/8/8/3C4/8/8 w", ["Td3-d4-d5", "Td3-d2-d1"]);
    assert!(towards > away);
    assert_eq!(counts(RATE_SPLIT_COVER, "7a/8/8/3a4/3a4/3C4/8/8 w", ["Td3+d4+d5", "Td3+d4-e4"]), [2.0, 1.0]);
}

#[test]
fn a_split_destroys_at_a_negative_balance_and_merges_at_any_other() {
    let moves = ["Td3-d4xd5", "Td3-d4+d5"];
    assert_eq!(counts(RATE_SPLIT_CHOICE, "8/8/3a4/3ba3/8/3C4/8/8 w", moves), [1.0, -1.0]);
    assert_eq!(counts(RATE_SPLIT_CHOICE, "7a/8/8/3b4/8/3C4/8/8 w", moves), [-1.0, 1.0]);
}

#[test]
fn a_move_should_end_at_a_balance_of_zero_or_better() {
    assert_eq!(counts(RATE_SAFE_END, "8/8/8/3a4/8/3A4/8/8 w", ["Rd3-d4", "Rd3-d2"]), [-1.0, 0.0]);
    assert_eq!(counts(RATE_SAFE_END, "8/8/8/3a4/2A5/3A4/8/8 w", ["Rd3-d4"]), [0.0]);
}

#[test]
fn an_odd_tower_bars_a_two_and_an_even_one_does_not() {
    assert_eq!(counts(RATE_BARRIER, "8/8/3b4/1C6/3A4/8/8/8 w", ["Rb5-d5", "Rb5-c5"]), [1.0, 0.0]);
    assert_eq!(counts(RATE_BARRIER, "8/8/3b4/D7/3A4/8/8/8 w", ["Ra5-d5"]), [0.0]);
}

#[test]
fn a_multiple_is_laid_out_for_a_runner() {
    assert_eq!(counts(RATE_CONDENSATE, "7a/8/8/8/8/8/8/B4D2 w", ["Rf1-c1", "Rf1-d1"]), [1.0, 0.0]);
    assert_eq!(counts(RATE_CONDENSATE, "7a/8/8/8/8/8/8/B4C2 w", ["Rf1-c1"]), [0.0]);
}

#[test]
fn a_move_frees_a_cradle_or_a_way() {
    assert_eq!(counts(RATE_FREE_CRADLE, "7a/8/8/8/8/8/AA6/DDA4A w", ["Rc1-d1", "Rh1-g1"]), [1.0, 0.0]);
    assert_eq!(counts(RATE_FREE_WAY, "7a/8/8/8/8/8/A7/BA5A w", ["Rb1-b2", "Rh1-g1"]), [1.0, 0.0]);
}

#[test]
fn own_towers_are_eaten_only_for_as_much_of_the_enemys() {
    let (fen, moves) = ("7a/2dd4/8/8/8/8/7a/1BF5 w", ["Gb1xc1xc7+d7", "Gb1xc1+h2", "Gb1xc1"]);
    assert_eq!(counts(RATE_SOUND_SHOT, fen, moves), [1.0, 0.0, 0.0]);
    assert_eq!(counts(RATE_WASTE, fen, moves), [0.0, 1.0, 1.0]);
}

#[test]
fn a_shot_that_ruins_the_force_field_is_a_waste() {
    let (fen, shot) = ("6dd/7d/8/7D/7B/8/8/8 w", ["Gh4xh5xh7"]);
    assert!(counts(RATE_FIELD, fen, shot)[0] < 0.0);
    assert_eq!(counts(RATE_WASTE, fen, shot), [1.0]);
}

#[test]
fn the_heaviest_comes_last_and_is_merged_with_where_nothing_hits_it() {
    let fen = "7a/8/8/8/8/8/b7/Bd6 w";
    assert_eq!(counts(RATE_HEAVIEST_LAST, fen, ["Ga1xa2+b1", "Ga1xb1+a2"]), [1.0, 0.0]);
    assert_eq!(counts(RATE_LAST_MERGE, fen, ["Ga1xa2+b1", "Ga1xa2xb1"]), [1.0, -1.0]);
    assert_eq!(counts(RATE_LAST_MERGE, "7a/8/8/8/8/8/b7/Bda5 w", ["Ga1xa2+b1"]), [0.0]);
    assert_eq!(best(fen), "Ga1xa2+b1");
}

#[test]
fn from_a_cell_that_is_hit_a_runner_goes_on_to_the_nearest_safe_unit() {
    let (fen, moves) = ("8/8/8/3a4/2Bd4/8/3A4/4A3 w", ["Gc4xd4+d2", "Gc4xd4+e1", "Gc4xd4"]);
    assert_eq!(counts(RATE_RETREAT, fen, moves), [1.0, 1.0, 0.0]);
    assert_eq!(counts(RATE_RETREAT_STEP, fen, moves), [2.0, 4.0, 0.0]);
}

#[test]
fn in_defence_the_centre_is_ringed_with_threes() {
    assert_eq!(counts(RATE_RING, "7b/8/8/8/8/8/1FFC4/8 w", ["Nb3=3", "Rd2-d1", "Rd2-f2"]), [1.0, 1.0, 0.0]);
    assert_eq!(counts(RATE_RING, "7a/8/8/8/8/8/1FF5/8 w", ["Nb3=3"]), [0.0]);
}

#[test]
fn a_guarded_unit_is_bait_for_a_heavier_tower() {
    assert_eq!(counts(RATE_BAIT, "8/8/3b4/8/2A5/3A4/8/8 w", ["Rd3-d4", "Rd3-e3"]), [1.0, 0.0]);
}
