//! The order of a tournament's games. Each opening is played by every pairing of engines, with both colours.

use std::ops::Range;

/// One game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Fixture {
    /// Its place in the whole schedule.
    pub(super) id: u64,
    /// Its place among the games of its two engines, from 0.
    pub(crate) game: u64,
    /// White's and Black's engine.
    pub(super) engines: [usize; 2],
}

impl Fixture {
    pub(super) fn opening(&self) -> u64 {
        self.game / 2
    }
}

#[derive(Clone)]
pub(super) struct Schedule {
    pairings: Vec<[usize; 2]>,
    games: Range<u64>,
    ids: Range<u64>,
}

impl Schedule {
    /// `games` are those of each pairing, and begin with an even number.
    pub(super) fn new(pairings: Vec<[usize; 2]>, games: Range<u64>) -> Schedule {
        let width = pairings.len() as u64;
        Schedule { ids: games.start * width..games.end.next_multiple_of(2) * width, pairings, games }
    }

    /// `None` for a game outside the range that is being played.
    pub(super) fn fixture(&self, id: u64) -> Option<Fixture> {
        let (pair, width) = (id / 2, self.pairings.len() as u64);
        let game = pair / width * 2 + id % 2;
        let [a, b] = self.pairings[(pair % width) as usize];
        self.games.contains(&game).then_some(Fixture { id, game, engines: [[a, b], [b, a]][(id % 2) as usize] })
    }
}

impl Iterator for Schedule {
    type Item = Fixture;

    fn next(&mut self) -> Option<Fixture> {
        loop {
            let id = self.ids.next()?;
            if let Some(fixture) = self.fixture(id) {
                return Some(fixture);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_add_up_to_the_whole_and_colours_alternate() {
        let whole: Vec<_> = Schedule::new(vec![[0, 1], [0, 2], [1, 2]], 0..5).collect();
        assert_eq!(
            Schedule::new(vec![[0, 1], [0, 2], [1, 2]], 0..2)
                .chain(Schedule::new(vec![[0, 1], [0, 2], [1, 2]], 2..5))
                .collect::<Vec<_>>(),
            whole
        );
        let of_two = whole.iter().filter(|fixture| !fixture.engines.contains(&0));
        let games: Vec<_> = of_two.map(|fixture| (fixture.opening(), fixture.engines[0])).collect();
        assert_eq!((whole.len(), games), (15, vec![(0, 1), (0, 2), (1, 1), (1, 2), (2, 1)]));
    }
}
