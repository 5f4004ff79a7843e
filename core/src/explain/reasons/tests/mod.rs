//! Each kind of reason has an example, and every reason is checked against the legal moves.

mod audit;

use rustc_hash::FxHashSet;

use super::*;

use crate::explain::{Local, LocalKind};
use crate::rules::{Operation, Variant, samples};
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
    ("7a/8/8/8/8/8/8/DD6 w", "Nc1=2", "Gives birth to a 2 on c1."),
    ("7a/8/8/8/8/8/8/DD6 w", "Rb1-c1", "Gives up your centre on a1 and b1."),
    ("7a/8/8/8/8/8/AA6/DDA5 w", "Rc1-d1", "Frees c1, so that your centre can give birth again."),
    ("7a/8/8/8/8/8/8/C7 w", "Ta1-a2-a3", "Spreads your 3 on a1 over a2 and a3."),
    ("7a/8/8/8/8/8/8/AA6 w", "Ba1+b1", "Joins two towers into a 2 on b1, which can go 2 steps."),
    ("7a/8/8/8/8/8/8/A7 w", "Ra1-a2", "A quiet move: your unit on a1 goes to a2."),
    (
        "7a/3d4/8/8/8/8/8/B2F4 w",
        "Ra1-c1 Rh8-h7 Gc1xd1xd7",
        "Heads for a catapult shot at d7, by a 2 on c1, which its line reaches in 1 more move.",
    ),
    ("7a/8/8/8/8/8/8/ABA5 w", "Ba1+b1 Rh8-h7 Bc1+b1", "Begins a 4 on b1, which Bc1+b1 completes."),
    (
        "8/8/8/8/8/8/8/A1a5 w",
        "Ra1-a2",
        "Keeps your unit on a2 out of reach: on 1 of the 2 cells open to it, it could be taken.",
    ),
    ("7a/8/8/8/8/8/8/A1A5 w", "Ra1-b1 Rh8-h7 Bb1+c1", "Prepares Bb1+c1, which would make a 2."),
    (
        "7a/8/8/8/8/8/8/DC1A4 w",
        "Rd1-c1 Rh8-h7 Bc1+b1",
        "Heads for a centre on a1 and b1, which its line reaches in 1 more move.",
    ),
    (
        "7A/8/8/8/8/2A5/8/b3A3 w",
        "Rh8-h7 Ra1-c1 Re1-f1 Bc1+c3",
        "Allows Ra1-c1, a double hit on your unit on e1 and your unit on c3.",
    ),
    ("5acd/8/8/8/8/8/8/A7 w", "Ra1-a2 Bf8+g8", "Allows Bf8+g8, which builds a centre on g8 and h8."),
    ("7A/8/8/8/8/8/8/A2b4 w", "Ra1-b1 Bd1+b1", "Allows Bd1+b1, which takes your unit on b1."),
    (
        "7A/8/8/8/8/F7/8/A1b5 w",
        "Rh8-h7 Bc1+a1 Rh7-h8 Ba1+a3",
        "Allows Bc1+a1 and later Ba1+a3, which takes your 6 on a3.",
    ),
    ("7a/8/8/8/8/8/1A6/A1a5 w", "Ra1-b1 Bc1+b1 Bb2+b1 Rh8-h7", "Its line wins 2 mass within 2 moves."),
];

/// A position, a move, the danger before it or the threats after it, the kind of step, and the sentence.
const THREATS: &[(&str, &str, &str, LocalKind, &str)] = &[
    (
        "7A/8/8/8/8/8/8/A1b5 w",
        "Ra1-a2",
        "Bc1+a1",
        LocalKind::Escape,
        "Saves your unit on a1 from the 2 on c1: no enemy hits it on a2.",
    ),
    (
        "7a/8/8/8/8/8/1A6/1b1C4 w",
        "Bb2+b1",
        "Bb1+d1",
        LocalKind::Strike,
        "Removes the 2 on b1, which could take your 3 on d1.",
    ),
    (
        "7a/8/8/8/8/8/2A5/1b1NN3 w",
        "Rc2-c1",
        "Gb1xd1",
        LocalKind::Block,
        "Blocks the 2 on b1, which could reach your centre on d1 through c1.",
    ),
    (
        "7a/8/8/8/8/8/8/bB2C3 w",
        "Rb1-b3",
        "Ga1xb1+e1",
        LocalKind::Block,
        "Takes away your 2 on b1, which the 2 on a1 could eat on its way to your 3 on e1.",
    ),
    (
        "7a/8/8/8/8/8/8/b1NA4 w",
        "Bd1+c1",
        "Ga1xc1",
        LocalKind::Change,
        "Turns your 14 on c1 into a 15, which the 2 on a1 cannot take.",
    ),
    (
        "7a/8/8/8/8/8/8/b1A1A3 w",
        "Re1-d1",
        "Ba1+c1",
        LocalKind::Guard,
        "Guards your unit on c1: after Ba1+c1, your unit on d1 could take back.",
    ),
    ("7a/8/8/8/8/8/8/B3a3 w", "Ra1-c1", "Bc1+e1", LocalKind::Attack, "Threatens Bc1+e1, which takes the unit on e1."),
    (
        "7a/8/8/8/8/2a5/8/B3a3 w",
        "Ra1-c1",
        "Bc1+e1 Bc1+c3",
        LocalKind::Attack,
        "A double hit: threatens the unit on e1, and also the unit on c3.",
    ),
];

