//! What a puzzle asks for, and how each kind of tactic is recognised.

use std::fmt;

use clap::ValueEnum;
use dualchess_core::rules::movegen::birth::centres;
use dualchess_core::rules::{Bitboard, Move, Position};

/// Less than this is not called winning or losing mass.
const NOTABLE_MASS: i32 = 3;
/// Mass is counted so many plies into a line, each time after the opponent has answered.
const HORIZONS: [usize; 2] = [4, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Kind {
    /// Take every tower, in so many moves
    Win,
    /// Win mass
    Mass,
    /// Attack two towers at once, and take one
    DoubleHit,
    /// Eat an own tower on the way to the enemy's
    Catapult,
    /// Build a centre
    BuildCentre,
    /// Keep a centre that is attacked
    SaveCentre,
    /// Find the only move that meets a threat
    Defence,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().expect("no kind is hidden").get_name().fmt(f)
    }
}

impl Kind {
    /// A line that fits several is known by the first.
    const TACTICS: [Kind; 6] =
        [Kind::Catapult, Kind::SaveCentre, Kind::BuildCentre, Kind::DoubleHit, Kind::Mass, Kind::Defence];

    /// The field that says how many moves are asked for.
    pub fn length_field(self) -> &'static str {
        if self == Kind::Win { "win" } else { "find" }
    }

    /// The tactic that the best line shows, beside the best line with another first move.
    pub(super) fn of(position: &Position, best: &[Move], other: &[Move]) -> Option<Kind> {
        let has_centre = |plies| centres(after(position, best, plies).board(), position.side_to_move()).any();
        let gain = gain(position, best);
        let follows_through = |kind| match kind {
            Kind::SaveCentre | Kind::BuildCentre => has_centre(2),
            Kind::DoubleHit => {
                let takes = |&third| (after(position, best, 2).taken_by(third) & new_targets(position, best[0])).any();
                gain > 0 && best.get(2).is_some_and(takes)
            }
            Kind::Mass => gain >= NOTABLE_MASS && gain > self::gain(position, other),
            Kind::Defence => gain > -NOTABLE_MASS && self::gain(position, other) <= -NOTABLE_MASS,
            Kind::Catapult | Kind::Win => true,
        };
        Kind::TACTICS.into_iter().find(|&kind| kind.may_begin_with(position, best[0]) && follows_through(kind))
    }

    /// What can be told without a search.
    pub(super) fn may_begin_with(self, position: &Position, mv: Move) -> bool {
        let (side, is_quiet) = (position.side_to_move(), position.taken_by(mv).is_empty());
        let [centre, next_centre] = [*position, position.after(mv)].map(|position| centres(position.board(), side));
        let in_danger = || targets(&position.with_turn(!side), position.theirs());
        match self {
            Kind::Win | Kind::Mass => true,
            Kind::Catapult => position.is_shot(mv),
            Kind::BuildCentre => centre.is_empty() && next_centre.any(),
            Kind::SaveCentre => centre.any() && next_centre.any() && (in_danger() & centre).any(),
            Kind::DoubleHit => is_quiet && new_targets(position, mv).into_iter().count() >= 2,
            Kind::Defence => is_quiet && in_danger().any(),
        }
    }
}

fn after(position: &Position, line: &[Move], plies: usize) -> Position {
    line.iter().take(plies).fold(*position, |position, &mv| position.after(mv))
}

/// The least by which a line changes the mover's mass less the opponent's, at the horizons.
fn gain(position: &Position, line: &[Move]) -> i32 {
    let lead = |plies| after(position, line, plies).with_turn(position.side_to_move()).lead();
    HORIZONS.map(lead).into_iter().min().unwrap_or_default() - position.lead()
}

/// The enemy towers that the mover's towers on these cells can take.
fn targets(position: &Position, attackers: Bitboard) -> Bitboard {
    let moves = position.legal_moves().into_iter().filter(|mv| attackers.has(mv.origin()));
    moves.fold(Bitboard::EMPTY, |targets, mv| targets | position.taken_by(mv))
}

/// The enemy towers that were safe before a move, and are attacked by the towers that it puts down.
fn new_targets(position: &Position, mv: Move) -> Bitboard {
    let again = position.after(mv).with_turn(position.side_to_move());
    targets(&again, mv.touched()) & !targets(position, position.ours())
}

#[cfg(test)]
mod tests {
    use super::*;
    use dualchess_core::rules::{Game, Variant};

    #[test]
    fn a_line_is_known_by_what_it_does() {
        for (fen, best, other, kind) in [
            ("a7/8/8/8/2Ac4/8/8/8 w", "Bc4+d4 Ra8-a7", "Rc4-c3", Some(Kind::Mass)),
            ("a7/8/8/8/2Aa4/8/8/8 w", "Bc4+d4 Ra8-a7", "Rc4-c3", None),
            ("a7/8/8/3a4/2Ac4/8/8/A7 w", "Bc4+d4 Bd5+d4", "Rc4-c3", None),
            ("a7/8/8/8/1b3b2/8/8/3C4 w", "Rd1-d3 Rb4-b6 Bd3+f4", "Rd1-d2", Some(Kind::DoubleHit)),
            ("a7/8/8/8/1b3b2/8/8/3C4 w", "Rd1-d3 Rb4-b6 Rd3-d2", "Rd1-d2", None),
            ("a7/2dd4/8/8/8/8/8/1BF5 w", "Gb1xc1xc7+d7", "Rb1-a1", Some(Kind::Catapult)),
            ("a7/8/8/8/8/8/8/1DB1B3 w", "Be1+c1 Ra8-a7", "Rb1-a1", Some(Kind::BuildCentre)),
            ("a7/8/8/8/8/2b5/8/1DD5 w", "Bb1+c3 Ra8-a7", "Rb1-a1", Some(Kind::Mass)),
            ("a7/8/8/8/8/2b1B3/8/1DD5 w", "Be3+c3 Ra8-a7", "Rb1-a1", Some(Kind::SaveCentre)),
            ("a7/8/8/8/8/2d5/8/2B4A w", "Rc1-e1 Ra8-a7", "Rh1-h2 Bc3+c1", Some(Kind::Defence)),
        ] {
            let game = |line| Game::parse(&format!("{fen} moves {line}"), Variant::default()).unwrap();
            assert_eq!(Kind::of(game(best).start(), game(best).moves(), game(other).moves()), kind, "{fen} {best}");
        }
    }
}
