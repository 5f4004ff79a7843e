//! The board as a picture, with arrows and the worth of each tower and cell.

use std::fmt::{self, Display, Formatter};

use super::share_of_side;
use crate::eval::{UNIT, Worth};
use crate::rules::{Cell, Move, Operation, Position, Side};

const CELL: i32 = 36;
const MARGIN: i32 = 22;
const TOWER_RADIUS: i32 = 13;
const RING_RADIUS: i32 = 16;
const ARROW_HEAD: f64 = 10.0;

const PAPER: &str = "#faf7f0";
const INK: &str = "#26231f";
/// Light and dark cells: alone, and pale enough to show tints.
const WOOD: [&str; 2] = ["#eadfc8", "#b9a583"];
const PALE_WOOD: [&str; 2] = ["#f4eee0", "#e6dcc6"];
/// Where a unit is worth more to White, and where to Black.
const TINTS: [&str; 2] = ["#e8920c", "#2f6fc4"];
const STRONGEST_TINT: f64 = 0.7;
/// The difference in worth that gets the strongest tint.
const FULL_TINT: i32 = 4 * UNIT;
const LEGEND_ROW: i32 = 13;

/// What an arrow says of its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Best,
    Other,
    Bad,
}

impl Mark {
    fn colour(self) -> &'static str {
        match self {
            Mark::Best => "#15803d",
            Mark::Other => "#5b5f97",
            Mark::Bad => "#c2381f",
        }
    }
}

/// It displays as an SVG element, which is also a whole file.
pub struct Picture<'a> {
    pub position: &'a Position,
    pub worth: Option<Worth>,
    /// Moves of either side; the later lie on top.
    pub arrows: Vec<(Move, Mark)>,
    /// Plain text, shown above the board.
    pub caption: String,
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [width, height] = self.board_size().map(|side| side + 2 * MARGIN);
        let height = height + if self.worth.is_some() { 3 * LEGEND_ROW + 4 } else { 0 };
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>{}</title>", self.position)?;
        writeln!(f, r#"<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>"#)?;
        // A narrow board gets smaller letters.
        let size = (width * 8 / 5 / self.caption.len().max(1) as i32).min(12);
        writeln!(
            f,
            r#"<text x="{}" y="15" font-size="{size}" fill="{INK}">{}</text>"#,
            width / 2,
            escaped(&self.caption)
        )?;
        self.grid(f)?;
        self.worth.iter().try_for_each(|worth| self.tints(f, worth))?;
        self.arrows.iter().try_for_each(|&(mv, mark)| self.arrow(f, mv, mark))?;
        Side::BOTH.into_iter().try_for_each(|side| self.towers(f, side))?;
        self.worth.iter().try_for_each(|worth| self.worth_labels(f, worth))?;
        writeln!(f, "</svg>")
    }
}

