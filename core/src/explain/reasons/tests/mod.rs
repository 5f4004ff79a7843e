//! Each kind of reason has an example, and every reason is checked against the legal moves.

mod audit;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::*;
use crate::coefficients::Coefficients;
use crate::eval::Evaluator;
use crate::explain::Explanation;
use crate::rules::{Move, Operation, Variant, samples};
use crate::search::Score;

/// A position, the line that follows, and a sentence that must be said of its first move.
const EXAMPLES: &[(&str, &str, &str)] = &[
    ("8/8/8/8/8/8/8/Aa6 w", "Ba1+b1", "Wins: the opponent has no tower left."),
    ("7a/8/8/8/8/8/8/A7 w 99", "Ra1-a2", "Draws by the quiet limit."),
    ("7a/8/8/8/8/8/O7/A1o5 b moves Rh8-h7 Ra1-b1 Rh7-h8 Rb1-a1 Rh8-h7 Ra1-b1 Rh7-h8", "Rb1-a1", "Draws by repetition."),
    ("7a/8/8/8/3cb3/2D5/8/8 w", "Tc3-d3xd4+e4", "Destroys the 3 on d4, and captures the 2 on e4."),
    (
        "7a/2dd4/8/8/8/8/8/1BF5 w",
        "Gb1xc1xc7+d7",
        "Fires your 2 on b1 through your 6 on c1: it eats the 4 on c7, and captures the 4 on d7.",
    ),
    ("7a/2dd4/8/8/8/8/8/1BF5 w", "Gb1xc1xc7+d7", "Breaks the enemy centre on c7 and d7."),
    ("7a/8/8/8/8/8/8/1BF5 w", "Gb1xc1", "Eats your 6 on c1, which costs more than it takes."),
    ("7a/8/8/8/8/8/8/DCA5 w", "Bc1+b1", "Builds a centre: your 4 on a1 and your 4 on b1."),
    ("7a/8/8/8/8/8/8/DD6 w", "Nc1=2", "Gives birth to a 2 on c1: new mass at no cost."),
    ("7a/8/8/8/8/8/8/DD6 w", "Rb1-c1", "Gives up your centre on a1 and b1."),
    ("7a/8/8/8/8/8/AA6/DDA5 w", "Rc1-d1", "Frees c1, so that your centre can give birth again."),
    ("7a/8/8/8/8/8/8/B2F4 w", "Ra1-b1", "Loads a catapult: your 2 on b1 can eat your 6 on d1 for reserve."),
    ("7a/8/8/8/8/8/8/A1b5 w", "Ra1-a2", "Stops Bc1+a1, which would take all that you have left."),
    ("7A/8/8/8/8/8/8/A1b5 w", "Ra1-a2", "Saves your unit on a1 from the 2 on c1: no enemy hits it on a2."),
    ("7a/8/8/8/8/8/1A6/1b1C4 w", "Bb2+b1", "Removes the 2 on b1, which could take your 3 on d1."),
    ("7a/8/8/8/8/8/2A5/1b1NN3 w", "Rc2-c1", "Blocks the 2 on b1, which could reach your centre on d1 through c1."),
    (
        "7a/8/8/8/8/8/8/bB2C3 w",
        "Rb1-b3",
        "Takes away your 2 on b1, which the 2 on a1 could eat on its way to your 3 on e1.",
    ),
    ("7a/8/8/8/8/8/8/b1NA4 w", "Bd1+c1", "Turns your 14 on c1 into a 15, which the 2 on a1 cannot take."),
    ("7a/8/8/8/8/8/8/b1A1A3 w", "Re1-d1", "Guards your unit on c1: after Ba1+c1, your unit on d1 could take back."),
    ("7a/8/8/8/8/8/8/B3a3 w", "Ra1-c1", "Threatens the unit on e1 with Bc1+e1."),
    ("7a/8/8/8/8/2a5/8/B3a3 w", "Ra1-c1", "A double hit: threatens the unit on e1 and the unit on c3."),
    (
        "7a/8/8/8/8/8/8/A1A5 w",
        "Ra1-b1 Rh8-h7 Bb1+c1",
        "Prepares Bb1+c1, which joins two of your towers in the best line.",
    ),
    (
        "7a/8/8/8/8/8/8/DC1A4 w",
        "Rd1-c1 Rh8-h7 Bc1+b1",
        "Heads for a centre, which the best line builds on a1 and b1 in 1 more move.",
    ),
    ("7A/8/8/8/8/2A5/8/b3A3 w", "Rh8-h7 Ra1-c1", "Allows Ra1-c1, a double hit on your unit on e1 and your unit on c3."),
    ("5acd/8/8/8/8/8/8/A7 w", "Ra1-a2 Bf8+g8", "Allows Bf8+g8, which builds a centre on g8 and h8."),
    ("7A/8/8/8/8/8/8/A2b4 w", "Ra1-b1", "Puts your unit on b1 under the hit of the 2 on d1."),
    ("7A/8/8/8/8/8/8/A1b5 w", "Rh8-h7", "Leaves your unit on a1 under the hit of the 2 on c1."),
    ("7A/8/8/8/8/8/8/A2b4 w", "Ra1-b1 Bd1+b1", "Allows Bd1+b1, which takes your unit on b1."),
    (
        "7a/8/8/8/8/8/1A6/A1a5 w",
        "Ra1-b1 Bc1+b1 Bb2+b1 Rh8-h7",
        "Comes out 2 mass ahead from the takes in 1. Ra1-b1 Bc1+b1 2. Bb2+b1.",
    ),
];

