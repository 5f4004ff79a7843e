//! Ratings for several players at once: the maximum-likelihood estimate of the Bradley-Terry model.

use ndarray::Array2;

use super::{Player, Results, Z_95, expected_score};
use crate::matrix::invert;

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const TOLERANCE: f64 = 1e-6;
const MOST_STEPS: usize = 20_000;

/// Elo above the mean of the player's group, with its 95% margin, which is not finite without a game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) elo: f64,
    pub(crate) error: f64,
    /// Players are of one group if games link them, however indirectly. The first player's is 0.
    pub(crate) group: usize,
}

/// One for each player.
pub(crate) fn ratings(players: &[Player]) -> Vec<Rating> {
    let mut elos = vec![0.0; players.len()];
    for _ in 0..MOST_STEPS {
        let mut largest_step = 0.0_f64;
        for (index, player) in players.iter().enumerate().filter(|(_, player)| !player.opponents.is_empty()) {
            let (mut scored, mut expected) = (0.0, 0.0);
            for (&opponent, results) in &player.opponents {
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
    let groups = groups(players);
    let margins = margins(players, &elos, &groups);
    let rating = |index: usize| {
        let peers = || (0..elos.len()).filter(|&other| groups[other] == groups[index]);
        let mean = peers().map(|peer| elos[peer]).sum::<f64>() / peers().count() as f64;
        Rating { elo: elos[index] - mean, error: margins[index], group: groups[index] }
    };
    (0..elos.len()).map(rating).collect()
}

/// Each player's connected component.
fn groups(players: &[Player]) -> Vec<usize> {
    let mut groups = vec![None; players.len()];
    for group in 0.. {
        let Some(first) = groups.iter().position(Option::is_none) else { break };
        let mut open = vec![first];
        while let Some(index) = open.pop() {
            if groups[index].replace(group).is_none() {
                open.extend(players[index].opponents.keys());
            }
        }
    }
    groups.into_iter().flatten().collect()
}

/// A clean sweep would put its players infinitely far apart, so it counts one drawn game more.
fn points_and_games(results: &Results) -> (f64, f64) {
    let (points, games) = (results.points(), results.count() as f64);
    if points == 0.0 || points == games { (points + 0.5, games + 1.0) } else { (points, games) }
}

/// The sandwich estimate: the variance of each pairing's points, times the square of the Elo that
/// one of those points moves a player by. It holds for any schedule, such as a gauntlet or a chain.
fn margins(players: &[Player], elos: &[f64], groups: &[usize]) -> Vec<f64> {
    // The same constant throughout a group pins its mean, and makes the matrix invertible.
    let mut slopes = Array2::from_shape_fn([elos.len(); 2], |(a, b)| f64::from(groups[a] == groups[b]));
    let mut pairings = Vec::new();
    for (a, player) in players.iter().enumerate() {
        for (&b, results) in player.opponents.range(..a) {
            let (samples, games) = (results.all.samples(), results.all.count() as f64);
            let expected = expected_score(elos[a] - elos[b]);
            let binomial = games * expected * (1.0 - expected);
            for (cell, sign) in [([a, a], 1.0), ([b, b], 1.0), ([a, b], -1.0), ([b, a], -1.0)] {
                slopes[cell] += sign * binomial / ELO_PER_LOGIT;
            }
            let (mean, spread) = samples.moments().unwrap_or_default();
            let observed = (spread + (mean - expected).powi(2)) * games * games / samples.pairs() as f64;
            // Results that are all alike show no spread, which is no reason to be sure.
            pairings.push((a, b, if spread > 0.0 { observed } else { observed.max(binomial) }));
        }
    }
    let influence = invert(slopes);
    let margin = |index: usize| {
        let part = |&(a, b, variance): &(usize, usize, f64)| {
            (influence[[index, a]] - influence[[index, b]]).powi(2) * variance
        };
        if players[index].opponents.is_empty() {
            f64::NAN
        } else {
            Z_95 * pairings.iter().map(part).sum::<f64>().sqrt()
        }
    };
    (0..elos.len()).map(margin).collect()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::arena::stats::HeadToHead;

    #[test]
    fn the_margins_cover_the_true_ratings_95_times_in_100() {
        check_coverage(|_, _| true);
        check_coverage(|_, b| b == 0);
        check_coverage(|a, b| a == b + 1);
    }

    fn check_coverage(meet: fn(usize, usize) -> bool) {
        let (truth, mut rng, mut covered) = ([-120.0, -10.0, 30.0, 100.0], Rng::with_seed(1), 0);
        for _ in 0..500 {
            let player = |_| Player { name: String::new(), opponents: Default::default(), faults: Default::default() };
            let mut players = truth.map(player);
            for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| meet(a, b)) {
                let wins = (0..200).filter(|_| rng.f64() < expected_score(truth[a] - truth[b])).count() as u64;
                let results = HeadToHead {
                    all: Results { games: [200 - wins, 0, wins], ..Results::default() },
                    ..HeadToHead::default()
                };
                players[a].opponents.insert(b, results);
                players[b].opponents.insert(a, results.reversed());
            }
            covered += ratings(&players)
                .iter()
                .zip(truth)
                .filter(|(found, elo)| (found.elo - elo).abs() < found.error)
                .count();
        }
        assert!((1860..1940).contains(&covered), "{covered} of 2000");
    }
}
