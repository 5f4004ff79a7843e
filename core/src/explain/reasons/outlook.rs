//! What the move leads to: the result, and what happens in the best line.

use super::deeds::centres_only_in;
use super::preparation::prepared;
use super::{Findings, Kind, Reason, Scene};
use crate::explain::effect::{Exchange, HORIZON, NOTABLE_MASS, greatest_take};
use crate::explain::forecast::goal_in_words;
use crate::explain::words::{a_tower, counted, listed};
use crate::field::hits::hit_by;
use crate::plan::{Forecast, Goal};
use crate::rules::Spelling::Marked;
use crate::rules::movegen::count_moves;
use crate::rules::{Bitboard, Move, Operation, Outcome, Position};
use crate::search::Score;

pub(super) fn of_the_result(scene: &Scene) -> Vec<Reason> {
    let said = |kind, sentence: &str| Some(Reason::new(kind, scene.mv.touched(), sentence.into()));
    let result = match (scene.outcome, scene.line.score) {
        (Some(Outcome::NoTowers { .. }), _) => said(Kind::Wins, "Wins: the opponent has no tower left."),
        (Some(Outcome::NoMoves { .. }), _) => said(Kind::Wins, "Wins: the opponent has no legal move."),
        (Some(Outcome::Repetition), _) => said(Kind::Draws, "Draws by repetition."),
        (Some(Outcome::QuietLimit), _) => said(Kind::Draws, "Draws by the quiet limit."),
        (None, Score::Mate(moves @ 1..)) => {
            said(Kind::ForcesWin, &format!("Forces a win in {}.", counted(moves.unsigned_abs(), "move")))
        }
        (None, Score::Mate(moves)) => said(
            Kind::AllowsWin,
            &format!("The opponent can force a win in {}.", counted(moves.unsigned_abs(), "move")),
        ),
        (None, Score::Cp(_)) => None,
    };
    let forced = said(Kind::OnlyMove, "It is the only legal move.")
        .filter(|_| !scene.is_crowded && count_moves(&scene.before) == 1);
    result.into_iter().chain(forced).collect()
}

pub(super) fn of_the_line(scene: &Scene, findings: Findings<'_>) -> impl Iterator<Item = Reason> {
    let exchange = Exchange::of(&scene.before, &scene.line.pv);
    let first_trusted = |ways: &[fn(&Scene) -> Option<Reason>]| {
        ways.iter().find_map(|way| way(scene).filter(|reason| findings.trusts(reason)))
    };
    let loss = (exchange.gain < 0).then(|| first_trusted(&[allows_double_hit, allows_take])).flatten();
    // Beside a forced result, the mass and the goals on the way are no reasons.
    let is_open = matches!(scene.line.score, Score::Cp(_));
    let balance = mass_balance(scene, exchange).filter(|it| is_open && loss.is_none() && findings.trusts(it));
    let purpose = is_open.then(|| first_trusted(&[heads_for_goal, prepares, builds_up, makes_possible])).flatten();
    [loss.map(|loss| loss.at_stake(-exchange.gain)), allows_centre(scene), purpose, balance].into_iter().flatten()
}

/// The opponent's greatest take in a line that loses mass.
fn allows_take(scene: &Scene) -> Option<Reason> {
    let (index, before, take) = greatest_take(&scene.after, &scene.line.pv[1..])?;
    // After an own take it is one side of an exchange, and the balance says more.
    let mut own = scene.before.along(&scene.line.pv).step_by(2).take(index + 1);
    if index > 0 && (own.any(|(before, mv)| before.taken_by(mv).any()) || allows_centre(scene).is_some()) {
        return None;
    }
    let (lost, reply) = (before.taken_by(take), scene.after.spell(scene.reply()?, Marked));
    let towers = scene.names(&before).towers(lost);
    let sentence = match index {
        0 => format!("Allows {reply}, which takes {towers}."),
        _ => format!("Allows {reply} and later {}, which takes {towers}.", before.spell(take, Marked)),
    };
    let hangs = index == 0 && scene.mv.operation() == Operation::Move && lost.has(scene.mv.target());
    let reason = Reason::new(if hangs { Kind::Hangs } else { Kind::AllowsTake }, lost, sentence);
    Some(reason.shown_by(&scene.before, &scene.line.pv[..2 * index + 2]))
}

/// The reply hits two towers: one flees, and the other is the greatest loss of the line.
fn allows_double_hit(scene: &Scene) -> Option<Reason> {
    let &[_, reply, flight, take, ..] = &scene.line.pv[..] else { return None };
    let (forked, attacker) = (scene.after.after(reply), reply.target());
    let is_fork = reply.operation() == Operation::Move && take.origin() == attacker && !scene.is_crowded;
    let (_, before, _) =
        greatest_take(&scene.after, &scene.line.pv[1..]).filter(|&(index, ..)| is_fork && index == 1)?;
    let (hit, lost) = (hit_by(&forked, attacker) & forked.ours(), before.taken_by(take));
    (hit.has(flight.origin()) && hit & lost == lost && !lost.has(flight.origin())).then(|| {
        let (reply, both) = (scene.after.spell(reply, Marked), lost.with(flight.origin()));
        let sentence = format!("Allows {reply}, a double hit on {}.", scene.names(&forked).towers(both));
        Reason::new(Kind::AllowsDoubleHit, both, sentence).shown_by(&scene.before, &scene.line.pv[..4])
    })
}

