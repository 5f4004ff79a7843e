//! The arguments of `go`.

use std::time::Duration;

use crate::engine::{Mode, PERFT_DEPTH_LIMIT};
use crate::rules::{Position, Side, excerpt};
use crate::search::{Clock, Limits};

/// A longer time is as good as none, and might overflow a clock.
const MILLISECONDS_LIMIT: u64 = 1 << 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keyword {
    Depth,
    Nodes,
    MoveTime,
    Time(Side),
    Increment(Side),
    MovesToGo,
    Mate,
    Perft,
    Infinite,
    Ponder,
    Balance,
    SearchMoves,
}

impl Keyword {
    fn named(word: &str) -> Option<Keyword> {
        Some(match word.to_ascii_lowercase().as_str() {
            "depth" => Keyword::Depth,
            "nodes" => Keyword::Nodes,
            "movetime" => Keyword::MoveTime,
            "wtime" | "p1time" => Keyword::Time(Side::White),
            "btime" | "p2time" => Keyword::Time(Side::Black),
            "winc" | "p1inc" => Keyword::Increment(Side::White),
            "binc" | "p2inc" => Keyword::Increment(Side::Black),
            "movestogo" => Keyword::MovesToGo,
            "mate" => Keyword::Mate,
            "perft" => Keyword::Perft,
            "infinite" => Keyword::Infinite,
            "ponder" => Keyword::Ponder,
            "balance" => Keyword::Balance,
            "searchmoves" => Keyword::SearchMoves,
            _ => return None,
        })
    }
}

/// As much of a `go` as could be read. Even one that is refused must be answered in its own way.
#[derive(Default)]
pub(super) struct Go {
    pub mode: Mode,
    pub perft: Option<u32>,
    /// What was wrong with it.
    pub faults: Vec<String>,
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
}

impl Go {
    pub fn parse(text: &str, position: &Position) -> Go {
        let mut go = Go::default();
        let mut words = text.split_whitespace().peekable();
        let is_value = |word: &&str| Keyword::named(word).is_none();
        while let Some(word) = words.next() {
            match Keyword::named(word) {
                Some(Keyword::Infinite) => go.mode = Mode::Infinite,
                Some(Keyword::Ponder) if go.mode == Mode::Infinite => {}
                Some(Keyword::Ponder) => go.mode = Mode::Ponder,
                Some(Keyword::Balance) => go.limits.balance = true,
                Some(Keyword::SearchMoves) => {
                    std::iter::from_fn(|| words.next_if(is_value)).for_each(|text| go.allow(text, position));
                }
                Some(keyword) => go.set(keyword, word, words.next_if(is_value)),
                None => go.faults.push(format!("go does not know '{}'", excerpt(word))),
            }
        }
        go.set_clock(position.side_to_move());
        go
    }

    /// The limits, unless a fault may have cost the only one: the search would then never answer.
    pub fn into_limits(self) -> Option<Limits> {
        (self.faults.is_empty() || self.limits.is_limited() || self.mode == Mode::Infinite).then_some(self.limits)
    }

    fn allow(&mut self, text: &str, position: &Position) {
        match position.parse_move(text) {
            Ok(mv) => self.limits.search_moves.get_or_insert_default().push(mv),
            // The null move is how clients write an empty list.
            Err(_) if text == "0000" => {}
            Err(error) => self.faults.push(format!("searchmoves: {error}")),
        }
    }

    fn set(&mut self, keyword: Keyword, word: &str, value: Option<&str>) {
        if keyword == Keyword::Perft {
            self.perft = Some(0);
        }
        let Some(number) = value.and_then(parse_number) else {
            return self.faults.push(format!("{word} needs a number, not '{}'", excerpt(value.unwrap_or_default())));
        };
        let count = u32::try_from(number).unwrap_or(u32::MAX);
        let time = Duration::from_millis(number.min(MILLISECONDS_LIMIT));
        match keyword {
            Keyword::Depth => self.limits.depth = Some(count.max(1)),
            Keyword::Nodes => self.limits.nodes = Some(number.max(1)),
            Keyword::MoveTime => self.limits.movetime = Some(time),
            Keyword::Time(side) => self.times[side.index()] = Some(time),
            Keyword::Increment(side) => self.increments[side.index()] = time,
            Keyword::MovesToGo => self.moves_to_go = Some(count).filter(|&moves| moves > 0),
            Keyword::Mate => self.limits.mate = Some(count.max(1)),
            Keyword::Perft if count <= PERFT_DEPTH_LIMIT => self.perft = Some(count),
            Keyword::Perft => self.faults.push(format!("perft goes to a depth of at most {PERFT_DEPTH_LIMIT}")),
            Keyword::Infinite | Keyword::Ponder | Keyword::Balance | Keyword::SearchMoves => {}
        }
    }

    fn set_clock(&mut self, side: Side) {
        // A client that gives only the other clock still expects a move.
        let remaining = self.times[side.index()].or(self.times[(!side).index()]);
        let (increment, moves_to_go) = (self.increments[side.index()], self.moves_to_go);
        self.limits.clock = remaining.map(|remaining| Clock { remaining, increment, moves_to_go });
    }
}

/// Clients send fractions, and clocks that have run below zero. The cast saturates.
fn parse_number(text: &str) -> Option<u64> {
    text.parse()
        .ok()
        .or_else(|| text.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number as u64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Variant};

    fn limits(text: &str) -> Option<Limits> {
        let game = Game::parse("startpos moves Ra3a4", Variant::default()).unwrap();
        Go::parse(text, game.position()).into_limits()
    }

    #[test]
    fn the_clock_is_that_of_the_side_to_move() {
        for text in ["wtime 1 btime 200 winc 3 binc 40 movestogo 5", "p2inc 40 movestogo 5 p2time 200.7 p1time -1"] {
            let clock = limits(text).unwrap().clock.unwrap();
            assert_eq!((clock.remaining.as_millis(), clock.increment.as_millis()), (200, 40));
            assert_eq!(clock.moves_to_go, Some(5));
        }
        assert_eq!(limits("btime -50").unwrap().clock.unwrap().remaining, Duration::ZERO);
    }

    #[test]
    fn searchmoves_ends_at_the_next_keyword() {
        let limits = limits("searchmoves rb6b5 Rd6-d5 depth 3").unwrap();
        assert_eq!((limits.search_moves.unwrap().len(), limits.depth), (2, Some(3)));
    }

    #[test]
    fn a_fault_never_makes_a_search_endless() {
        assert!(limits("dept 3").is_none() && limits("depth three").is_none() && limits("movetime").is_none());
        assert_eq!(limits("depth nodes 7 quickly").unwrap().nodes, Some(7));
    }
}
