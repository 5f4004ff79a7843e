//! The arithmetic of SPSA: where each step probes, and how its result moves the values.

use std::ops::Range;

use dualchess_core::coefficients::{Coefficients, Id};
use serde::Serialize;

use crate::arena::openings::rng_for;
use crate::chart::Chart;

/// Spall's exponents for the probes and for the steps, and his stability constant as a share of the run.
const PROBE_DECAY: f64 = 0.101;
const STEP_DECAY: f64 = 0.602;
const STABILITY: f64 = 0.1;

const PLOTTED_POINTS: u32 = 200;
/// The plot names this many coefficients, those that moved most.
const NAMED_LINES: usize = 7;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Schedule {
    pub steps: u32,
    /// How many steps probe from the same values, and so can be played at once.
    pub batch: u32,
    /// The last probe's distance, as a share of a coefficient's range; at least 1.
    pub probe: f64,
    /// The last step's length for each game of lead, as a share of the probe's distance.
    pub rate: f64,
    pub seed: u64,
}

impl Schedule {
    /// The probe's distance and the step's length for each game of lead, at a step counted from 0.
    fn gains(&self, id: Id, step: u32) -> (f64, f64) {
        let (k, n) = (f64::from(step) + 1.0, f64::from(self.steps));
        let last_probe = (width(id) * self.probe).max(1.0);
        let probe = last_probe * (n / k).powf(PROBE_DECAY);
        let gain = self.rate * last_probe.powi(2) * ((STABILITY * n + n) / (STABILITY * n + k)).powf(STEP_DECAY);
        (probe, gain / probe)
    }
}

fn width(id: Id) -> f64 {
    let range = &id.declaration().range;
    f64::from(range.end() - range.start())
}

pub(super) struct Optimiser {
    schedule: Schedule,
    start: Coefficients,
    /// Each tuned coefficient, with a value that need not be whole. `None` holds the place of one that the run lists but
    /// does not move, so that the others keep their random numbers.
    values: Vec<Option<(Id, f64)>>,
    done: u32,
    /// The changes after some of the steps, in percent of their ranges, for the plot.
    history: Vec<(u32, Vec<f64>)>,
}

impl Optimiser {
    pub fn new(schedule: Schedule, start: Coefficients, free: impl IntoIterator<Item = Option<Id>>) -> Optimiser {
        let values = free.into_iter().map(|id| id.map(|id| (id, f64::from(start[id])))).collect();
        let mut optimiser = Optimiser { schedule, start, values, done: 0, history: Vec::new() };
        optimiser.remember();
        optimiser
    }

    pub fn seed(&self) -> u64 {
        self.schedule.seed
    }

    pub fn free(&self) -> Vec<Id> {
        self.values.iter().flatten().map(|&(id, _)| id).collect()
    }

    /// The steps of the next batch; none at the end.
    pub fn batch(&self) -> Range<u32> {
        self.done..self.schedule.steps.min(self.done.saturating_add(self.schedule.batch))
    }

    /// The two sets of coefficients that meet in a step of the next batch.
    pub fn probes(&self, step: u32) -> [Coefficients; 2] {
        [1.0, -1.0].map(|side| {
            self.with_values(self.values.iter().zip(self.perturbations(step)).filter_map(|(tuned, (sign, dither))| {
                // Rounding at random keeps the mean, so that small coefficients move smoothly too.
                tuned.map(|(id, value)| (id, (value + side * sign * self.schedule.gains(id, step).0 + dither).floor()))
            }))
        })
    }

    /// Takes the next batch's steps, given the lead of the first probe in each.
    pub fn advance(&mut self, lead: impl Fn(u32) -> i32) {
        for step in self.batch() {
            let perturbations = self.perturbations(step);
            for (tuned, (sign, _)) in self.values.iter_mut().zip(perturbations) {
                let Some((id, value)) = tuned else { continue };
                let range = &id.declaration().range;
                let moved = *value + sign * self.schedule.gains(*id, step).1 * f64::from(lead(step));
                *value = moved.clamp(f64::from(*range.start()), f64::from(*range.end()));
            }
        }
        self.done = self.batch().end;
        self.remember();
    }

