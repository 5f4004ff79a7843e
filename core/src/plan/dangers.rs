//! The opponent's dangerous moves, and what answers them.

use serde::Serialize;

use super::candidates::{by_glance, candidates, glance};
use crate::coefficients::planning::PLANNER_DANGER;
use crate::eval::{Evaluator, SCORE_LIMIT, Spelled, UNIT};
use crate::rules::{Move, Position};

const DANGERS: usize = 5;
const ANSWERS: usize = 5;

/// A move that the opponent could make if it were its turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Danger {
    #[serde(rename = "move")]
    pub mv: Spelled,
    /// By how much it would lower the static score of the side to move.
    pub drop: i32,
    /// Moves after which it is illegal or not half as bad, and which cost less. The best come first.
    pub answers: Vec<Spelled>,
}

/// The most dangerous moves, worst first: one for each tower and set of victims.
pub fn dangers(position: &Position, evaluator: &Evaluator) -> Vec<Danger> {
    let outlook = Outlook::new(position, evaluator);
    let ours = if outlook.dangers.is_empty() { Vec::new() } else { by_glance(position) };
    let with_answers = |&(mv, drop): &(Move, i32)| {
        let affordable = ours.iter().copied().take_while(|&answer| glance(position, answer) * UNIT > -drop);
        let answers = affordable.filter(|&answer| outlook.answers(answer, mv, drop)).take(ANSWERS);
        Danger {
            mv: Spelled::new(&position.with_turn(!position.side_to_move()), mv),
            drop,
            answers: answers.map(|answer| Spelled::new(position, answer)).collect(),
        }
    };
    outlook.dangers.iter().map(with_answers).collect()
}

/// The dangers of one position.
pub(super) struct Outlook<'a> {
    position: &'a Position,
    evaluator: &'a Evaluator,
    dangers: Vec<(Move, i32)>,
}

impl<'a> Outlook<'a> {
    pub fn new(position: &'a Position, evaluator: &'a Evaluator) -> Outlook<'a> {
        let (turned, score) = (position.with_turn(!position.side_to_move()), evaluator.score(position));
        let mut drops: Vec<(Move, i32)> =
            candidates(&turned).into_iter().map(|mv| (mv, score - score_after(&turned, mv, evaluator))).collect();
        drops.sort_by_key(|&(_, drop)| -drop);
        // The births are all one idea.
        let idea = |mv: Move| (turned.ours().has(mv.origin()).then(|| mv.origin()), turned.taken_by(mv));
        let mut dangers: Vec<(Move, i32)> = Vec::new();
        for (mv, drop) in drops.into_iter().take_while(|&(_, drop)| drop >= evaluator.coefficients()[PLANNER_DANGER]) {
            if dangers.len() < DANGERS && dangers.iter().all(|&(known, _)| idea(known) != idea(mv)) {
                dangers.push((mv, drop));
            }
        }
        Outlook { position, evaluator, dangers }
    }

    /// Whether a move answers every danger, and so refutes the opponent's plan.
    pub fn is_refuted_by(&self, mv: Move) -> bool {
        self.dangers.iter().all(|&(danger, drop)| self.answers(mv, danger, drop))
    }

    fn answers(&self, answer: Move, danger: Move, drop: i32) -> bool {
        let after = self.position.after(answer);
        let score = || self.evaluator.score(&after.with_turn(self.position.side_to_move()));
        !after.is_legal(danger) || 2 * (score() - score_after(&after, danger, self.evaluator)) < drop
    }
}

/// The score, for the side that waits, once the other has made a move.
fn score_after(position: &Position, mv: Move, evaluator: &Evaluator) -> i32 {
    let after = position.after(mv);
    if after.has_legal_move() { evaluator.score(&after) } else { -SCORE_LIMIT }
}