fn line_in(game: &Game, moves: &str, score: i32) -> Line {
    let mut ahead = game.clone();
    Line::new(Score::Cp(score), moves.split(' ').map(|text| ahead.play_text(text).unwrap()).collect())
}

/// As if a null-move search had found this move.
fn threat(position: Position, mv: Move) -> NullMoveThreat {
    NullMoveThreat { position, line: Line::new(Score::Cp(0), vec![mv]), drop: 0 }
}

/// The positions in which the opponent has passed, before a move and after it.
fn passed(game: &Game, mv: Move) -> [Position; 2] {
    let side = game.position().side_to_move();
    [game.position().with_turn(!side), game.position().after(mv).with_turn(side)]
}

fn assert_says(game: &Game, line: &Line, found: &[Reason], sentence: &str) {
    assert_eq!(found.iter().find_map(|reason| audit::fault(game, line, reason)), None);
    assert!(found.iter().any(|reason| reason.sentence == sentence), "{sentence} is not among {found:#?}");
}

#[test]
fn each_example_gets_its_sentence() {
    for &(start, moves, sentence) in EXAMPLES {
        let game = Game::parse(start, Variant::default()).unwrap();
        let line = line_in(&game, moves, 0);
        assert_says(&game, &line, &reasons(&game, &line, Findings::default()), sentence);
    }
}

#[test]
fn a_threat_is_named_only_if_a_search_has_found_it() {
    for &(start, text, threats, kind, sentence) in THREATS {
        let game = Game::parse(start, Variant::default()).unwrap();
        let line = line_in(&game, text, 0);
        let [met, made] = passed(&game, line.pv[0]).map(|position| {
            Vec::from_iter(
                threats.split(' ').filter_map(|text| Some(threat(position, position.parse_move(text).ok()?))),
            )
        });
        let found = reasons(&game, &line, Findings { met: met.first(), made: &made, ..Findings::default() });
        assert_says(&game, &line, &found, sentence);
        assert_eq!(Local::new(game.position(), &line, &found).kind, kind, "{sentence}");
        assert!(reasons(&game, &line, Findings::default()).iter().all(|reason| reason.sentence != sentence));
    }
}

#[test]
fn a_great_take_is_not_called_the_defence_of_a_unit() {
    let is_a_defence = |start| {
        let game = Game::parse(start, Variant::default()).unwrap();
        let line = line_in(&game, "Bb2+b1", 0);
        let [before, _] = passed(&game, line.pv[0]);
        let met = threat(before, before.parse_move("Bb1+a1").unwrap());
        let found = reasons(&game, &line, Findings { met: Some(&met), ..Findings::default() });
        found.iter().any(|reason| reason.kind == Kind::RemovesAttacker)
    };
    assert_eq!(["7a/8/8/8/8/8/1A6/Ak6 w", "7a/8/8/8/8/8/1A6/Dd6 w"].map(is_a_defence), [false, true]);
}

#[test]
fn the_other_kinds_of_local_step_are_told_apart() {
    for (fen, moves, kind) in [
        ("7a/8/8/8/8/8/8/A7 w", "Ra1-a2", LocalKind::Move),
        ("7a/8/8/8/8/8/8/DD6 w", "Na2=2", LocalKind::Birth),
        ("8/8/3b4/8/2A5/3A4/8/8 w", "Rd3-d4 Bd6+d4", LocalKind::Sacrifice),
    ] {
        let game = Game::parse(fen, Variant::default()).unwrap();
        let line = line_in(&game, moves, 0);
        assert_eq!(Local::new(game.position(), &line, &reasons(&game, &line, Findings::default())).kind, kind);
    }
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
        let [met, made] = passed(&game, line.pv[0]).map(|position| {
            let takes =
                position.legal_moves().into_iter().filter(|&mv| position.taken_by(mv).any()).collect::<Vec<_>>();
            Vec::from_iter((0..2).filter_map(|_| Some(threat(position, *random.choice(&takes)?))))
        });
        let found = reasons(&game, &line, Findings { met: met.first(), made: &made, ..Findings::default() });
        assert!(found.iter().any(|reason| reason.favours));
        for reason in found {
            faults.extend(audit::fault(&game, &line, &reason));
            kinds.insert(reason.kind);
        }
    }
    assert!(faults.is_empty() && kinds.len() >= 22, "{faults:#?} among {kinds:?}");
}

