//! SPSA: all chosen coefficients are perturbed at random, the engine so changed plays one with the
//! opposite perturbation, and the values move towards the winner.
//!
//! The journal holds only each step's result. The values are worked out from it again on resuming.

mod optimiser;
mod unit;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dualchess_core::coefficients::Coefficients;
use dualchess_core::rules::Variant;

pub(super) use optimiser::Optimiser;
pub(crate) use optimiser::Schedule;
pub(crate) use unit::{StepResult, Unit};

use super::Selection;
use crate::chart::Chart;
use crate::data::{Contestant, Seat};
use crate::run::folder::{RunDir, RunKind};
use crate::run::journal::Journal;
use crate::storage::Guard;
use crate::storage::atomic;
use crate::work::Workers;

const SAVE_INTERVAL: Duration = Duration::from_secs(5);
const PLOTTED_POINTS: u32 = 200;
/// The plot names this many coefficients, those that moved most.
const NAMED_LINES: usize = 7;

pub(crate) struct Spsa {
    pub contestant: Contestant,
    pub variant: Variant,
    pub selection: Selection,
    pub schedule: Schedule,
    /// The pairs of games in each step.
    pub pairs: u32,
}

pub(crate) struct Run<'a> {
    spsa: &'a Spsa,
    journal: Journal,
    folder: RunDir,
    checksum: u32,
    optimiser: Optimiser,
    /// The results of steps that the optimiser has not taken yet.
    leads: BTreeMap<u32, i32>,
    /// The values after some of the steps, for the plot.
    history: Vec<(u32, Vec<f64>)>,
}

impl<'a> Run<'a> {
    pub fn open(path: &Path, spsa: &'a Spsa, mut guard: Guard) -> Result<Run<'a>> {
        let settings = serde_json::json!({
            "schedule": spsa.schedule,
            "pairs": spsa.pairs,
            "variant": spsa.variant,
            "tuned": spsa.selection.names().join(","),
            "engine": spsa.contestant.identity(path),
        });
        let folder = RunDir::open(path, RunKind::Spsa, &settings, &mut guard)?;
        let mut leads = BTreeMap::new();
        let journal = folder.journal("steps", |record| {
            let result: StepResult = serde_json::from_slice(record)?;
            leads.insert(result.step, result.lead);
            Ok(())
        })?;
        let optimiser = Optimiser::new(spsa.schedule, spsa.contestant.coefficients().clone(), spsa.selection.ids());
        let checksum = crc32fast::hash(settings.to_string().as_bytes());
        let mut run = Run { spsa, journal, folder, checksum, optimiser, leads, history: Vec::new() };
        run.catch_up();
        Ok(run)
    }

    pub fn steps_done(&self) -> u32 {
        self.optimiser.batch().start + self.leads.len() as u32
    }

    pub fn coefficients(&self) -> Coefficients {
        self.optimiser.coefficients()
    }

    /// What remains to be played of the next batch; nothing at the end of the run.
    pub fn units(&self) -> Vec<Unit> {
        let Spsa { contestant, variant, schedule, pairs, .. } = self.spsa;
        let unit = |step| {
            let [plus, minus] = self.optimiser.probes(step).map(|probed| Contestant::pairs(&probed));
            let (seed, limit, options) = (schedule.seed, contestant.limit(), contestant.given().to_vec());
            let (version, run) = (unit::VERSION, self.checksum);
            Unit { version, run, step, seed, pairs: *pairs, variant: *variant, limit, options, plus, minus }
        };
        self.optimiser.batch().filter(|step| !self.leads.contains_key(step)).map(unit).collect()
    }

    /// Takes the result of a unit, unless it has it already.
    pub fn record(&mut self, result: StepResult) -> Result<()> {
        let (StepResult { step, lead, .. }, batch) = (result, self.optimiser.batch());
        ensure!(result.version == unit::VERSION && result.run == self.checksum, "it is the result of another run");
        ensure!(step < batch.end, "step {step} has not been handed out yet");
        ensure!(lead.unsigned_abs() <= 2 * self.spsa.pairs, "a lead of {lead} is more than the games of a step");
        if step >= batch.start && !self.leads.contains_key(&step) {
            self.journal.append(&serde_json::to_vec(&result)?)?;
            self.leads.insert(step, lead);
            self.catch_up();
        }
        Ok(())
    }

    /// Plays all remaining steps here, and reports the number done after each.
    pub fn play(&mut self, workers: Workers, mut report: impl FnMut(u32)) -> Result<()> {
        let mut saved = Instant::now();
        while !self.optimiser.batch().is_empty() {
            let play = |seats: &mut [Seat; 2], unit: Unit| unit.play(seats);
            workers.in_order(self.units(), play, |result| {
                self.record(result?)?;
                report(self.steps_done());
                anyhow::Ok(true)
            })?;
            if saved.elapsed() > SAVE_INTERVAL {
                self.save()?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    /// Writes the values so far and their plot, and returns the path of the values.
    pub fn save(&self) -> Result<PathBuf> {
        let path = self.folder.file("coefficients.toml");
        atomic::write(&path, self.coefficients().to_toml())?;
        atomic::write(&self.folder.file("progress.svg"), self.plot().to_svg()?)?;
        Ok(path)
    }

    /// Takes every batch whose results are all in.
    fn catch_up(&mut self) {
        let spacing = self.spsa.schedule.steps.div_ceil(PLOTTED_POINTS);
        loop {
            let batch = self.optimiser.batch();
            if self.history.last().is_none_or(|(step, _)| batch.start >= step + spacing) {
                self.history.push((batch.start, self.optimiser.values().iter().map(|&(_, value)| value).collect()));
            }
            if batch.is_empty() || !batch.clone().all(|step| self.leads.contains_key(&step)) {
                return;
            }
            self.optimiser.advance(|step| self.leads[&step]);
            self.leads = self.leads.split_off(&batch.end);
        }
    }

    fn plot(&self) -> Chart {
        let (start, values) = (self.spsa.contestant.coefficients(), self.optimiser.values());
        let change = |index: usize, value: f64| {
            let id = values[index].0;
            100.0 * (value - f64::from(start[id])) / optimiser::width(id).max(1.0)
        };
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| change(b, values[b].1).abs().total_cmp(&change(a, values[a].1).abs()));
        let plot = Chart::new("Coefficients during SPSA", "step", "change, in percent of the range");
        order.iter().enumerate().fold(plot, |plot, (rank, &index)| {
            let name = if rank < NAMED_LINES { values[index].0.declaration().name.as_str() } else { "" };
            plot.line(name, self.history.iter().map(|(step, then)| (f64::from(*step), change(index, then[index]))))
        })
    }
}
