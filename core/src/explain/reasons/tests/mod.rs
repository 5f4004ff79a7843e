//! Each kind of reason has an example, and every reason is checked against the legal moves.

mod audit;

use rustc_hash::FxHashSet;

use super::*;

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
    (
        "7a/8/8/8/8/8/8/DC3A2 w",
        "Rf1-e1",
        "Races for a centre: yours is now 2 moves away, and the opponent has none in sight.",
    ),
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
        let line = Line::new(Score::Cp(0), pv);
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
        let line = Line::new(Score::Cp(0), random_line(&game, &mut random));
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

/// A position, a worse line, a better one, and a sentence that must be said against the worse.
const CONTRASTS: &[(&str, &str, &str, &str)] = &[
    (
        "7a/8/8/8/8/8/8/B1c5 w",
        "Ra1-a2 Rh8-h7",
        "Ba1+c1 Rh8-h7",
        "The line 1. Ra1-a2 wins nothing, while 1. Ba1+c1 wins 6 mass.",
    ),
    (
        "7a/8/8/8/8/8/8/DCA5 w",
        "Rc1-c2 Rh8-h7",
        "Bc1+b1 Rh8-h7",
        "Falls behind in the race for a centre: Bc1+b1 builds one on a1 and b1 at once.",
    ),
    (
        "5acd/8/8/8/8/8/8/A7 w",
        "Ra1-a2 Bf8+g8",
        "Ra1-b1 Rf8-f7",
        "Lets the opponent build a centre on g8 and h8 in 1 move, which Ra1-b1 holds off.",
    ),
    (
        "7a/8/8/8/8/8/8/D2AA1AA w",
        "Rd1-d2",
        "Bd1+e1",
        "Loses time in the race for a centre: yours is then 4 moves away, and 3 after Bd1+e1.",
    ),
];

#[test]
fn a_worse_line_is_told_what_the_better_one_has() {
    for &(start, worse, better, sentence) in CONTRASTS {
        let game = Game::parse(start, Variant::default()).unwrap();
        let line = |moves, score| {
            Line::new(
                Score::Cp(score),
                Game::parse(&format!("{start} moves {moves}"), Variant::default()).unwrap().moves().to_vec(),
            )
        };
        let found = judged_reasons(&game, &line(worse, 0), &line(better, 200), &Evaluator::shipped());
        assert!(!found[0].favours && found.iter().any(|reason| reason.sentence == sentence), "{found:#?}");
    }
}
