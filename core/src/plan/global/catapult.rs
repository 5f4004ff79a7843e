//! The catapult: a 2 eats an own tall even tower, and runs on that reserve into the enemy's.

use std::ops::ControlFlow;

use super::centre::TOWER;
use super::course::Course;
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Move, Position};

/// The mass of the fuel: 2 less without a centre to breed it, and 2 more while the target is out of range.
const FUEL: u8 = 6;

/// The chains of one runner that are looked at, shortest first.
const CHAINS_FOLLOWED: usize = 64;

impl Course {
    /// Ends with the shot; or, where none is worth firing, with the catapult loaded.
    pub(super) fn catapult(&mut self) -> Option<()> {
        if self.shot().is_none() && (self.even() & self.position.board().heavier_than(FUEL - 1)).is_empty() {
            self.build_centre_at_leisure();
        }
        loop {
            if let Some(shot) = self.shot() {
                return self.play(shot);
            }
            let Some(fuel) = self.heaviest(self.even()) else {
                self.twos(Bitboard::EMPTY, self.position.theirs().first()?)?;
                continue;
            };
            let runners = self.of_mass(2).without(fuel);
            if runners.is_empty() {
                self.twos(Bitboard::of(fuel), fuel)?;
                continue;
            }
            let loaded: Bitboard =
                runners.into_iter().filter(|&runner| travel::reach(&self.position, runner).has(fuel)).collect();
            self.assign(loaded.with(fuel));
            let is_short = loaded.any() && targets(&self.position).any();
            let least = if self.home.any() { FUEL } else { FUEL - 2 };
            if self.mass(fuel) < least + 2 * u8::from(is_short) {
                self.bring(runners, Bitboard::of(fuel))?;
            } else if loaded.is_empty() {
                self.bring(runners, Bitboard::of(fuel).beside() & self.room())?;
            } else {
                return Some(());
            }
        }
    }

    fn even(&self) -> Bitboard {
        self.free() & self.position.board().multiples_of(2)
    }

    /// The shot at a target that wins the most, ends safely if it can, and eats the least on the
    /// way. It never costs more than it wins, nor the home.
    fn shot(&self) -> Option<Move> {
        let (position, targets, fuel) = (&self.position, targets(&self.position), self.even() & !self.of_mass(2));
        let mut shots = Vec::new();
        for runner in self.of_mass(2).into_iter().filter(|&runner| (travel::reach(position, runner) & fuel).any()) {
            let mut followed = 0;
            chains::for_each(position, runner, |chain| {
                if (chain.eaten & fuel).any() && (chain.eaten & self.home).is_empty() {
                    let ends = (chain.stops | chain.merges) & !self.home;
                    let on_target = if (chain.eaten & targets).any() { ends } else { ends & targets };
                    shots.extend(on_target.into_iter().map(|end| Move::eat(runner, chain.eaten, end)));
                }
                followed += 1;
                if followed < CHAINS_FOLLOWED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        let merit = |&shot: &Move| (position.swing(shot), self.safe.has(shot.target()), -(shot.eaten().len() as i32));
        shots.into_iter().max_by_key(merit).filter(|&shot| position.swing(shot) >= 0)
    }
}

/// The enemy's greatest threat: its centre, or else the tallest tower that it is building.
fn targets(position: &Position) -> Bitboard {
    let board = position.board();
    let tallest = position.theirs().into_iter().map(|cell| board.mass(cell)).fold(TOWER, u8::max);
    Some(centres(board, !position.side_to_move()))
        .filter(|centre| centre.any())
        .unwrap_or(position.theirs() & board.of_mass(tallest))
}