/// A position, a worse line, a better one, and a sentence that must be said against the worse.
const CONTRASTS: &[(&str, &str, &str, &str)] = &[
    (
        "7a/8/8/8/8/8/8/B1c5 w",
        "Ra1-a2 Rh8-h7",
        "Ba1+c1 Rh8-h7",
        "Its line wins nothing, while that of Ba1+c1 wins 6 mass.",
    ),
    ("7a/8/8/8/8/8/8/DCA5 w", "Rc1-c2 Rh8-h7", "Bc1+b1 Rh8-h7", "Misses Bc1+b1, which builds a centre on a1 and b1."),
    (
        "5acd/8/8/8/8/8/8/A7 w",
        "Ra1-a2 Bf8+g8",
        "Ra1-b1 Rf8-f7",
        "In its line the opponent builds a centre on g8 and h8 in 1 move, sooner than after Ra1-b1.",
    ),
    ("7a/8/8/8/8/8/8/CC6 w", "Ra1-a2", "Ba1+b1", "Misses Ba1+b1, which builds a tower of full range, a 6 on b1."),
    (
        "7a/8/8/8/8/8/8/AAA5 w",
        "Ra1-a2 Rh8-h7 Bb1+c1",
        "Ba1+b1 Rh8-h7 Bb1+c1",
        "Leaves a unit as your tallest tower, where Ba1+b1 leaves a 2.",
    ),
    (
        "7a/8/8/8/8/8/8/A1AB4 w",
        "Ra1-a2 Rh8-h7 Ra2-a3",
        "Ra1-b1 Rh8-h7 Bc1+d1",
        "After 2 moves of its line your tallest tower is a 2, where that of Ra1-b1 has a 3.",
    ),
    ("7a/8/8/8/8/8/8/D2AA1AA w", "Rd1-d2", "Bd1+e1", "Leaves you chances of 50%, where Bd1+e1 leaves 100%."),
];

#[test]
fn a_worse_line_is_told_what_the_better_one_has() {
    for &(start, worse, better, sentence) in CONTRASTS {
        let game = Game::parse(start, Variant::default()).unwrap();
        let chances = |line: &Line| {
            Chances::of(if line.score.value() > 0 { Score::Mate(1) } else { line.score }, game.position())
        };
        let (worse, better) = (line_in(&game, worse, 0), line_in(&game, better, 200));
        let found = judged_reasons(&game, &worse, &better, Findings::default(), &chances);
        assert!(!found[0].favours && found.iter().any(|reason| reason.sentence == sentence), "{found:#?}");
    }
}

#[test]
fn a_worse_move_is_told_of_the_best_ones_threat() {
    let game = Game::parse("7a/8/8/8/8/8/8/B3a3 w", Variant::default()).unwrap();
    let better = line_in(&game, "Ra1-c1", 200);
    let [_, passed] = passed(&game, better.pv[0]);
    let made_by_best = &[threat(passed, passed.parse_move("Bc1+e1").unwrap())];
    let first_said = |text| {
        let (threats, chances) = (Findings { made_by_best, ..Findings::default() }, |_: &Line| Chances::DRAWN);
        judged_reasons(&game, &line_in(&game, text, 0), &better, threats, &chances).remove(0).sentence
    };
    assert_eq!(first_said("Ra1-a2"), "Misses Ra1-c1, with the threat of Bc1+e1, which takes the unit on e1.");
}

#[test]
fn a_worse_move_is_told_of_the_threat_that_the_reply_makes() {
    let game = Game::parse("7A/8/8/8/8/8/8/b3A3 w", Variant::default()).unwrap();
    let (worse, better) = (line_in(&game, "Rh8-h7 Ra1-c1", 0), line_in(&game, "Re1-f1", 200));
    let passed = game.position().after(worse.pv[0]).after(worse.pv[1]).with_turn(crate::rules::Side::Black);
    let allowed = threat(passed, passed.parse_move("Bc1+e1").unwrap());
    let findings = Findings { allowed: Some(&allowed), ..Findings::default() };
    let said = judged_reasons(&game, &worse, &better, findings, &|_| Chances::DRAWN).remove(0).sentence;
    assert_eq!(said, "Allows Ra1-c1, with the threat of Bc1+e1, which takes your unit on e1.");
}
