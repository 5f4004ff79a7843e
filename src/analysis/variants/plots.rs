//! Reports as charts.

use super::game_stats::GameStats;
use super::report::{OPERATIONS, Report};
use crate::chart::Chart;

/// A curve over the game ends where fewer than this share of the games are left.
const FEWEST_LEFT: f64 = 0.1;
/// The most points on such a curve. Plies are pooled to keep to it.
const MOST_POINTS: usize = 40;

/// Each chart with the name of its file.
pub(crate) fn plots(reports: &[Report]) -> Vec<(String, Chart)> {
    let compare = |title, x_label, y_label, curve: &dyn Fn(&Report) -> Vec<(f64, f64)>| {
        let add = |plot: Chart, report: &Report| plot.line(&report.variant.to_string(), curve(report));
        reports.iter().fold(Chart::new(title, x_label, y_label), add)
    };
    let going_on = |report: &Report| games_by_ply(report, |game, ply| game.plies() > ply);
    let centres =
        |report: &Report| games_by_ply(report, |game, ply| game.first_centre.is_some_and(|first| first <= ply));
    let choices = |report: &Report| mean_by_ply(report, |game, ply| game.choices.get(ply).copied());
    let shared = [
        compare("How long games last", "ply", "games still going, %", &going_on),
        compare("The number of legal moves", "ply", "mean legal moves", &choices),
        compare("When the first centre is built", "ply", "games that have had one, %", &centres),
        tower_values(reports),
    ];
    plot_names(reports.len()).zip(shared.into_iter().chain(reports.iter().map(operations))).collect()
}

/// The names of the charts' files, for this many reports.
pub(crate) fn plot_names(reports: usize) -> impl Iterator<Item = String> {
    let shared = ["length", "moves", "centres", "towers"].map(|name| format!("{name}.svg"));
    shared.into_iter().chain((1..=reports).map(|number| format!("operations-{number}.svg")))
}

fn tower_values(reports: &[Report]) -> Chart {
    let mut plot = Chart::new("What a tower is worth, with 95% margins", "mass", "worth, in mass");
    for (place, report) in reports.iter().enumerate() {
        // Side by side, so that one variant's margins do not hide another's.
        let at = |mass: u8| f64::from(mass) + 0.08 * (place as f64 - (reports.len() - 1) as f64 / 2.0);
        for &(mass, worth) in &report.tower_values {
            plot = plot.line("", [(at(mass), worth.value - worth.error), (at(mass), worth.value + worth.error)]);
        }
        let values = report.tower_values.iter().map(|&(mass, worth)| (at(mass), worth.value));
        plot = plot.line(&report.variant.to_string(), values);
    }
    plot
}

fn operations(report: &Report) -> Chart {
    let plot = Chart::new(&format!("The operations of {}", report.variant), "ply", "moves, %");
    OPERATIONS.into_iter().fold(plot, |plot, (operation, _, label)| {
        let is_played =
            |game: &GameStats, ply: usize| Some(100.0 * f64::from((*game.operations.get(ply)?)? == operation));
        plot.line(label, mean_by_ply(report, is_played))
    })
}

/// The percentage of all games of which something holds, at each ply.
fn games_by_ply(report: &Report, holds: impl Fn(&GameStats, usize) -> bool) -> Vec<(f64, f64)> {
    mean_by_ply(report, |game, ply| Some(100.0 * f64::from(holds(game, ply))))
}

fn mean_by_ply(report: &Report, value: impl Fn(&GameStats, usize) -> Option<f64>) -> Vec<(f64, f64)> {
    let games = &report.games;
    let are_left =
        |ply| games.iter().filter(|game| game.plies() > ply).count() as f64 >= FEWEST_LEFT * games.len() as f64;
    let plies: Vec<usize> = (0..).take_while(|&ply| are_left(ply)).collect();
    let point = |pool: &[usize]| {
        let values: Vec<f64> = games.iter().flat_map(|game| pool.iter().filter_map(|&ply| value(game, ply))).collect();
        ((pool[0] + pool[pool.len() - 1]) as f64 / 2.0 + 1.0, values.iter().sum::<f64>() / values.len() as f64)
    };
    plies.chunks(plies.len() / MOST_POINTS + 1).map(point).collect()
}
