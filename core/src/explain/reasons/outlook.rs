//! What the move leads to: the result, and what happens in the best line.

use super::deeds::centres_only_in;
use super::{Kind, Reason, Scene};
use crate::explain::words::{counted, listed, numbered};
use crate::rules::Spelling::Marked;
use crate::rules::movegen::count_moves;
use crate::rules::{Bitboard, Move, Operation, Outcome, Position};
use crate::search::Score;

/// How many plies of the best line are trusted.
const HORIZON: usize = 9;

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

pub(super) fn of_the_line(scene: &Scene) -> impl Iterator<Item = Reason> {
    let purpose = heads_for_centre(scene).or_else(|| prepares(scene));
    [allows_take(scene), allows_centre(scene), purpose, mass_balance(scene)].into_iter().flatten()
}

/// A move's swing, unless it is a birth's.
fn won_by(position: &Position, mv: Move) -> i32 {
    if mv.operation() == Operation::Birth { 0 } else { position.swing(mv) }
}

fn allows_take(scene: &Scene) -> Option<Reason> {
    let (reply, lost) = (scene.reply()?, scene.lost_to_the_reply());
    let regained = scene.sequel().map_or(0, |(position, mv)| won_by(&position, mv));
    let cost = scene.after.swing(reply) - regained - won_by(&scene.before, scene.mv);
    (lost.any() && cost > 0).then(|| {
        let (reply, lost_towers) = (scene.after.spell(reply, Marked), scene.names(&scene.after).towers(lost));
        Reason::new(Kind::AllowsTake, lost, format!("Allows {reply}, which takes {lost_towers}.")).at_stake(cost)
    })
}

fn allows_centre(scene: &Scene) -> Option<Reason> {
    let reply = scene.reply()?;
    let cells = centres_only_in(&scene.after.after(reply), &scene.after, !scene.mover)?;
    let sentence = format!("Allows {}, which builds a centre on {}.", scene.after.spell(reply, Marked), listed(cells));
    Some(Reason::new(Kind::AllowsCentre, cells, sentence))
}

/// Follows the moved tower through the line's merges, to see whether it ends in the first centre.
fn heads_for_centre(scene: &Scene) -> Option<Reason> {
    let mut tower = scene.mv.target();
    for (ply, (position, mv)) in scene.before.along(&scene.line.pv).enumerate().take(HORIZON).skip(1) {
        let stays_whole = matches!(mv.operation(), Operation::Move | Operation::Merge);
        if mv.origin() == tower && stays_whole {
            tower = mv.target();
        } else if mv.origin() == tower || position.taken_by(mv).has(tower) || mv.eaten().has(tower) {
            return None;
        }
        if let Some(cells) = centres_only_in(&position.after(mv), &scene.after, scene.mover) {
            let (place, moves) = (listed(cells), counted(ply as u64 / 2, "more move"));
            let sentence = format!("Heads for a centre, which the best line builds on {place} in {moves}.");
            return cells.has(tower).then(|| Reason::new(Kind::HeadsForCentre, cells, sentence));
        }
    }
    None
}

/// A later move of the line that this one makes possible.
fn prepares(scene: &Scene) -> Option<Reason> {
    let mut own_moves = scene.before.along(&scene.line.pv).take(HORIZON).skip(2).step_by(2);
    let is_made_possible = |mv| !scene.before.is_legal(mv) && scene.after.with_turn(scene.mover).is_legal(mv);
    let (position, next) = own_moves.find(|&(_, mv)| is_made_possible(mv))?;
    let purpose = match (position.taken_by(next), next.operation()) {
        (taken, _) if taken.any() => format!("takes {}", scene.names(&position).towers(taken)),
        (_, Operation::Birth) => "gives birth".into(),
        (_, Operation::Merge) => "joins two of your towers".into(),
        (_, Operation::Sow | Operation::Burst) => "spreads a tower".into(),
        _ => return None,
    };
    let sentence = format!("Prepares {}, which {purpose} in the best line.", position.spell(next, Marked));
    Some(Reason::new(Kind::Prepares, next.touched(), sentence))
}

/// What the line's takes come to, up to a point at which the next move takes nothing.
fn mass_balance(scene: &Scene) -> Option<Reason> {
    let plies: Vec<(Position, Move)> = scene.before.along(&scene.line.pv).take(HORIZON).collect();
    let takes = |(position, mv): &(Position, Move)| position.taken_by(*mv).any();
    let calm = plies.iter().rposition(|ply| !takes(ply))?;
    let plies = &plies[..=plies[..calm].iter().rposition(takes).filter(|&last| last >= 2)?];
    let signed = |(position, mv): &(Position, Move)| position.side_to_move().sign() * won_by(position, *mv);
    let gain = scene.mover.sign() * plies.iter().map(signed).sum::<i32>();
    let (kind, side) = match gain {
        1.. if gain > won_by(&scene.before, scene.mv) => (Kind::WinsMass, "ahead"),
        ..=-1 => (Kind::LosesMass, "behind"),
        _ => return None,
    };
    let cells = plies.iter().fold(Bitboard::EMPTY, |cells, (position, mv)| cells | position.taken_by(*mv));
    let line = numbered(&scene.before, &scene.line.pv[..plies.len()]);
    let sentence = format!("Comes out {} mass {side} from the takes in {line}.", gain.abs());
    // The further off it is, the less it explains this move.
    Some(Reason::new(kind, cells, sentence).at_stake(gain.abs() / (plies.len() as i32 - 1)))
}
