//! Threats: which towers are hit, what that would cost, and how grave it is. Hits are exact here.

use serde::Serialize;

use super::exchange::{DEPTH, gain};
use crate::coefficients::Coefficients;
use crate::coefficients::threats::*;
use crate::field::Attackers;
use crate::field::hits::{Hits, hit_by};
use crate::rules::movegen::birth::centres;
use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Cell, Move, Position, Side};

/// A tower that the other side could take with one move if it were its turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Threat {
    /// Where the tower stands.
    pub cell: Cell,
    /// Its mass.
    pub mass: u8,
    /// The victim's owner.
    pub side: Side,
    /// The towers that could take it.
    pub by: Vec<Cell>,
    /// The owner's hits on the cell less the other side's.
    pub balance: i32,
    /// How grave it is.
    pub rating: i32,
    /// The swing in mass that the exchange on the cell would cost the owner.
    pub loss: i32,
}

/// Every threat to a tower of either side, the gravest first.
pub fn threats(position: &Position, coefficients: &Coefficients) -> Vec<Threat> {
    let tension = Tension::new(position);
    let of = |side| tension.victims(side).into_iter().map(move |cell| (cell, side));
    let threat = |(cell, side): (Cell, Side)| Threat {
        cell,
        mass: position.board().mass(cell),
        side,
        by: tension.hits.on(cell, !side).into_iter().collect(),
        balance: tension.hits.balance(cell, side),
        rating: tension.rating(cell, side, coefficients),
        loss: tension.loss(cell),
    };
    let mut threats: Vec<Threat> = Side::BOTH.into_iter().flat_map(of).map(threat).collect();
    threats.sort_by_key(|threat| -threat.rating);
    threats
}

/// A position with its hits, and the exchange on every tower that is hit.
#[derive(Clone, Debug)]
pub struct Tension {
    pub position: Position,
    pub hits: Hits,
    /// The cells that each side hits.
    covered: [Bitboard; 2],
    losses: [u8; 64],
    /// The towers on which their owner would lose the exchange.
    loose: Bitboard,
}

impl Tension {
    pub fn new(position: &Position) -> Tension {
        let hits = Hits::new(position);
        let cover = |side| position.board().side(side).into_iter().fold(Bitboard::EMPTY, |all, c| all | hits.from(c));
        let covered = Side::BOTH.map(cover);
        let mut tension = Tension { position: *position, hits, covered, losses: [0; 64], loose: Bitboard::EMPTY };
        for side in Side::BOTH {
            for cell in tension.victims(side) {
                if let loss @ 1.. = tension.exchange(cell, !side) {
                    tension.losses[cell.index()] = loss as u8;
                    tension.loose = tension.loose.with(cell);
                }
            }
        }
        tension
    }

    /// The cells that a side hits.
    pub fn covered(&self, side: Side) -> Bitboard {
        self.covered[side.index()]
    }

    /// A side's towers that are hit.
    pub fn victims(&self, side: Side) -> Bitboard {
        self.position.board().side(side) & self.covered(!side)
    }

    /// A side's towers that can be taken at a gain.
    pub fn loose(&self, side: Side) -> Bitboard {
        self.position.board().side(side) & self.loose
    }

    /// The swing in mass that the owner of a tower would suffer in the exchange on its cell.
    pub fn loss(&self, cell: Cell) -> i32 {
        self.losses[cell.index()].into()
    }

    /// The greatest loss on any of these cells.
    pub fn worst_loss(&self, cells: Bitboard) -> i32 {
        (cells & self.loose).into_iter().map(|cell| self.loss(cell)).max().unwrap_or(0)
    }

    /// The rating of the gravest threat to a side's towers.
    pub fn gravest(&self, side: Side, coefficients: &Coefficients) -> i32 {
        self.victims(side).into_iter().map(|cell| self.rating(cell, side, coefficients)).max().unwrap_or(0)
    }

    /// The towers that are not hit yet, but that one R could bring under a hit at a negative balance.
    pub fn looming(&self, side: Side) -> Bitboard {
        let enemy = self.position.with_turn(!side);
        let unguarded = enemy.theirs() & !self.covered(side) & !self.covered(!side);
        let mut looming = Bitboard::EMPTY;
        for origin in enemy.ours() {
            for target in travel::reach(&enemy, origin) & enemy.empty() {
                looming |= hit_by(&enemy.after(Move::travel(origin, target)), target) & unguarded;
            }
        }
        looming
    }

    /// Whether a side can take on a cell without eating on the way.
    pub fn hits_directly(&self, cell: Cell, side: Side) -> bool {
        let near = self.attackers(cell);
        ((near.light | near.heavy) & self.position.board().side(side)).any()
    }

    /// Whether the tower on a cell is hit, but only by towers that would lose by taking it.
    pub fn is_bait(&self, cell: Cell) -> bool {
        let Some(tower) = self.position.tower(cell) else { return false };
        if !(self.victims(tower.side()) & !self.loose).has(cell) {
            return false;
        }
        let (near, enemies) = (self.attackers(cell), self.position.board().side(!tower.side()));
        let is_heavier = |taker| self.position.board().mass(taker) > tower.mass();
        (near.light & enemies).is_empty() && (near.heavy & enemies).into_iter().any(is_heavier)
    }

