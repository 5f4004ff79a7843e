//! Lists the likely ones among the sowings, chains and quiet bursts.
//!
//! There are hundreds, of which a few matter, and they share a few dozen events. So each event is worked out once,
//! and only a move that reaches the floor is ever spelled out.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::Reading;
use super::reader::{Arrival, Reader, Share};
use crate::eval::network::events::Event;
use crate::eval::network::vector::Vector;
use crate::rules::movegen::chains::{self, Chain};
use crate::rules::movegen::split::{self, Landing, Shapes};
use crate::rules::{Bitboard, Cell, Move, ScoredMove};

pub(super) struct Extras<'a> {
    pub floor: i32,
    pub enough: usize,
    pub list: &'a mut Vec<ScoredMove>,
}

impl Reading for Extras<'_> {
    #[inline(always)]
    fn read<V: Vector>(mut self, reader: Reader<'_, V>) {
        let (position, mut chains_left) = (reader.position(), self.enough);
        for origin in position.ours() {
            self.chains(&reader, origin, &mut chains_left);
        }
        self.sowings(&reader);
        for origin in position.ours() & position.board().heavier_than(position.variant().burst_min - 1) {
            self.bursts(&reader, origin);
        }
    }
}

impl Extras<'_> {
    #[inline(always)]
    fn offer(&mut self, share: Share, mv: impl FnOnce() -> Move) {
        if share.logit() >= self.floor {
            self.list.push(ScoredMove::new(mv(), share.logit()));
        }
    }

    #[inline(always)]
    fn chains<V: Vector>(&mut self, reader: &Reader<'_, V>, origin: Cell, left: &mut usize) {
        let (position, board) = (reader.position(), reader.position().board());
        let (mass, meals) = (board.mass(origin), reader.reach(origin) & chains::edible(position, origin));
        if meals.is_empty() || *left == 0 {
            return;
        }
        let departure = reader.standing(Event::Eats, origin);
        let removal = |cell| if position.theirs().has(cell) { Event::IsDestroyed } else { Event::IsSpent };
        let ending = |cells: Bitboard| {
            if (cells & position.theirs()).any() { Event::ArrivesTaking } else { Event::ArrivesMerged }
        };
        if mass == 1 {
            for meal in meals & position.theirs() {
                let landing = reader.landing(Event::ArrivesTaking, reader.without(reader.arrival(meal, 1), origin));
                let share = departure + reader.standing(Event::IsDestroyed, meal) + landing;
                self.offer(share, || Move::eat(origin, Bitboard::of(meal), meal));
            }
            return;
        }

        let (mut found, mut eaten, mut merges) = (SmallVec::<[Chain; 32]>::new(), Bitboard::EMPTY, Bitboard::EMPTY);
        chains::for_each(position, origin, |chain| {
            found.push(chain);
            (eaten, merges) = (eaten | chain.eaten, merges | chain.merges);
            *left = left.saturating_sub((chain.stops | chain.merges).len() as usize);
            if *left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        // Each end has its arrival with nothing eaten yet, and what its own tower adds to that.
        let mut ends = ArrayVec::<(Arrival<V>, Share), 128>::new();
        let (mut removals, mut places) = ([Share::default(); 64], [[0; 64]; 2]);
        for cell in eaten {
            removals[cell.index()] = reader.standing(removal(cell), cell);
            places[0][cell.index()] = ends.len() as u8;
            ends.push((reader.without(reader.arrival(cell, mass), origin), Share::default()));
        }
        for cell in merges {
            let joining = if position.theirs().has(cell) { Event::IsCaptured } else { Event::IsJoined };
            places[1][cell.index()] = ends.len() as u8;
            ends.push((
                reader.without(reader.arrival(cell, mass + board.mass(cell)), origin),
                reader.standing(joining, cell),
            ));
        }
        for &Chain { eaten, stops, merges } in &found {
            let meals = eaten.into_iter().fold(departure, |sum, cell| sum + removals[cell.index()]);
            for (targets, places) in [stops, merges].into_iter().zip(&places) {
                for target in targets {
                    let (mut arrival, joining) = ends[usize::from(places[target.index()])];
                    for meal in eaten.without(target) {
                        arrival = reader.without(arrival, meal);
                    }
                    let share = meals + joining + reader.landing(ending(eaten.with(target)), arrival);
                    self.offer(share, || Move::eat(origin, eaten, target));
                }
            }
        }
    }

    #[inline(always)]
    fn sowings<V: Vector>(&mut self, reader: &Reader<'_, V>) {
        let (position, board, variant) = (reader.position(), reader.position().board(), reader.position().variant());
        let sowers = position.ours() & board.heavier_than(variant.sow_min - 1);
        if sowers.is_empty() {
            return;
        }
        let landing = Landing::new(position, position.side_to_move(), 1);
        let shapes = |origin| Shapes::of(origin, variant.sown_units(board.mass(origin)));
        let span = sowers.into_iter().fold(Bitboard::EMPTY, |span, origin| span | shapes(origin).span);
        // What a unit adds on each cell if it stands or merges, if it destroys, and if it does the likelier.
        let [mut joining, mut destroying] = [[Share::default(); 64]; 2];
        for cell in span & position.empty() {
            joining[cell.index()] = reader.landing(Event::LandsAsPart, reader.arrival(cell, 1));
        }
        for cell in span & landing.joins & board.occupied() {
            joining[cell.index()] = reader.part(cell, 1, false);
        }
        let mut likelier = joining;
        for cell in span & landing.destroys {
            let share = reader.part(cell, 1, true);
            destroying[cell.index()] = share;
            likelier[cell.index()] = if landing.joins.has(cell) { share.max(joining[cell.index()]) } else { share };
        }
        let most = self.list.len() + self.enough;
        for origin in sowers {
            let departure = reader.standing(Event::Sows, origin);
            for (cells, sowing) in shapes(origin).within(landing.allowed()) {
                let best = cells.into_iter().fold(departure, |sum, cell| sum + likelier[cell.index()]);
                if best.logit() < self.floor || self.list.len() >= most {
                    continue;
                }
                for sowing in landing.decisions(sowing, cells) {
                    let part =
                        |(cell, destroys): (Cell, bool)| if destroys { &destroying } else { &joining }[cell.index()];
                    self.offer(sowing.parts().map(part).fold(departure, |sum, part| sum + part), || sowing);
                }
            }
        }
    }

    #[inline(always)]
    fn bursts<V: Vector>(&mut self, reader: &Reader<'_, V>, origin: Cell) {
        let (position, mass) = (reader.position(), reader.position().board().mass(origin));
        let (departure, mut parts) = (reader.standing(Event::Bursts, origin), [Share::default(); 64]);
        for count in split::burst_counts(position, mass) {
            let landing = Landing::new(position, position.side_to_move(), mass / count);
            let open = Bitboard::of(origin).beside() & landing.joins & !position.theirs();
            for cell in open {
                parts[cell.index()] = reader.part(cell, mass / count, false);
            }
            for cells in open.subsets().filter(|cells| cells.len() == u32::from(count)) {
                let share = cells.into_iter().fold(departure, |sum, cell| sum + parts[cell.index()]);
                self.offer(share, || Move::burst(origin, cells));
            }
        }
    }
}