/// Text as XML holds it. Control characters and the two non-characters have no form there, not even an escaped one.
fn escaped(text: &str) -> String {
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_barred, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Picture<'_> {
    fn board_size(&self) -> [i32; 2] {
        [self.position.variant().files, self.position.variant().ranks].map(|cells| i32::from(cells) * CELL)
    }

    fn middle(&self, cell: Cell) -> (i32, i32) {
        let row = self.position.variant().ranks - 1 - cell.rank();
        (MARGIN + i32::from(cell.file()) * CELL + CELL / 2, MARGIN + i32::from(row) * CELL + CELL / 2)
    }

    fn square(&self, cell: Cell) -> String {
        let (x, y) = self.middle(cell);
        format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2, y - CELL / 2)
    }

    fn grid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cells, [width, height]) = (self.position.variant().cells.into_iter(), self.board_size());
        let [light, dark] = if self.worth.is_some() { PALE_WOOD } else { WOOD };
        writeln!(f, r#"<rect x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}" fill="{light}"/>"#)?;
        let squares: String =
            cells.filter(|cell| cell.file() % 2 == cell.rank() % 2).map(|cell| self.square(cell)).collect();
        write!(f, "<path d=\"{squares}\" fill=\"{dark}\"/>\n<g font-size=\"11\" fill=\"{INK}\">")?;
        for cell in self.position.variant().cells {
            let (x, y) = self.middle(cell);
            if cell.rank() == 0 {
                write!(f, r#"<text x="{x}" y="{}">{}</text>"#, MARGIN + height + 15, char::from(b'a' + cell.file()))?;
            }
            if cell.file() == 0 {
                write!(f, r#"<text x="{}" y="{}">{}</text>"#, MARGIN / 2, y + 4, cell.rank() + 1)?;
            }
        }
        writeln!(f, "</g>")
    }

    /// An empty cell is tinted for the side to which a unit there would be worth more.
    fn tints(&self, f: &mut Formatter<'_>, worth: &Worth) -> fmt::Result {
        let cells = self.position.variant().cells.into_iter().zip(worth.white.iter().zip(&worth.black));
        for (cell, (&white, &black)) in cells.filter(|(_, (white, black))| white != black) {
            let opacity = STRONGEST_TINT * f64::from((white - black).abs().min(FULL_TINT)) / f64::from(FULL_TINT);
            let (square, colour) = (self.square(cell), TINTS[usize::from(white < black)]);
            let title = format!("{cell}: better for a {} unit", if white > black { "white" } else { "black" });
            writeln!(f, r#"<path d="{square}" fill="{colour}" opacity="{opacity:.2}"><title>{title}</title></path>"#)?;
        }
        Ok(())
    }

    /// Each tower's worth under its mass, and the legend under the board.
    fn worth_labels(&self, f: &mut Formatter<'_>, worth: &Worth) -> fmt::Result {
        write!(f, r#"<g font-size="8" fill="{INK}">"#)?;
        for tower in &worth.towers {
            let (x, y) = self.middle(tower.cell);
            write!(f, r#"<rect x="{}" y="{}" width="22" height="9" rx="3" fill="{PAPER}"/>"#, x - 11, y + 9)?;
            write!(f, r#"<text x="{x}" y="{}">{}%</text>"#, y + 16, share_of_side(worth, tower))?;
        }
        let top = self.board_size()[1] + 2 * MARGIN;
        write!(f, r#"</g><g font-size="9" text-anchor="start" fill="{INK}">"#)?;
        let rows = [
            (PAPER, "Under a tower: its share of its side's worth"),
            (TINTS[0], "Better for a white unit"),
            (TINTS[1], "Better for a black unit"),
        ];
        for ((colour, text), y) in rows.into_iter().zip((top..).step_by(LEGEND_ROW as usize)) {
            write!(
                f,
                r#"<rect x="{MARGIN}" y="{y}" width="9" height="9" fill="{colour}" stroke="{INK}" stroke-width="0.5"/>"#
            )?;
            write!(f, r#"<text x="{}" y="{}">{text}</text>"#, MARGIN + 13, y + 8)?;
        }
        writeln!(f, "</g>")
    }

    fn towers(&self, f: &mut Formatter<'_>, side: Side) -> fmt::Result {
        let (fill, ink) = if side == Side::White { ("#fff", INK) } else { (INK, "#fff") };
        let (mut discs, mut masses) = (String::new(), String::new());
        for cell in self.position.board().side(side) {
            let ((x, y), mass) = (self.middle(cell), self.position.board().mass(cell));
            discs += &format!(r#"<circle cx="{x}" cy="{y}" r="{TOWER_RADIUS}"/>"#);
            masses += &format!(r#"<text x="{x}" y="{}">{mass}</text>"#, y + 5);
        }
        writeln!(f, r#"<g fill="{fill}" stroke="{INK}">{discs}</g><g fill="{ink}" font-size="15">{masses}</g>"#)
    }

    /// A line along the route, and a ring wherever a tower is eaten or something lands.
    fn arrow(&self, f: &mut Formatter<'_>, mv: Move, mark: Mark) -> fmt::Result {
        let owner = self.position.tower(mv.origin()).map_or(self.position.side_to_move(), |tower| tower.side());
        let (position, colour) = (self.position.with_turn(owner), mark.colour());
        let route = position.draft(mv).route(&position);
        write!(f, r#"<g fill="none" stroke="{colour}" stroke-width="3" stroke-linejoin="round">"#)?;
        let cells: Vec<Cell> = route.iter().map(|point| point.cell).collect();
        match mv.operation() {
            Operation::Birth => {
                let ((x, y), mass) = (self.middle(mv.origin()), mv.child_mass());
                write!(
                    f,
                    r#"<text x="{x}" y="{}" font-size="15" fill="{colour}" stroke="none">+{mass}</text>"#,
                    y + 5
                )?;
            }
            Operation::Burst => cells[1..].iter().try_for_each(|&cell| self.shaft(f, &[cells[0], cell], colour))?,
            _ => self.shaft(f, &cells, colour)?,
        }
        let is_ringed = |&cell: &Cell| {
            position.tower(cell).is_some() || matches!(mv.operation(), Operation::Sow | Operation::Birth)
        };
        for (x, y) in mv.touched().into_iter().filter(is_ringed).map(|cell| self.middle(cell)) {
            write!(f, r#"<circle cx="{x}" cy="{y}" r="{RING_RADIUS}"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    /// A line through two cells or more, whose head stops short of any tower on the last.
    fn shaft(&self, f: &mut Formatter<'_>, cells: &[Cell], colour: &str) -> fmt::Result {
        let [.., before, last] = *cells else { return Ok(()) };
        let [(from_x, from_y), (x, y)] =
            [before, last].map(|cell| self.middle(cell)).map(|(x, y)| (f64::from(x), f64::from(y)));
        let length = (x - from_x).hypot(y - from_y);
        let (dx, dy) = ((x - from_x) / length, (y - from_y) / length);
        let gap = if self.position.tower(last).is_some() { f64::from(TOWER_RADIUS) } else { -ARROW_HEAD / 2.0 };
        let point = |back: f64, aside: f64| {
            format!("{:.0} {:.0}", x - dx * (gap + back) - dy * aside, y - dy * (gap + back) + dx * aside)
        };
        let bends = cells[..cells.len() - 1].iter().map(|&cell| self.middle(cell));
        let bends: String = bends.map(|(x, y)| format!("{x} {y} ")).collect();
        let [left, right] = [0.7, -0.7].map(|aside| point(ARROW_HEAD, aside * ARROW_HEAD));
        write!(f, r#"<path d="M{bends}{}"/>"#, point(ARROW_HEAD - 1.0, 0.0))?;
        write!(f, r#"<path d="M{} {left} {right}z" fill="{colour}" stroke="none"/>"#, point(0.0, 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn a_caption_stays_text_that_xml_can_hold() {
        let (position, caption) = (&Position::start(Variant::default()), "a\u{1}<b>&]]>\u{ffff}".into());
        let picture = Picture { position, worth: None, arrows: Vec::new(), caption }.to_string();
        assert!(picture.contains(">a &lt;b&gt;&amp;]]&gt; </text>"), "{picture}");
    }
}