    /// The towers that hit a cell, sorted by what they would stake on it. The rest of those that
    /// hit it must eat on the way.
    fn attackers(&self, cell: Cell) -> Attackers {
        let (board, variant) = (self.position.board(), self.position.variant());
        let mut attackers = Attackers { light: Bitboard::EMPTY, heavy: Bitboard::EMPTY };
        for origin in board.occupied().into_iter().filter(|&origin| self.hits.from(origin).has(cell)) {
            let mass = board.mass(origin);
            if mass == 1 || origin.distance(cell) <= variant.sown_units(mass) {
                attackers.light = attackers.light.with(origin);
            } else if travel::reach(&self.position, origin).has(cell) {
                attackers.heavy = attackers.heavy.with(origin);
            }
        }
        attackers
    }

    fn exchange(&self, cell: Cell, taker: Side) -> i32 {
        let (position, near) = (&self.position, self.attackers(cell));
        let (board, prize) = (position.board(), position.board().mass(cell));
        let by_catapult = |runner: Cell| {
            let meals = travel::reach(position, runner) & chains::edible(position, runner);
            let price = |meal| if board.side(taker).has(meal) { board.mass(meal) } else { 0 };
            let guards = board.side(!taker);
            let duel = Attackers { light: near.light & guards, heavy: (near.heavy & guards).with(runner) };
            gain(position, duel, taker, prize, DEPTH) - i32::from(meals.into_iter().map(price).min().unwrap_or(0))
        };
        let runners = self.hits.on(cell, taker) & !near.light & !near.heavy;
        runners.into_iter().map(by_catapult).fold(gain(position, near, taker, prize, DEPTH), i32::max)
    }

    /// How grave the threat to a side's tower is; never less than 1.
    pub fn rating(&self, cell: Cell, side: Side, coefficients: &Coefficients) -> i32 {
        let board = self.position.board();
        let (mass, attackers) = (board.mass(cell), self.hits.on(cell, !side));
        let is_edible = attackers.into_iter().any(|attacker| mass.is_multiple_of(board.mass(attacker)));
        let forks = |attacker| self.loose.has(cell) && (self.hits.from(attacker) & self.loose(side)).several();
        let round = |side| (Bitboard::of(cell).around() & board.side(side)).len() as i32;
        let counts = [
            (HIT_COUNT, attackers.len() as i32),
            (HIT_MULTIPLE, is_edible.into()),
            (HIT_MASS, mass.into()),
            (HIT_LOSS, self.loss(cell)),
            (HIT_GUARD, self.hits.on(cell, side).len() as i32),
            (HIT_SIEGE, round(!side) - round(side)),
            (HIT_DOUBLE, attackers.into_iter().any(forks).into()),
            (HIT_CENTRE, centres(board, side).has(cell).into()),
        ];
        let share = coefficients[HIT_SHARE] * i32::from(mass) / board.mass_on(board.occupied()) as i32;
        (share + counts.into_iter().map(|(id, count)| coefficients[id] * count).sum::<i32>()).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::samples;

    fn on_d4(fen: &str) -> Threat {
        let all = threats(&samples::position(fen), &Coefficients::default());
        all.into_iter().find(|threat| threat.cell.to_string() == "d4").unwrap()
    }

    #[test]
    fn the_threats_are_the_towers_that_a_legal_move_takes() {
        for position in samples::scattered(11, 200) {
            let taken = |side| {
                let turned = position.with_turn(side);
                turned.legal_moves().into_iter().fold(Bitboard::EMPTY, |all, mv| all | turned.taken_by(mv))
            };
            let listed: Bitboard = threats(&position, &Coefficients::default()).iter().map(|t| t.cell).collect();
            assert_eq!(listed, taken(Side::White) | taken(Side::Black), "{position:?}");
        }
    }

    #[test]
    fn each_circumstance_makes_a_threat_graver() {
        for (circumstance, milder, graver) in [
            ("a second hit", "7b/8/3b4/8/3C4/8/8/8 w", "8/8/3b4/8/1b1C4/8/8/8 w"),
            ("a multiple", "8/8/3c4/8/3D4/8/8/b7 w", "8/8/3b4/8/3D4/8/8/c7 w"),
            ("more mass at stake", "8/8/3b4/8/3C4/8/8/8 w", "8/8/3b4/8/3E4/8/8/8 w"),
            ("less mass on the board", "8/8/3b4/8/3C4/8/8/AA4AA w", "8/8/3b4/8/3C4/8/8/8 w"),
            ("no guard", "8/8/3b4/8/3C4/3A4/8/8 w", "8/8/3b4/8/3C4/8/8/A7 w"),
            ("an enemy close by", "7a/8/3b4/8/3C4/8/8/8 w", "8/8/3b4/8/3C4/4a3/8/8 w"),
            ("a double hit", "8/8/3b4/8/3C4/8/8/A7 w", "8/8/3b1A2/8/3C4/8/8/8 w"),
            ("a centre", "8/8/8/3a4/3D4/3E4/8/8 w", "8/8/8/3a4/3D4/3F4/8/8 w"),
        ] {
            assert!(on_d4(milder).rating < on_d4(graver).rating, "{circumstance}");
        }
    }

    #[test]
    fn a_catapult_pays_for_its_fuel() {
        assert_eq!(on_d4("8/8/8/8/3C4/8/8/bd6 w").loss, 2);
        assert_eq!(on_d4("8/8/8/8/3C4/8/3b4/8 w").loss, 6);
    }

    #[test]
    fn an_unguarded_tower_within_one_move_of_a_hit_is_threatened_too() {
        let looming = |fen| format!("{:?}", Tension::new(&samples::position(fen)).looming(Side::White));
        assert_eq!(looming("3b4/8/8/8/3A4/8/8/A7 w"), "{d4}");
        assert_eq!(looming("3b4/8/8/8/3A4/3A4/8/A7 w"), "{}");
    }
}
