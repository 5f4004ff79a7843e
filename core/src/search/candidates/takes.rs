//! Moves that take, rated by the mass that they are expected to win.

use arrayvec::ArrayVec;

use super::is_playable;
use super::shots::Shots;
use crate::cpu::dispatched;
use crate::eval::exchange::see;
use crate::field::Pressure;
use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Cell, Move, Position, ScoredMove};

/// A take's rating is its expected gain in mass times this, plus less than this to break ties.
pub(in crate::search) const GAIN_SCALE: i32 = 64;

dispatched! {
    /// Appends the promising takes, with at most `sowings` sets of victims for each sowing tower. Chains
    /// are slow to rate and to check, so those that would gain less mass than `least` may be left out.
    pub(in crate::search) fn push_takes(position: &Position, pressure: &Pressure, sowings: usize, least: i32, list: &mut Vec<ScoredMove>) = takes;
}

#[inline(always)]
fn takes(position: &Position, pressure: &Pressure, sowings: usize, least: i32, list: &mut Vec<ScoredMove>) {
    let (own, enemies) = (pressure.of(position.side_to_move()), position.theirs());
    // Pressure looks one meal ahead, and a second meal may bring more in reach.
    if (enemies & own.once).is_empty() && own.by_catapult.is_empty() {
        return;
    }
    let mut takes = Takes { position, pressure, least, list };
    let units = position.ours() & position.board().of_mass(1);
    for origin in units & enemies.beside() {
        takes.by_unit(origin);
    }
    for origin in position.ours() & !units {
        takes.by_journey(origin);
        takes.by_sowing(origin, sowings);
        takes.by_burst(origin);
    }
}

#[inline(always)]
fn rate(mv: Move, won: i32, see: i32) -> ScoredMove {
    ScoredMove::new(mv, (won - see) * GAIN_SCALE + won.clamp(0, GAIN_SCALE - 1))
}

struct Takes<'a> {
    position: &'a Position,
    pressure: &'a Pressure,
    least: i32,
    list: &'a mut Vec<ScoredMove>,
}

