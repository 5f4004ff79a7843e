//! Reports side by side, as a table that reads well as plain text and as Markdown.

use dualchess_core::rules::Spelling;
use serde_json::{Value, json};

use super::estimate::Estimate;
use super::report::{Figure, Report};

const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The bars of the plot of game lengths.
const BINS: usize = 12;

/// One column for each report; for two, a third with the second less the first.
pub(crate) fn table(reports: &[Report]) -> String {
    let mut rows =
        vec![Vec::from_iter(std::iter::once(String::new()).chain(reports.iter().map(|r| r.variant.to_string())))];
    rows[0].extend((reports.len() == 2).then(|| "difference".into()));
    for (index, figure) in reports.iter().take(1).flat_map(|first| &first.figures).enumerate() {
        let estimates: Vec<_> = reports.iter().map(|report| report.figures[index].estimate).collect();
        if estimates.iter().any(Option::is_some) {
            let mut row = vec![figure.label.clone()];
            row.extend(estimates.iter().map(|estimate| estimate.map_or("-".into(), |found| show(figure, found))));
            if let [first, second] = estimates[..] {
                row.push(
                    second.zip(first).map_or("-".into(), |(second, first)| show_change(figure, second.minus(first))),
                );
            }
            rows.push(row);
        }
    }
    rows.push(lengths(reports));
    if let Some(offers) = reports.iter().map(|report| report.offer(Spelling::Marked)).collect::<Option<Vec<_>>>() {
        rows.insert(1, [vec!["The offer in a swap".into()], offers].concat());
    }
    let network = |report: &Report| report.network.map_or("none".into(), |variant| variant.to_string());
    rows.insert(1, std::iter::once("The network that played".into()).chain(reports.iter().map(network)).collect());
    lay_out(&rows)
}

/// Each figure of the second report less the first's.
pub(crate) fn differences(first: &Report, second: &Report) -> Value {
    let mut object = json!({"difference": [second.variant, first.variant]});
    for (before, after) in first.figures.iter().zip(&second.figures) {
        object[&before.key] = json!(after.estimate.zip(before.estimate).map(|(after, before)| after.minus(before)));
    }
    object
}

fn show(figure: &Figure, Estimate { value, error }: Estimate) -> String {
    if figure.is_share {
        format!("{:.1}% ± {:.1}", 100.0 * value, 100.0 * error)
    } else {
        format!("{value:.1} ± {error:.1}")
    }
}

fn show_change(figure: &Figure, change: Estimate) -> String {
    let (mark, sign) = (if change.is_significant() { "(!) " } else { "" }, if change.value > 0.0 { "+" } else { "" });
    format!("{mark}{sign}{}", show(figure, change))
}

/// A histogram for each report, all on one scale. The last bar holds the longest twentieth too.
fn lengths(reports: &[Report]) -> Vec<String> {
    let mut all: Vec<_> = reports.iter().flat_map(|report| &report.games).map(|game| game.plies()).collect();
    all.sort_unstable();
    let width = all.get(all.len() * 19 / 20).map_or(1, |long| long / BINS + 1);
    let histogram = |report: &Report| {
        let mut counts = [0; BINS];
        report.games.iter().for_each(|game| counts[(game.plies() / width).min(BINS - 1)] += 1);
        let most = counts.into_iter().fold(1, usize::max);
        counts.into_iter().map(|count: usize| BARS[(count * (BARS.len() - 1)).div_ceil(most)]).collect()
    };
    std::iter::once(format!("Lengths, 0 to {}+ plies", width * BINS)).chain(reports.iter().map(histogram)).collect()
}

fn lay_out(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, &width): (usize, &usize)| match row.get(column).map_or("", String::as_str) {
            label if column == 0 => format!("| {label:<width$} "),
            figure => format!("| {figure:>width$} "),
        };
        widths.iter().enumerate().map(cell).collect::<String>() + "|\n"
    };
    let rule = |(column, &width): (usize, &usize)| {
        format!("|{}{}", "-".repeat(width + 1), if column == 0 { '-' } else { ':' })
    };
    let rule = widths.iter().enumerate().map(rule).collect::<String>() + "|\n";
    line(&rows[0]) + &rule + &rows[1..].iter().map(line).collect::<String>()
}
