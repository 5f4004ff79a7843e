//! Line charts as SVG.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

const WIDTH: u32 = 860;
const HEIGHT: u32 = 500;
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const UNNAMED: RGBColor = RGBColor(200, 200, 200);

/// A chart of some lines over common axes.
pub(crate) struct Chart {
    title: String,
    x_label: String,
    y_label: String,
    lines: Vec<Line>,
}

struct Line {
    name: String,
    points: Vec<(f64, f64)>,
}

impl Chart {
    pub fn new(title: &str, x_label: &str, y_label: &str) -> Chart {
        Chart { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), lines: Vec::new() }
    }

    /// Adds a line through those of the points that are finite. One with an empty name is drawn in
    /// grey and left out of the legend.
    pub fn line(mut self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Chart {
        let points = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        self.lines.push(Line { name: name.into(), points });
        self
    }

    pub fn to_svg(&self) -> Result<String> {
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT)).into_drawing_area())?;
        Ok(svg)
    }

    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, plotters::coord::Shift>) -> Result<()> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        area.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(area)
            .caption(&self.title, (FONT, 22))
            .margin(16)
            .x_label_area_size(46)
            .y_label_area_size(76)
            .build_cartesian_2d(span(points().map(|point| point.0), 0.0), span(points().map(|point| point.1), 0.06))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .x_label_formatter(&tick)
            .y_label_formatter(&tick)
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;
        for line in self.lines.iter().filter(|line| line.name.is_empty()) {
            chart.draw_series(LineSeries::new(line.points.iter().copied(), UNNAMED))?;
        }
        for (line, colour) in self.lines.iter().filter(|line| !line.name.is_empty()).zip(COLOURS.iter().cycle()) {
            let style = colour.stroke_width(2);
            chart
                .draw_series(LineSeries::new(line.points.iter().copied(), style))?
                .label(&line.name)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        // The legend goes where the lines are not: lines that end high begin low, which leaves the upper left free.
        let rise = |line: &Line| Some(line.points.last()?.1 - line.points.first()?.1);
        let falls = self.lines.iter().filter_map(rise).all(|rise| rise < 0.0);
        chart
            .configure_series_labels()
            .position(if falls { SeriesLabelPosition::UpperRight } else { SeriesLabelPosition::UpperLeft })
            .label_font((FONT, 15))
            .background_style(WHITE.mix(0.85))
            .draw()?;
        Ok(area.present()?)
    }
}

/// A range that holds the values with a share of it to spare, and is never empty.
fn span(values: impl Iterator<Item = f64>, spare: f64) -> Range<f64> {
    let (low, high) =
        values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let margin = if high - low > 1e-9 { (high - low) * spare } else { 1.0 };
    low - margin..high + margin
}

fn tick(value: &f64) -> String {
    format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_odd_lines_still_draw() {
        let plot = Chart::new("a < b", "x", "y").line("<flat>", [(1.0, 2.0)]).line("lost", [(0.0, f64::NAN)]);
        let svg = plot.to_svg().unwrap();
        assert!(svg.starts_with("<svg") && svg.contains("&lt;flat&gt;") && !svg.contains("NaN"));
        assert!(Chart::new("nothing", "x", "y").to_svg().unwrap().contains("nothing"));
    }
}
