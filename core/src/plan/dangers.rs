//! What the opponent would do if it were to move, and which moves hold against that. All of it is searched.

use super::{Forecast, Goal, Prober};
use crate::coefficients::planning::{PLANNER_DANGER, PLANNER_TEMPO};
use crate::eval::{SCORE_LIMIT, UNIT};
use crate::rules::{Game, Move, Operation, Position};
use crate::search::{Limits, Line, Score};

const MOST_ANSWERS: usize = 3;
/// An answer may score this much under the best move.
pub const ANSWER_MARGIN: i32 = UNIT;

/// All drops beyond this are alike: the game is lost.
const GRAVE: i32 = 20 * UNIT;
/// The plies in which a quiet threat must show what it gains, unless a pass loses so much.
const HORIZON: usize = 8;
const MORE_THAN_A_MOVE: i32 = 11 * UNIT;
/// An answer's search may be so many plies shallower than the best move's.
const SHALLOWER: u32 = 2;

/// The share of a probe's nodes for each further answer, in percent.
const ANSWER: u64 = 11;
/// The search for the worst threat is so many times as long as each that follows it.
const FURTHER_SHARE: u64 = 4;

/// A line of the opponent's after a null move.
#[derive(Clone, Debug)]
pub struct NullMoveThreat {
    /// With the opponent to move.
    pub position: Position,
    pub line: Line,
    /// What it wins beyond what merely having the move is worth.
    pub drop: i32,
}

impl NullMoveThreat {
    /// Whether a line of the threatened side neither loses by force nor lets the opponent carry the threat
    /// out with one of its next two moves.
    pub fn is_met_by(&self, line: &Line) -> bool {
        let (threat, position) = (self.line.pv[0], self.position.with_turn(!self.position.side_to_move()));
        let victims = self.position.taken_by(threat);
        let is_carried_out = |(before, mv): (Position, Move)| {
            mv == threat || (before.taken_by(mv) & victims).any() || are_births(mv, threat)
        };
        !line.score.is_loss() && !position.along(&line.pv).skip(1).step_by(2).take(2).any(is_carried_out)
    }
}

/// Up to `most` threats against the side to move, whose score is `score`. The worst comes first, and
/// each is a different idea. The search for it has `percent` of a probe's nodes.
pub fn null_move_threats(
    position: &Position,
    score: Score,
    most: usize,
    percent: u64,
    prober: &mut Prober,
) -> Vec<NullMoveThreat> {
    let [least, tempo] = [PLANNER_DANGER, PLANNER_TEMPO].map(|id| prober.evaluator().coefficients()[id]);
    let (position, further) = (position.with_turn(!position.side_to_move()), percent / FURTHER_SHARE);
    let passed = Game::new(position);
    let report = prober.search(&passed, percent, Limits::default());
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
    let ordinary = prober.best_but(&passed, report.depth, further, is_special).map(|(line, _)| line.score.value());
    let baseline = ordinary.unwrap_or(held).clamp(held, held + tempo);

    let (mut threats, mut next) = (Vec::<NullMoveThreat>::new(), Some(worst));
    while let Some(line) = next.take() {
        let worse = threats.last().map_or(SCORE_LIMIT, |threat| threat.drop);
        let drop = if line.score.is_win() { worse } else { (line.score.value() - baseline).min(worse) };
        // Beside a far worse threat, this is not what the opponent would play.
        let least = threats.first().map_or(least, |worst| least.max(worst.drop.min(GRAVE) / 2));
        // A pass throws away any forced win, so there a quiet move would seem a threat whatever it did.
        let is_idle = score.is_win() && !line.score.is_win() && position.taken_by(line.pv[0]).is_empty();
        if is_idle || !is_real(&position, &line, line.score.value() - held, drop, least) {
            break;
        }
        threats.push(NullMoveThreat { position, line, drop });
        let is_known =
            |position: &Position, mv| threats.iter().any(|known| is_same_idea(position, known.line.pv[0], mv));
        if threats.len() < most {
            next = prober.best_but(&passed, report.depth, further, is_known).map(|(line, _)| line);
        }
    }
    threats
}

/// The worth of having the move is only estimated, so a move that takes nothing must stand out twice as much,
/// and lead to something: more mass, a centre, or a `loss` that is too great for a mere move.
fn is_real(position: &Position, line: &Line, loss: i32, drop: i32, least: i32) -> bool {
    if line.score.is_loss() || drop < least {
        return false;
    }
    let near = &line.pv[..line.pv.len().min(HORIZON)];
    let end = position.along(near).last().map_or(*position, |(before, mv)| before.after(mv));
    let builds = Forecast::read(position, near, &[Goal::Centre]).is_some();
    let gains = builds || end.with_turn(position.side_to_move()).lead() > position.lead() || loss >= MORE_THAN_A_MOVE;
    line.score.is_win() || position.taken_by(line.pv[0]).any() || (gains && drop >= 2 * least && line.score.value() > 0)
}

/// One tower against the same victim, or to no victim, is one idea. So are all births.
fn is_same_idea(position: &Position, one: Move, other: Move) -> bool {
    let (victims, others) = (position.taken_by(one), position.taken_by(other));
    are_births(one, other) || (one.origin() == other.origin() && (victims == others || (victims & others).any()))
}

fn are_births(one: Move, other: Move) -> bool {
    one.operation() == Operation::Birth && other.operation() == Operation::Birth
}

/// The best line, searched to `depth`, and the next best ones while they score nearly as well. Those `known`
/// begin with the best. A side that loses by force has none.
pub fn answers(game: &Game, mut known: Vec<Line>, depth: u32, prober: &mut Prober) -> Vec<Line> {
    let least = known.first().map_or(0, |best| best.score.value() - ANSWER_MARGIN);
    let holds = |line: &Line| line.score.value() >= least && !line.score.is_loss();
    let mut searched: Vec<Move> = known.iter().map(|line| line.pv[0]).collect();
    known.retain(holds);
    known.truncate(MOST_ANSWERS);
    while (1..MOST_ANSWERS).contains(&known.len()) {
        // A much shallower search may not have seen the refutation.
        let next = prober.best_but(game, depth, ANSWER, |_, mv| searched.contains(&mv));
        let Some((line, _)) = next.filter(|(line, reached)| reached + SHALLOWER >= depth && holds(line)) else { break };
        searched.push(line.pv[0]);
        known.push(line);
    }
    known
}
