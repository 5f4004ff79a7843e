//! A plan's line in words, which name both sides, and what a position without a plan is about.

use serde::Serialize;

use super::effect::Exchange;
use super::words::{a_tower, counted, listed};
use crate::eval::UNIT;
use crate::plan::{Forecast, Goal, PlanKind};
use crate::rules::Spelling::Marked;
use crate::rules::{Move, Operation, Position, Side};
use crate::search::Line;

/// With at most so many towers left, a side that is behind is being hunted.
const LAST_TOWERS: u32 = 3;
/// A side is behind from this score on.
const BEHIND: i32 = 2 * UNIT;
/// The plies of the best line that decide what a position is about.
const NEAR: usize = 5;

/// What a position is about when the best line reaches no goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// The side is ahead, and the opponent has few towers left.
    Hunting,
    /// The side is behind.
    Holding,
    /// Towers are about to be taken.
    Fighting,
    /// The side is joining its towers.
    Merging,
    /// None of these.
    Waiting,
}

impl Theme {
    pub(super) fn of(position: &Position, best: &Line) -> Theme {
        let (score, near) = (best.score.value(), || position.along(&best.pv).take(NEAR));
        if best.score.is_win() || (score >= BEHIND && position.theirs().len() <= LAST_TOWERS) {
            Theme::Hunting
        } else if score <= -BEHIND {
            Theme::Holding
        } else if near().any(|(position, mv)| position.taken_by(mv).any()) {
            Theme::Fighting
        } else if near().step_by(2).any(|(_, mv)| mv.operation() == Operation::Merge) {
            Theme::Merging
        } else {
            Theme::Waiting
        }
    }

    /// A side whose plan is `set` works at it even while its line is too short to reach the goal.
    pub(super) fn sentence(self, side: Side, set: Option<PlanKind>) -> String {
        if let (Theme::Waiting, Some(kind)) = (self, set) {
            return format!("No goal is in sight yet: {side} keeps to the plan {kind}.");
        }
        let doing = match self {
            Theme::Hunting => "is hunting the last towers",
            Theme::Holding => "is behind, and is holding on",
            Theme::Fighting => "is in a fight for towers",
            Theme::Merging => "is merging towers, to reach further",
            Theme::Waiting => "is waiting",
        };
        format!("No goal is in sight: {side} {doing}.")
    }
}

/// The position in which a forecast's last move is made, and that move.
fn end(position: &Position, forecast: &Forecast) -> (Position, Move) {
    position.along(&forecast.line).last().expect("a forecast has a move")
}

/// The goal as a thing: `a centre on e3 and e4`.
pub(super) fn goal_in_words(position: &Position, forecast: &Forecast) -> String {
    let ((before, mv), cells) = (end(position, forecast), listed(forecast.site));
    let made = a_tower(forecast.site.first().map_or(0, |cell| before.after(mv).board().mass(cell)));
    let mover = || format!("{} on {}", a_tower(before.board().mass(mv.origin())), mv.origin());
    match forecast.goal {
        Goal::Tower => format!("a tower of full range, {made} on {cells}"),
        Goal::Centre => format!("a centre on {cells}"),
        Goal::Birth => format!("the birth of {made} on {cells}"),
        Goal::Ring => format!("a 3 beside the centre, on {cells}"),
        Goal::Sowing => format!("the sowing of {}", mover()),
        Goal::Shot => format!("a catapult shot at {cells}, by {}", mover()),
    }
}

/// The goal, its towers, any move that must come first, and what the opponent does meanwhile.
pub(super) fn described(position: &Position, forecast: &Forecast) -> String {
    let (side, goal) = (position.side_to_move(), goal_in_words(position, forecast));
    let first = position.spell(forecast.line[0], Marked);
    if forecast.moves() == 1 {
        return format!("{side}'s goal is {goal}, at once with {first}.");
    }
    let towers = match forecast.towers.len() {
        0 => String::new(),
        1 => format!(" It uses the tower on {}.", listed(forecast.towers)),
        _ => format!(" It uses the towers on {}.", listed(forecast.towers)),
    };
    let resumed = match forecast.first_step {
        0 => String::new(),
        step => {
            let (before, mv) = position.along(&forecast.line).nth(2 * step).expect("the step is in the line");
            format!(" {first} comes first, and the plan goes on with {}.", before.spell(mv, Marked))
        }
    };
    let moves = counted(forecast.moves() as u64, "move");
    format!(
        "{side}'s goal is {goal}, in {moves}.{towers}{resumed} Meanwhile {} {}.",
        !side,
        meanwhile(position, forecast)
    )
}

/// The opponent's own goal, or else its greatest take, or else its first reply.
fn meanwhile(position: &Position, forecast: &Forecast) -> String {
    let (after, replies) = (position.after(forecast.line[0]), &forecast.line[1..]);
    let taken = |(before, mv): &(Position, Move)| before.board().mass_on(before.taken_by(*mv));
    let greatest = after.along(replies).step_by(2).max_by_key(taken).filter(|take| taken(take) > 0);
    match (Forecast::read(&after, replies, &Goal::ALL), greatest) {
        (Some(own), _) => format!("gets {}", goal_in_words(&after, &own)),
        (None, Some((before, mv))) => {
            let tower = |cell| format!("{} on {cell}", a_tower(before.board().mass(cell)));
            format!("takes {}", listed(before.taken_by(mv).into_iter().map(tower)))
        }
        (None, None) => format!("answers {}, and takes nothing", after.spell(replies[0], Marked)),
    }
}

/// `line` has a plan's next step and the reply.
pub(super) fn refuted(position: &Position, line: &[Move]) -> String {
    let moves = position.spell_line(&line[..2], Marked);
    match Exchange::of(position, line).gain {
        ..0 => format!("Its next step, {}, loses mass after {}.", moves[0], moves[1]),
        _ => format!("Its next step, {}, scores clearly less after {}.", moves[0], moves[1]),
    }
}
