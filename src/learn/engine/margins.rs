//! A generation that tunes the search's margins by SPSA.

use anyhow::Result;
use dualchess_core::engine::Profile;

use super::run::Run;
use super::unit::{Entrant, Task};
use crate::data::Contestant;
use crate::learn::Selection;
use crate::learn::spsa::{Optimiser, Schedule};

/// Those that change which nodes are searched, but not what a node costs, so that a limit of nodes judges them fairly.
const MARGINS: &str = "razor_margin static_cut_margin futility_base futility_margin late_move_base late_move_growth \
                       losing_move_margin reduction_base reduction_growth policy_prune_base policy_prune_margin \
                       quiescence_margin aspiration_window";

/// Margins matter only in searches of some depth, so these games have so many times the run's limit.
pub(super) const STRENGTH: u32 = 2;
const PAIRS: u32 = 2;

impl Run<'_> {
    /// The best profile with tuned margins, and the games that this took.
    pub(super) fn tune_margins(&mut self, generation: u32, until: f64) -> Result<(Profile, u64)> {
        let (place, best) = (self.best_place(), self.best()?);
        let seed = self.generations.seed(generation);
        // The gains are those of a long run, which time may cut short.
        let schedule = Schedule { steps: 1000, batch: 16, probe: 0.06, rate: 0.01, seed };
        let free = Selection::new(&[MARGINS.into()], &[])?;
        let mut optimiser = Optimiser::new(schedule, best.coefficients.clone(), free.ids());
        loop {
            let (batch, known) = (optimiser.batch(), self.generations.progress.leads().len() as u32);
            let games = 2 * u64::from(PAIRS) * u64::from(batch.start);
            let seconds =
                self.generations.working(format!("generation {generation}: tuning margins, {games} games"))?;
            let has_enough = games > 0 && (seconds >= until || games >= self.tuner.games);
            if batch.is_empty() || (has_enough && known == batch.start) {
                return Ok((Profile { coefficients: optimiser.coefficients(), ..best }, games));
            }
            let units = (known.max(batch.start)..batch.end).map(|step| {
                let limit = self.tuner.contestant.limit().times(STRENGTH);
                let entrant = |probe| Entrant { profile: place.clone(), set: Contestant::pairs(&probe), limit };
                let task = Task::Pairs { first: u64::from(step) * u64::from(PAIRS), count: PAIRS };
                self.tuner.unit(optimiser.probes(step).map(entrant), seed, task)
            });
            self.tuner.venue.play(units.collect::<Vec<_>>(), |played| {
                let lead = played.half_points.iter().map(|&half_points| half_points.min(4) as i32 - 2).sum();
                self.generations.progress.add_lead(lead).map(|()| true)
            })?;
            optimiser.advance(|step| self.generations.progress.leads()[step as usize]);
        }
    }
}
