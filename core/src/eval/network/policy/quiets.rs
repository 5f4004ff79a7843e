//! Lists the quiet R, B and N with their logits, tower by tower.

use super::Reading;
use super::reader::Reader;
use crate::eval::network::events::Event;
use crate::eval::network::vector::Vector;
use crate::rules::movegen::{birth, travel};
use crate::rules::{Move, ScoredMove};

pub(super) struct Quiets<'a> {
    pub list: &'a mut Vec<ScoredMove>,
}

impl Reading for Quiets<'_> {
    #[inline(always)]
    fn read<V: Vector>(self, reader: Reader<'_, V>) {
        let (position, board, list) = (reader.position(), reader.position().board(), self.list);
        for origin in position.ours() {
            let (mass, reach) = (board.mass(origin), reader.reach(origin));
            let departure = reader.standing(Event::Moves, origin);
            for target in reach & position.empty() {
                let arrival = reader.without(reader.arrival(target, mass), origin);
                let share = departure + reader.landing(Event::Arrives, arrival);
                list.push(ScoredMove::new(Move::travel(origin, target), share.logit()));
            }
            if (reach & position.ours()).is_empty() {
                continue;
            }
            let departure = reader.standing(Event::Merges, origin);
            for target in reach & position.ours() & travel::mergeable(position, mass) {
                let arrival = reader.without(reader.arrival(target, mass + board.mass(target)), origin);
                let share = departure
                    + reader.standing(Event::IsJoined, target)
                    + reader.landing(Event::ArrivesMerged, arrival);
                list.push(ScoredMove::new(Move::merge(origin, target), share.logit()));
            }
        }
        birth::for_each(
            position,
            position.side_to_move(),
            #[inline(always)]
            |mass, cells| {
                for cell in cells {
                    let share = reader.landing(Event::IsBorn, reader.arrival(cell, mass));
                    list.push(ScoredMove::new(Move::birth(cell, mass), share.logit()));
                }
            },
        );
    }
}
