//! What a run shows in its own folder: the best profile so far, and a plot.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use dualchess_core::engine::Profile;

use super::generations::{FINAL, Loop};
use super::{Generation, Method};
use crate::chart::Chart;
use crate::storage::atomic;

pub(super) const PLOT: &str = "progress.svg";

impl Loop<'_> {
    /// Makes the run's folder a copy of one of its profiles. Returns the files that stay because the user has edited them.
    pub fn publish(&self, profile: &Path) -> Result<Vec<&'static str>> {
        let mut edited = Vec::new();
        for name in Profile::FILES {
            let (source, target) = (profile.join(name), self.run.file(name));
            let new = fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?;
            match target
                .exists()
                .then(|| fs::read(&target))
                .transpose()
                .map_err(|error| atomic::naming(&target, &error))?
            {
                Some(old) if old == new => {}
                Some(old) if !self.has_made(name, &old) => edited.push(name),
                _ => atomic::write(&target, new)?,
            }
        }
        // SPSA plots its values instead.
        if !matches!(self.tuner.method, Method::Spsa { .. }) {
            atomic::write(&self.run.file(PLOT), gains(self.progress.generations()).to_svg()?)?;
        }
        Ok(edited)
    }

    /// Whether any profile of the run has a file with this name and these contents.
    fn has_made(&self, name: &str, contents: &[u8]) -> bool {
        let mut places = (0..=self.done())
            .rev()
            .map(|generation| self.place(generation))
            .flat_map(|place| [place.join(FINAL), place]);
        places.any(|place| fs::read(place.join(name)).is_ok_and(|own| own == contents))
    }
}

fn gains(generations: &[Generation]) -> Chart {
    let (mut best, mut candidates, mut total) = (vec![(0.0, 0.0)], vec![(0.0, 0.0)], 0.0);
    for Generation { generation, pentanomial, kept, .. } in generations {
        let candidate = total + pentanomial.estimate().map_or(0.0, |estimate| estimate.elo);
        total = if *kept { candidate } else { total };
        candidates.push((f64::from(*generation), candidate));
        best.push((f64::from(*generation), total));
    }
    Chart::new("Gains, as the confirming matches add up", "generation", "Elo")
        .line("candidate", candidates)
        .line("kept", best)
}