#[test]
fn each_example_gets_its_sentence() {
    let mut missing = Vec::new();
    for &(start, moves, sentence) in EXAMPLES {
        let game = Game::parse(start, Variant::default()).unwrap();
        let mut ahead = game.clone();
        let pv = moves.split(' ').map(|text| ahead.play_text(text).unwrap()).collect();
        let line = Line { score: Score::Cp(0), pv };
        let found = reasons(&game, &line);
        assert_eq!(found.iter().find_map(|reason| audit::fault(&game, &line, reason)), None);
        let said: Vec<_> = found.into_iter().map(|reason| reason.sentence).collect();
        if !said.iter().any(|said| said == sentence) {
            missing.push((start, sentence, said));
        }
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

/// A line of random moves, half of them takes where there are any.
fn random_line(game: &Game, random: &mut fastrand::Rng) -> Vec<Move> {
    let mut position = *game.position();
    let next = |_| {
        let mut moves = position.legal_moves();
        if random.bool() && moves.iter().any(|&mv| position.taken_by(mv).any()) {
            moves.retain(|&mv| position.taken_by(mv).any());
        }
        // The operation is drawn first, or sowings would crowd out all else.
        let mut operations = Operation::ALL.to_vec();
        operations.retain(|&operation| moves.iter().any(|mv| mv.operation() == operation));
        let operation = random.choice(operations)?;
        moves.retain(|mv| mv.operation() == operation);
        let mv = random.choice(moves)?;
        position.apply(mv);
        Some(mv)
    };
    (0..6).map_while(next).collect()
}

#[test]
fn every_reason_is_true_on_random_positions() {
    let (mut random, mut kinds, mut faults) = (fastrand::Rng::with_seed(5), FxHashSet::default(), Vec::new());
    for game in samples::scattered(6, 1500).map(Game::new) {
        let line = Line { score: Score::Cp(0), pv: random_line(&game, &mut random) };
        if line.pv.is_empty() {
            continue;
        }
        let found = reasons(&game, &line);
        assert!(found.iter().any(|reason| reason.favours));
        for reason in found {
            faults.extend(audit::fault(&game, &line, &reason));
            kinds.insert(reason.kind);
        }
    }
    assert!(faults.is_empty() && kinds.len() >= 24, "{faults:#?} among {kinds:?}");
}

#[test]
fn an_explanation_sees_the_refutation() {
    let game = Game::parse("8/8/8/8/8/8/8/A2b4 w", Variant::default()).unwrap();
    let mv = game.position().parse_move("Ra1-b1").unwrap();
    let explanation =
        Explanation::of(&game, mv, &Arc::new(Evaluator::new(Coefficients::default())), &Default::default());
    let json = serde_json::to_value(explanation).unwrap();
    assert_eq!(json["reasons"][0]["sentence"], "The opponent can force a win in 1 move.");
    assert_eq!(json["reasons"][1]["sentence"], "Allows Bd1+b1, which takes your unit on b1.");
}
