//! Ratings for several players at once: the maximum-likelihood estimate of the Bradley-Terry model.

use super::{Entrant, Results, Z_95, expected_score};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const TOLERANCE: f64 = 1e-6;
const MOST_STEPS: usize = 20_000;

/// Elo above the mean of all players, with its 95% margin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    pub(crate) error: f64,
}

/// One for each entrant.
pub(crate) fn ratings(entrants: &[Entrant]) -> Vec<Rating> {
    let mut elos = vec![0.0; entrants.len()];
    for _ in 0..MOST_STEPS {
        let mut largest_step = 0.0_f64;
        for (index, entrant) in entrants.iter().enumerate().filter(|(_, entrant)| !entrant.opponents.is_empty()) {
            let (mut scored, mut expected) = (0.0, 0.0);
            for (&opponent, results) in &entrant.opponents {
                let (points, games) = points_and_games(&results.all);
                scored += points;
                expected += games * expected_score(elos[index] - elos[opponent]);
            }
            let step = ELO_PER_LOGIT * (scored / expected).ln();
            elos[index] += step;
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < TOLERANCE {
            break;
        }
    }
    let mean = elos.iter().sum::<f64>() / elos.len() as f64;
    (0..elos.len()).map(|index| Rating { elo: elos[index] - mean, error: margin(entrants, &elos, index) }).collect()
}

/// A clean sweep would put its players infinitely far apart, so it counts one drawn game more.
fn points_and_games(results: &Results) -> (f64, f64) {
    let (points, games) = (results.points(), results.count() as f64);
    if points == 0.0 || points == games { (points + 0.5, games + 1.0) } else { (points, games) }
}

/// The spread of a player's points, divided by the points that one Elo is worth to it.
fn margin(entrants: &[Entrant], elos: &[f64], index: usize) -> f64 {
    let (mut variance, mut slope) = (0.0, 0.0);
    for (&opponent, results) in &entrants[index].opponents {
        let (samples, games) = (results.all.samples(), results.all.count() as f64);
        let expected = expected_score(elos[index] - elos[opponent]);
        let (mean, spread) = samples.moments().unwrap_or_default();
        variance += (spread + (mean - expected).powi(2)) * games * games / samples.pairs() as f64;
        slope += games * expected * (1.0 - expected) / ELO_PER_LOGIT;
    }
    // The mean from which ratings are counted takes up one share of each player's error.
    Z_95 * variance.sqrt() / slope * (1.0 - 1.0 / entrants.len() as f64)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::arena::stats::HeadToHead;

    #[test]
    fn the_margins_cover_the_true_ratings_95_times_in_100() {
        let (truth, mut rng, mut covered) = ([-120.0, -10.0, 30.0, 100.0], Rng::with_seed(1), 0);
        for _ in 0..500 {
            let entrant =
                |_| Entrant { name: String::new(), opponents: Default::default(), faults: Default::default() };
            let mut entrants = truth.map(entrant);
            for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let wins = (0..200).filter(|_| rng.f64() < expected_score(truth[a] - truth[b])).count() as u64;
                let results = HeadToHead {
                    all: Results { games: [200 - wins, 0, wins], ..Results::default() },
                    ..HeadToHead::default()
                };
                entrants[a].opponents.insert(b, results);
                entrants[b].opponents.insert(a, results.reversed());
            }
            covered += ratings(&entrants)
                .iter()
                .zip(truth)
                .filter(|(found, elo)| (found.elo - elo).abs() < found.error)
                .count();
        }
        assert!((1860..1940).contains(&covered), "{covered} of 2000");
    }
}
