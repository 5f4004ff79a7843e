//! What the opponent would do if it were to move, and which moves hold against that. All of it is searched.

use super::Prober;
use crate::coefficients::Coefficients;
use crate::coefficients::planning::{PLANNER_DANGER, PLANNER_TEMPO};
use crate::eval::{SCORE_LIMIT, UNIT};
use crate::rules::movegen::birth::centres;
use crate::rules::{Game, Move, Operation, Position};
use crate::search::{Limits, Line, Score};

const MOST_ANSWERS: usize = 3;
/// An answer may score this much under the best move.
const ANSWER_MARGIN: i32 = UNIT;

/// All drops beyond this are alike: the game is lost.
const GRAVE: i32 = 20 * UNIT;
/// The plies in which a quiet threat must show what it gains.
const HORIZON: usize = 8;

/// The shares of a probe's nodes, in percent.
const WORST_THREAT: u64 = 36;
const FURTHER_SEARCH: u64 = 11;

/// A line of the opponent's after a null move.
#[derive(Clone, Debug)]
pub struct NullMoveThreat {
    /// With the opponent to move.
    pub position: Position,
    pub line: Line,
    /// What it wins beyond what merely having the move is worth.
    pub drop: i32,
}

/// Up to `most` threats against the side to move, whose score is `score`. The worst comes first, and
/// each is a different idea.
pub fn null_move_threats(
    position: &Position,
    score: Score,
    most: usize,
    prober: &mut Prober,
    coefficients: &Coefficients,
) -> Vec<NullMoveThreat> {
    let (position, least) = (position.with_turn(!position.side_to_move()), coefficients[PLANNER_DANGER]);
    let passed = Game::new(position);
    let report = prober.search(&passed, WORST_THREAT, Limits::default(), |_| ());
    let Some(worst) = report.lines.into_iter().next() else { return Vec::new() };
    // A lost side is in danger from whatever wins, though passing would cost it nothing more.
    let held = -score.value().max(-SCORE_LIMIT / 2);
    if worst.score.value() - held < least {
        return Vec::new();
    }

    // What the opponent gets from an ordinary move elsewhere is the worth of having the move.
    let cells = worst.pv[0].touched().with(worst.pv[0].origin());
    let is_special =
        |position: &Position, mv: Move| position.taken_by(mv).any() || (mv.touched().with(mv.origin()) & cells).any();
    let ordinary =
        prober.best_but(&passed, report.depth, FURTHER_SEARCH, is_special).map(|(line, _)| line.score.value());
    let baseline = ordinary.unwrap_or(held).clamp(held, held + coefficients[PLANNER_TEMPO]);

    let (mut threats, mut next) = (Vec::<NullMoveThreat>::new(), Some(worst));
    while let Some(line) = next.take() {
        let worse = threats.last().map_or(SCORE_LIMIT, |threat| threat.drop);
        let drop = if line.score.is_win() { worse } else { (line.score.value() - baseline).min(worse) };
        // Beside a far worse threat, this is not what the opponent would play.
        let least = threats.first().map_or(least, |worst| least.max(worst.drop.min(GRAVE) / 2));
        if !is_real(&position, &line, drop, least) {
            break;
        }
        threats.push(NullMoveThreat { position, line, drop });
        let is_known =
            |position: &Position, mv| threats.iter().any(|known| is_same_idea(position, known.line.pv[0], mv));
        if threats.len() < most {
            next = prober.best_but(&passed, report.depth, FURTHER_SEARCH, is_known).map(|(line, _)| line);
        }
    }
    threats
}

/// The worth of having the move is only estimated, so a move that takes nothing must stand out twice as
/// much, and lead to something: more mass, or a centre.
fn is_real(position: &Position, line: &Line, drop: i32, least: i32) -> bool {
    if line.score.is_loss() || drop < least {
        return false;
    }
    let side = position.side_to_move();
    let end = position.along(&line.pv).take(HORIZON).last().map_or(*position, |(before, mv)| before.after(mv));
    let builds = centres(end.board(), side).any() && centres(position.board(), side).is_empty();
    let gains = builds || end.with_turn(side).lead() > position.lead();
    line.score.is_win() || position.taken_by(line.pv[0]).any() || (gains && drop >= 2 * least && line.score.value() > 0)
}

/// One tower against the same victim, or to no victim, is one idea. So are all births.
fn is_same_idea(position: &Position, one: Move, other: Move) -> bool {
    let (victims, others) = (position.taken_by(one), position.taken_by(other));
    let are_births = one.operation() == Operation::Birth && other.operation() == Operation::Birth;
    are_births || (one.origin() == other.origin() && (victims == others || (victims & others).any()))
}

/// The best move, searched to `depth`, and the next best ones while they score nearly as well. A side
/// that loses by force has none.
pub fn answers(game: &Game, best: &Line, depth: u32, prober: &mut Prober) -> Vec<Move> {
    let mut answers = Vec::from_iter((!best.score.is_loss()).then_some(best.pv[0]));
    while (1..MOST_ANSWERS).contains(&answers.len()) {
        // A much shallower search may not have seen the refutation.
        let holds = |(line, reached): &(Line, u32)| {
            reached + 1 >= depth && line.score.value() >= best.score.value() - ANSWER_MARGIN
        };
        let next = prober.best_but(game, depth, FURTHER_SEARCH, |_, mv| answers.contains(&mv)).filter(holds);
        let Some((line, _)) = next else { break };
        answers.push(line.pv[0]);
    }
    answers
}