fn allows_centre(scene: &Scene) -> Option<Reason> {
    let reply = scene.reply()?;
    let cells = centres_only_in(&scene.after.after(reply), &scene.after, !scene.mover)?;
    let sentence = format!("Allows {}, which builds a centre on {}.", scene.after.spell(reply, Marked), listed(cells));
    Some(Reason::new(Kind::AllowsCentre, cells, sentence))
}

/// The move is a step to a goal that its line reaches soon.
fn heads_for_goal(scene: &Scene) -> Option<Reason> {
    let near = &scene.line.pv[..scene.line.pv.len().min(HORIZON)];
    let forecast = Forecast::read(&scene.before, near, &Goal::ALL).filter(|it| it.first_step == 0 && it.moves() > 1)?;
    let kind = match forecast.goal {
        Goal::Centre => Kind::HeadsForCentre,
        Goal::Shot => Kind::Loads,
        _ => Kind::Prepares,
    };
    let (goal, moves) = (goal_in_words(&scene.before, &forecast), counted(forecast.moves() as u64 - 1, "more move"));
    let sentence = format!("Heads for {goal}, which its line reaches in {moves}.");
    Some(Reason::new(kind, forecast.site, sentence).shown_by(&scene.before, &forecast.line))
}

/// A take or a merge of the line that this move makes possible.
fn prepares(scene: &Scene) -> Option<Reason> {
    let mut own_moves = scene.before.along(&scene.line.pv).enumerate().take(HORIZON).skip(2).step_by(2);
    let is_made_possible = |mv| !scene.before.is_legal(mv) && scene.after.with_turn(scene.mover).is_legal(mv);
    let (ply, (position, next)) = own_moves.find(|&(_, (_, mv))| is_made_possible(mv))?;
    let purpose = match (position.taken_by(next), next.operation()) {
        (taken, _) if taken.any() => format!("take {}", scene.names(&position).towers(taken)),
        (_, Operation::Merge) => format!("make {}", a_tower(position.after(next).board().mass(next.target()))),
        _ => return None,
    };
    let sentence = format!("Prepares {}, which would {purpose}.", position.spell(next, Marked));
    Some(Reason::new(Kind::Prepares, next.touched(), sentence).shown_by(&scene.before, &scene.line.pv[..=ply]))
}

/// The move is the first of two merges into one tower. The opening is a race of these.
fn builds_up(scene: &Scene) -> Option<Reason> {
    let is_growth =
        |(before, mv): &(Position, Move)| mv.operation() == Operation::Merge && before.taken_by(*mv).is_empty();
    let mut own_moves = scene.before.along(&scene.line.pv).step_by(2);
    own_moves.next().filter(is_growth)?;
    let (before, next) = own_moves.next().filter(is_growth)?;
    [next.origin(), next.target()].contains(&scene.mv.target()).then(|| {
        let (cell, text) = (next.target(), before.spell(next, Marked));
        let sentence =
            format!("Begins {} on {cell}, which {text} completes.", a_tower(before.after(next).board().mass(cell)));
        Reason::new(Kind::Prepares, [cell], sentence).shown_by(&scene.before, &scene.line.pv[..3])
    })
}

/// What is left to say of the move's purpose where its line is not relied on.
fn makes_possible(scene: &Scene) -> Option<Reason> {
    let (next, clause) = prepared(&scene.before, &scene.line.pv)?;
    Some(Reason::new(Kind::Prepares, next.touched(), format!("Prepares {clause}.")))
}

/// What the line's takes come to, where that is more than the move itself takes, or a loss.
fn mass_balance(scene: &Scene, Exchange { gain, plies }: Exchange) -> Option<Reason> {
    let at_once = Exchange::of(&scene.before, &[scene.mv]).gain;
    let (kind, verb) = match gain {
        NOTABLE_MASS.. if gain > at_once => (Kind::WinsMass, "wins"),
        _ if gain <= -NOTABLE_MASS && plies > 1 => (Kind::LosesMass, "loses"),
        _ => return None,
    };
    let line = &scene.line.pv[..plies];
    let cells = scene.before.along(line).fold(Bitboard::EMPTY, |cells, (position, mv)| cells | position.taken_by(mv));
    let sentence = format!("Its line {verb} {} mass within {}.", gain.abs(), counted(plies.div_ceil(2) as u64, "move"));
    // The further off it is, the less it explains this move.
    Some(Reason::new(kind, cells, sentence).at_stake(gain.abs() / plies as i32).shown_by(&scene.before, line))
}