    /// For each coefficient in turn, a direction and a number from 0 to 1.
    fn perturbations(&self, step: u32) -> impl Iterator<Item = (f64, f64)> + use<> {
        // Inverted, so that the perturbations are independent of the openings.
        let mut rng = rng_for(!self.schedule.seed, step.into());
        std::iter::repeat_with(move || (if rng.bool() { 1.0 } else { -1.0 }, rng.f64()))
    }

    pub fn coefficients(&self) -> Coefficients {
        self.with_values(self.values.iter().flatten().map(|&(id, value)| (id, value.round())))
    }

    fn with_values(&self, values: impl Iterator<Item = (Id, f64)>) -> Coefficients {
        let mut coefficients = self.start.clone();
        values.for_each(|(id, value)| coefficients.set(id, value as i32));
        coefficients.shape_kernels(&self.free());
        coefficients
    }

    fn remember(&mut self) {
        let spacing = self.schedule.steps.div_ceil(PLOTTED_POINTS);
        if self.history.last().is_none_or(|(step, _)| self.done >= step + spacing || self.batch().is_empty()) {
            let change = |&(id, value): &(Id, f64)| 100.0 * (value - f64::from(self.start[id])) / width(id).max(1.0);
            self.history.push((self.done, self.values.iter().flatten().map(change).collect()));
        }
    }

    pub fn plot(&self) -> Chart {
        let last_change = |index: usize| self.history.last().map_or(0.0, |(_, changes)| changes[index].abs());
        let mut lines: Vec<_> = self.free().into_iter().enumerate().collect();
        lines.sort_by(|a, b| last_change(b.0).total_cmp(&last_change(a.0)));
        let plot = Chart::new("Coefficients during SPSA", "step", "change, in percent of the range");
        lines.into_iter().enumerate().fold(plot, |plot, (rank, (index, id))| {
            let name = if rank < NAMED_LINES { id.declaration().name.as_str() } else { "" };
            plot.line(name, self.history.iter().map(|(step, changes)| (f64::from(*step), changes[index])))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dualchess_core::coefficients::evaluation::{TEMPO, UNIT_LINK};

    const SCHEDULE: Schedule = Schedule { steps: 4000, batch: 8, probe: 0.05, rate: 0.02, seed: 1 };

    #[test]
    fn the_gains_follow_the_published_schedule() {
        let last_probe = width(TEMPO) * 0.05;
        let [(first_probe, first_step), last] = [0, 3999].map(|step| SCHEDULE.gains(TEMPO, step));
        assert!((last.0 - last_probe).abs() < 1e-9 && (last.1 - 0.02 * last_probe).abs() < 1e-9);
        assert!((first_probe / last_probe - 2.3110).abs() < 1e-3 && (first_step / last.1 - 1.8301).abs() < 1e-3);
    }

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let best = [(TEMPO, 150), (UNIT_LINK, -60)];
        let mut start = Coefficients::default();
        best.iter().for_each(|&(id, _)| start.set(id, 0));
        let strength = |probed: &Coefficients| -> f64 {
            best.iter().map(|&(id, value)| -8.0 * (f64::from(probed[id] - value) / width(id)).powi(2)).sum()
        };
        let (mut optimiser, mut rng) =
            (Optimiser::new(SCHEDULE, start, [Some(TEMPO), None, Some(UNIT_LINK)]), fastrand::Rng::with_seed(2));
        while !optimiser.batch().is_empty() {
            let play = |step| {
                let [plus, minus] = optimiser.probes(step).map(|probed| strength(&probed));
                (0..4).map(|_| if rng.f64() < 0.5 + (plus - minus) / 2.0 { 1 } else { -1 }).sum()
            };
            let leads: Vec<i32> = optimiser.batch().map(play).collect();
            optimiser.advance(|step| leads[(step % SCHEDULE.batch) as usize]);
        }
        for (id, value) in best {
            assert!(f64::from(optimiser.coefficients()[id] - value).abs() < 0.05 * width(id), "{:?}", optimiser.values);
        }
    }
}
