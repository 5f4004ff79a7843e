//! The learner of any coefficients, the search's margins among them. It moves them all at random, has the engine so
//! changed play its opposite, and moves the values towards the winner.
//!
//! The journal holds only each step's result. The values are worked out from it again on resuming.

mod optimiser;

use std::time::{Duration, Instant};

use anyhow::Result;
use dualchess_core::coefficients::Id;
use dualchess_core::engine::Profile;
use optimiser::Optimiser;
pub(crate) use optimiser::Schedule;

use super::Selection;
use super::generations::{Candidate, Loop};
use super::publish::PLOT;
use crate::data::{Player, Task};
use crate::storage::atomic;

/// Those that change which nodes are searched, but not what a node costs, so that a limit of nodes judges them fairly.
const MARGINS: &str = "razor_margin reverse_futility_margin futility_base futility_margin lmp_base lmp_growth \
                       see_margin reduction_base reduction_growth policy_prune_base policy_prune_margin \
                       quiescence_margin aspiration_window";
/// Margins matter only in searches of some depth, so their games have this many times the run's limit.
pub(super) const MARGINS_STRENGTH: u32 = 2;
const MARGINS_PAIRS: u32 = 2;

const PLOT_INTERVAL: Duration = Duration::from_secs(5);

/// Whether games without a clock can tell anything of a coefficient.
pub(crate) fn can_tune(id: Id) -> bool {
    !id.declaration().name.starts_with("time_")
}

/// Takes every step of the schedule with the coefficients that the user chose, and plots them as it goes.
pub(super) fn tune_chosen(run: &mut Loop<'_>, best: &Profile, schedule: Schedule, pairs: u32) -> Result<Candidate> {
    let tuned = run.run.start().into_iter().flat_map(|start| start.tuned()).map(|id| id.filter(|&id| can_tune(id)));
    let mut optimiser = Optimiser::new(schedule, best.coefficients.clone(), tuned);
    let (player, mut plotted) = (run.player(&run.best_place()), Instant::now());
    loop {
        let is_over = optimiser.batch().is_empty();
        if is_over || plotted.elapsed() > PLOT_INTERVAL {
            atomic::write(&run.run.file(PLOT), optimiser.plot().to_svg()?)?;
            plotted = Instant::now();
        }
        if is_over {
            return Ok(candidate(&optimiser, best, pairs));
        }
        run.working(format!("step {} of {}", optimiser.batch().start, schedule.steps))?;
        take_batch(run, &mut optimiser, &player, pairs)?;
    }
}

/// Tunes the search's margins until a time.
pub(super) fn tune_margins(run: &mut Loop<'_>, best: &Profile, until: f64) -> Result<Candidate> {
    // The gains are those of a long run, which time may cut short.
    let schedule = Schedule { steps: 1000, batch: 16, probe: 0.06, rate: 0.01, seed: run.seed() };
    let free = Selection::new(&[MARGINS.into()], &[])?;
    let mut optimiser = Optimiser::new(schedule, best.coefficients.clone(), free.ids().iter().copied().map(Some));
    let (generation, player) = (run.done() + 1, run.player(&run.best_place()).stronger(MARGINS_STRENGTH));
    loop {
        let (batch, so_far) = (optimiser.batch(), candidate(&optimiser, best, MARGINS_PAIRS));
        let seconds = run.working(format!("generation {generation}: tuning margins, {} games", so_far.games))?;
        let has_enough = so_far.games > 0 && (seconds >= until || so_far.games >= run.tuner.method.games(generation));
        if batch.is_empty() || (has_enough && run.progress.leads().len() as u32 == batch.start) {
            return Ok(so_far);
        }
        take_batch(run, &mut optimiser, &player, MARGINS_PAIRS)?;
    }
}

fn candidate(optimiser: &Optimiser, best: &Profile, pairs: u32) -> Candidate {
    let games = 2 * u64::from(pairs) * u64::from(optimiser.batch().start);
    Candidate { profile: Profile { coefficients: optimiser.coefficients(), ..best.clone() }, games }
}

/// Plays the steps of the next batch that the journal lacks, and moves the values.
fn take_batch(run: &mut Loop<'_>, optimiser: &mut Optimiser, player: &Player, pairs: u32) -> Result<()> {
    let missing = run.progress.leads().len() as u32..optimiser.batch().end;
    if !missing.is_empty() {
        let task = |step: u32| {
            let players = optimiser.probes(step).map(|probe| player.clone().with_values(&probe, optimiser.free()));
            let first = u64::from(step) * u64::from(pairs);
            (players.to_vec(), Task::Pairs(first..first + u64::from(pairs)))
        };
        run.play(optimiser.seed(), missing.map(task), |run, played| {
            let lead = played.half_points.iter().map(|&half_points| half_points as i32 - 2).sum();
            run.progress.add_lead(lead).map(|()| true)
        })?;
    }
    optimiser.advance(|step| run.progress.leads()[step as usize]);
    Ok(())
}