impl Takes<'_> {
    #[inline(always)]
    fn mass(&self, cell: Cell) -> i32 {
        self.position.board().mass(cell).into()
    }

    #[inline(always)]
    fn see(&self, cell: Cell, prize: i32, gone: Bitboard) -> i32 {
        see(self.position, self.pressure, cell, prize as u8, gone)
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, won: i32, see: i32) {
        self.list.push(rate(mv, won, see));
    }

    #[inline(always)]
    fn by_unit(&mut self, origin: Cell) {
        for target in Bitboard::of(origin).beside() & self.position.theirs() {
            let (victim, gone) = (self.mass(target), Bitboard::of(origin));
            if victim < self.position.variant().max_mass.into() {
                self.push(Move::merge(origin, target), 2 * victim, self.see(target, victim + 1, gone));
            }
            self.push(Move::eat(origin, Bitboard::of(target), target), victim, self.see(target, 1, gone));
        }
    }

    #[inline(always)]
    fn by_journey(&mut self, origin: Cell) {
        let (position, mass, reach) = (self.position, self.mass(origin), self.pressure.reach(origin));
        let enemies = position.theirs();
        if (reach & enemies).any() {
            for target in reach & enemies & travel::mergeable(position, mass as u8) {
                let victim = self.mass(target);
                self.push(
                    Move::merge(origin, target),
                    2 * victim,
                    self.see(target, mass + victim, Bitboard::of(origin)),
                );
            }
        }
        if (reach & chains::edible(position, origin)).any() {
            self.by_chain(origin);
        }
    }

    /// The best chain to each enemy, and the best one that takes and then retreats to an own tower.
    #[inline(always)]
    fn by_chain(&mut self, origin: Cell) {
        let (position, mass, reach) = (self.position, self.mass(origin), self.pressure.reach(origin));
        let mut shots = Shots::NONE;
        shots.aim(position, origin, reach);
        let mut retreats = ArrayVec::<ScoredMove, 64>::new();
        for end in shots.ends {
            let (eaten, won) = shots.to(end);
            // Eating only one's own to merge with what is in reach anyway wastes it.
            if won < self.least.max(0) || (reach.has(end) && (eaten & position.theirs()).is_empty()) {
                continue;
            }
            let prize = mass + if eaten.has(end) { 0 } else { self.mass(end) };
            let rated = rate(Move::eat(origin, eaten, end), won, self.see(end, prize, eaten.with(origin)));
            if position.ours().has(end) {
                retreats.push(rated);
            } else {
                self.list.push(rated);
            }
        }
        let best_first = std::iter::successors(ScoredMove::TOP.next_in(&retreats), |last| last.next_in(&retreats));
        let mut wanted = best_first.take_while(|rated| rated.rating().div_euclid(GAIN_SCALE) >= self.least);
        self.list.extend(wanted.find(|rated| is_playable(rated.mv(), position)));
    }

    /// A path through the heaviest victim and as many more as can be, with few units exposed; then
    /// the same for the heaviest victim that no path has covered yet.
    #[inline(always)]
    fn by_sowing(&mut self, origin: Cell, kept: usize) {
        let (position, side, board) = (self.position, self.position.side_to_move(), self.position.board());
        let units = position.variant().sown_units(board.mass(origin));
        let victims = Bitboard::within(origin, units) & position.theirs();
        if victims.is_empty() {
            return;
        }
        let landing = Landing::new(position, side, 1);
        let exposed = self.pressure.of(!side).once & !position.theirs();
        let wanted = [victims & !board.of_mass(1), victims & board.of_mass(1)];
        let mut uncovered = victims;
        for _ in 0..kept {
            let Some(first) = board.heaviest(uncovered).1.first() else { break };
            uncovered = uncovered.without(first);
            if let Some((cells, sowing)) =
                Shapes::of(origin, units).choose(landing.allowed(), Bitboard::of(first), wanted, exposed)
            {
                self.push_split(sowing, cells, 1, landing);
                uncovered &= !cells;
            }
        }
    }

    #[inline(always)]
    fn by_burst(&mut self, origin: Cell) {
        let (position, mass) = (self.position, self.mass(origin));
        let victims = Bitboard::of(origin).beside() & position.theirs();
        if victims.is_empty() {
            return;
        }
        split::for_each_burst(position, position.side_to_move(), origin, |cells, landing| {
            if (cells & victims).any() {
                self.push_split(Move::burst(origin, cells), cells, mass / cells.len() as i32, landing);
            }
        });
    }

    /// Offers a split that merges wherever it can, and again destroying where a merged tower
    /// would be lost. The opponent answers on one cell, so only the worst risk counts.
    #[inline(always)]
    fn push_split(&mut self, split: Move, cells: Bitboard, part: i32, landing: Landing) {
        let victims = cells & self.position.theirs();
        let gone = victims.with(split.origin());
        let see_on =
            |cell: Cell, destroys: bool| self.see(cell, part + if destroys { 0 } else { self.mass(cell) }, gone);
        let contested = self.pressure.of(!self.position.side_to_move()).once;
        let mut elsewhere = 0;
        for cell in cells & !victims & contested {
            elsewhere = elsewhere.max(see_on(cell, false));
        }
        let forced = victims & !landing.joins;
        let (mut merging, mut careful, mut doomed) = (elsewhere, elsewhere, forced);
        for cell in victims & contested {
            let see = see_on(cell, forced.has(cell));
            merging = merging.max(see);
            if see > 0 && landing.choices().has(cell) {
                doomed = doomed.with(cell);
                careful = careful.max(see_on(cell, true));
            } else {
                careful = careful.max(see);
            }
        }
        let board = self.position.board();
        let won = |destroyed| (2 * board.mass_on(victims) - board.mass_on(destroyed)) as i32;
        self.push(split.destroying(forced), won(forced), merging);
        if doomed != forced {
            self.push(split.destroying(doomed), won(doomed), careful);
        }
    }
}
