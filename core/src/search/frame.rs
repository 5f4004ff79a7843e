//! One ply of the line being searched, and its static score.
//!
//! Most positions end their line on the static score alone, and most of those scores are in the
//! table. So a frame's pressure and its accumulator are worked out only when they are needed.

use arrayvec::ArrayVec;

use super::Settings;
use super::candidates::OrderingContext;
use super::history::{History, HistoryContext, Landed};
use super::value::MAX_PLY;
use super::worker::Worker;
use crate::coefficients::Coefficients;
use crate::eval::network::Policy;
use crate::eval::{Accumulator, Evaluator};
use crate::field::Pressure;
use crate::rules::{Move, Position, Variant};

pub(super) struct Frame {
    pub position: Position,
    /// The move that led here; `None` at the root and after a null move.
    pub arrival: Option<Move>,
    /// Of that move, and of the one before.
    landed: [Landed; 2],
    known: Known,
    /// Valid after [`Worker::evaluate`].
    pub static_score: i32,
    /// The static score, or a stored value that corrects it.
    pub estimate: i32,
    /// Valid after [`Frame::measure_pressure`].
    pub pressure: Pressure,
    accumulator: Accumulator,
    pub killers: [Option<Move>; 2],
    pub pv: ArrayVec<Move, MAX_PLY>,
}

/// Which fields of a frame are those of its position.
#[derive(Clone, Copy, Default)]
struct Known {
    static_score: bool,
    pressure: bool,
    accumulator: bool,
}

impl Frame {
    pub fn new() -> Frame {
        Frame {
            position: Position::start(Variant::default()),
            arrival: None,
            landed: Default::default(),
            known: Known::default(),
            static_score: 0,
            estimate: 0,
            pressure: Pressure::NONE,
            accumulator: Accumulator::EMPTY,
            killers: [None; 2],
            pv: ArrayVec::new(),
        }
    }

    /// Becomes the root, of which everything is known.
    pub fn begin(&mut self, root: &Position, settings: &Settings) {
        self.position = *root;
        let score = self.score_after(&Accumulator::EMPTY, &settings.evaluator);
        self.set_static_score(settings.style.bias.as_ref().map_or(score, |bias| bias.of_position(root, score)));
    }

    /// Becomes the position after a move of its parent's, or after a null move.
    #[inline(always)]
    pub fn follow(&mut self, parent: &Frame, mv: Option<Move>) {
        self.position.copy_from(&parent.position);
        match mv {
            Some(mv) => self.position.apply(mv),
            None => self.position.pass(),
        }
        (self.arrival, self.known) = (mv, Known::default());
        self.landed = [mv.map_or(Landed::default(), |mv| Landed::by(&parent.position, mv)), parent.landed[0]];
        self.pv.clear();
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn measure_pressure(&mut self) {
        if !std::mem::replace(&mut self.known.pressure, true) {
            self.pressure.measure(&self.position);
        }
    }

    #[inline(always)]
    pub fn context(&self) -> HistoryContext<'_> {
        HistoryContext { position: &self.position, pressure: &self.pressure, landed: self.landed }
    }

    #[inline(always)]
    pub fn ordering<'a>(&'a self, history: &'a History, coefficients: &'a Coefficients) -> OrderingContext<'a> {
        OrderingContext {
            position: &self.position,
            pressure: &self.pressure,
            landed: self.landed,
            history,
            coefficients,
        }
    }

    /// Valid after [`Frame::measure_pressure`] and [`Worker::update_accumulator`].
    pub fn policy<'a>(&'a self, evaluator: &'a Evaluator) -> Option<Policy<'a>> {
        evaluator.policy(&self.position, &self.pressure, &self.accumulator)
    }

    #[inline(always)]
    fn score_after(&mut self, earlier: &Accumulator, evaluator: &Evaluator) -> i32 {
        (self.known.pressure, self.known.accumulator) = (true, true);
        evaluator.score_after(&self.position, earlier, &mut self.accumulator, &mut self.pressure)
    }

    /// The score fades as the quiet limit nears, which makes the side ahead press on.
    #[inline(always)]
    fn set_static_score(&mut self, score: i32) {
        let span = 2 * u32::from(self.position.variant().quiet_limit);
        self.static_score = score * (span - self.position.quiet_plies().min(span / 2)) as i32 / span as i32;
        (self.estimate, self.known.static_score) = (self.static_score, true);
    }
}

impl Worker<'_> {
    /// Sets and returns the static score of a frame below the root.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn evaluate(&mut self, ply: usize) -> i32 {
        if !self.frames[ply].known.static_score {
            let hash = self.frames[ply].position.hash();
            let score = match self.table.static_score(hash) {
                Some(score) => score,
                None => self.score_afresh(ply),
            };
            let style = &self.shared.settings.style;
            let score = style.add_noise(&self.frames[ply].position, score);
            let score = style.bias.as_deref().map_or(score, |bias| self.biased(bias, ply, score));
            self.frames[ply].set_static_score(score);
        }
        self.frames[ply].static_score
    }

    #[inline(always)]
    fn score_afresh(&mut self, ply: usize) -> i32 {
        self.update_accumulator(ply - 1);
        let [parent, frame] = &mut self.frames[ply - 1..=ply] else { unreachable!() };
        let score = frame.score_after(&parent.accumulator, self.evaluator);
        self.table.keep_static_score(frame.position.hash(), score);
        score
    }

    /// Brings the accumulators of the line up to date, as far as this frame.
    #[inline(always)]
    pub fn update_accumulator(&mut self, ply: usize) {
        if !self.frames[ply].known.accumulator {
            self.replay_accumulator(ply);
        }
    }

    fn replay_accumulator(&mut self, ply: usize) {
        self.update_accumulator(ply - 1);
        let [parent, frame] = &mut self.frames[ply - 1..=ply] else { unreachable!() };
        self.evaluator.follow(&frame.position, &parent.accumulator, &mut frame.accumulator);
        frame.known.accumulator = true;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::worker::tests::with_worker;
    use super::*;
    use crate::eval::network::Network;
    use crate::rules::{Game, samples};

    #[test]
    fn scores_from_the_table_and_from_late_memories_are_the_fresh_ones() {
        let mut random = fastrand::Rng::with_seed(17);
        for (game, network) in samples::games(18, 20).zip([None, Some(Network::shipped())].into_iter().cycle()) {
            let settings = &Settings::new(Arc::new(Evaluator::default().with_network(network)));
            let mut fresh = Frame::new();
            with_worker(&Game::new(*game.start()), settings, |worker| {
                // Each pass scores half of the line, and so finds more of it in the table.
                for (ply, &mv) in (0..3).flat_map(|_| game.moves().iter().enumerate().take(MAX_PLY)) {
                    worker.play(ply, mv);
                    if random.bool() {
                        fresh.begin(&worker.frames[ply + 1].position, settings);
                        assert_eq!(worker.evaluate(ply + 1), fresh.static_score, "{:?}", fresh.position);
                        assert!(worker.table.static_score(fresh.position.hash()).is_some());
                    }
                }
            });
        }
    }
}
