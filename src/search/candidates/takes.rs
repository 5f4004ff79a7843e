//! Moves that take, rated by the mass that they are expected to win.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::{CHAINS_FOLLOWED, Rated};
use crate::cpu::dispatched;
use crate::eval::exchange::risk;
use crate::field::Pressure;
use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::movegen::{chains, travel};
use crate::rules::{Bitboard, Cell, Move, Position};

/// A take's rating is its expected gain in mass times this, plus less than this to break ties.
pub(in crate::search) const GAIN_SCALE: i32 = 64;

/// The different sets of victims that one tower's sowings are sorted into.
const VICTIM_SETS: usize = 16;

dispatched! {
    /// Appends the promising takes, with at most `sowings` sets of victims for each sowing tower.
    pub(in crate::search) fn push_takes(position: &Position, pressure: &Pressure, sowings: usize, list: &mut Vec<Rated>) = takes;
}

#[inline(always)]
fn takes(position: &Position, pressure: &Pressure, sowings: usize, list: &mut Vec<Rated>) {
    let (own, enemies) = (pressure.of(position.side_to_move()), position.theirs());
    // Pressure looks one meal ahead, and a second meal may bring more in reach.
    if (enemies & own.once).is_empty() && own.by_catapult.is_empty() {
        return;
    }
    let mut takes = Takes { position, pressure, list };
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

struct Takes<'a> {
    position: &'a Position,
    pressure: &'a Pressure,
    list: &'a mut Vec<Rated>,
}

impl Takes<'_> {
    #[inline(always)]
    fn mass(&self, cell: Cell) -> i32 {
        self.position.board().mass(cell).into()
    }

    #[inline(always)]
    fn risk(&self, cell: Cell, prize: i32, gone: Bitboard) -> i32 {
        risk(self.position, self.pressure, cell, prize as u8, gone)
    }

    #[inline(always)]
    fn push(&mut self, mv: Move, won: i32, risk: i32) {
        self.list.push(Rated { mv, rating: (won - risk) * GAIN_SCALE + won.clamp(0, GAIN_SCALE - 1) });
    }

    #[inline(always)]
    fn by_unit(&mut self, origin: Cell) {
        for target in Bitboard::of(origin).beside() & self.position.theirs() {
            let (victim, gone) = (self.mass(target), Bitboard::of(origin));
            if victim < self.position.variant().max_mass.into() {
                self.push(Move::merge(origin, target), 2 * victim, self.risk(target, victim + 1, gone));
            }
            self.push(Move::eat(origin, Bitboard::of(target), target), victim, self.risk(target, 1, gone));
        }
    }

    #[inline(always)]
    fn by_journey(&mut self, origin: Cell) {
        let (position, mass, reach) = (self.position, self.mass(origin), self.pressure.reach(origin));
        let (board, enemies) = (position.board(), position.theirs());
        if (reach & enemies).any() {
            for target in reach & enemies & travel::mergeable(position, mass as u8) {
                let victim = self.mass(target);
                self.push(
                    Move::merge(origin, target),
                    2 * victim,
                    self.risk(target, mass + victim, Bitboard::of(origin)),
                );
            }
        }
        if (reach & chains::edible(position, origin)).is_empty() {
            return;
        }
        let mut followed = 0;
        chains::for_each(position, origin, |chain| {
            let eaten = board.mass_on(chain.eaten & enemies) as i32 - board.mass_on(chain.eaten & !enemies) as i32;
            let gone = chain.eaten.with(origin);
            let takes_on_the_way = (chain.eaten & enemies).any();
            // Eating one's own only to merge with what is in reach anyway wastes it.
            let ends = if takes_on_the_way { chain.stops | chain.merges } else { chain.merges & enemies & !reach };
            let mut best_retreat = None;
            for target in ends {
                let joined = if chain.stops.has(target) { 0 } else { self.mass(target) };
                let (mv, risk) = (Move::eat(origin, chain.eaten, target), self.risk(target, mass + joined, gone));
                if enemies.has(target) {
                    self.push(mv, eaten + 2 * joined, risk);
                } else if best_retreat.is_none_or(|(_, least)| risk < least) {
                    best_retreat = Some((mv, risk));
                }
            }
            if let Some((mv, risk)) = best_retreat {
                self.push(mv, eaten, risk);
            }
            followed += 1;
            if followed < CHAINS_FOLLOWED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }

    /// For each set of victims, the path that leaves the fewest units exposed; of those, the best.
    #[inline(always)]
    fn by_sowing(&mut self, origin: Cell, kept: usize) {
        let (position, side) = (self.position, self.position.side_to_move());
        let units = position.variant().sown_units(position.board().mass(origin));
        let victims = Bitboard::within(origin, units) & position.theirs();
        if victims.is_empty() {
            return;
        }
        let landing = Landing::new(position, side, 1);
        let exposed = self.pressure.of(!side).once & !position.theirs();
        let shapes = Shapes::of(origin, units);
        let mut best: ArrayVec<Path, VICTIM_SETS> = ArrayVec::new();
        for (index, &cells) in shapes.cells.iter().enumerate() {
            if (cells & victims).is_empty() || (cells & !landing.allowed()).any() {
                continue;
            }
            let path = Path { victims: cells & victims, exposure: (cells & exposed).len(), index };
            match best.iter_mut().find(|known| known.victims == path.victims) {
                Some(known) if path.exposure < known.exposure => *known = path,
                Some(_) => {}
                None => _ = best.try_push(path),
            }
        }
        for _ in 0..kept.min(best.len()) {
            let promise = |path: &Path| 4 * position.board().mass_on(path.victims) as i32 - path.exposure as i32;
            let index = (0..best.len()).max_by_key(|&index| promise(&best[index])).unwrap_or(0);
            let path = best.swap_remove(index);
            self.push_split(shapes.moves[path.index], shapes.cells[path.index], 1, landing);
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
        let risk_on =
            |cell: Cell, destroys: bool| self.risk(cell, part + if destroys { 0 } else { self.mass(cell) }, gone);
        let contested = self.pressure.of(!self.position.side_to_move()).once;
        let elsewhere = (cells & !victims & contested).into_iter().map(|cell| risk_on(cell, false)).max().unwrap_or(0);
        let forced = victims & !landing.joins;
        let (mut merging, mut careful, mut doomed) = (elsewhere, elsewhere, forced);
        for cell in victims & contested {
            let risk = risk_on(cell, forced.has(cell));
            merging = merging.max(risk);
            if risk > 0 && landing.choices().has(cell) {
                doomed = doomed.with(cell);
                careful = careful.max(risk_on(cell, true));
            } else {
                careful = careful.max(risk);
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

/// The best path so far that covers a set of victims.
#[derive(Clone, Copy)]
struct Path {
    victims: Bitboard,
    exposure: u32,
    index: usize,
}
