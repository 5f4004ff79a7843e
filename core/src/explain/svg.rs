//! The board as a picture, with the force field and arrows.

use std::fmt::{self, Display, Formatter};

use crate::field::Field;
use crate::rules::{Cell, Move, Operation, Position, Side};

const CELL: i32 = 36;
const MARGIN: i32 = 22;
const TOWER_RADIUS: i32 = 13;
const RING_RADIUS: i32 = 16;
const ARROW_HEAD: f64 = 10.0;

const PAPER: &str = "#faf7f0";
const INK: &str = "#26231f";
/// Light and dark cells: alone, and pale enough to show a field.
const WOOD: [&str; 2] = ["#eadfc8", "#b9a583"];
const PALE_WOOD: [&str; 2] = ["#f4eee0", "#e6dcc6"];
/// Where White's force prevails, and where Black's does.
const FORCE: [&str; 2] = ["#e8920c", "#2f6fc4"];
const STRONGEST_TINT: f64 = 0.7;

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
    pub field: Option<Field>,
    /// Moves of either side; the later lie on top.
    pub arrows: Vec<(Move, Mark)>,
    /// Plain text, shown above the board.
    pub caption: String,
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [width, height] = self.board_size().map(|side| side + 2 * MARGIN);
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
            self.caption.replace('&', "&amp;").replace('<', "&lt;")
        )?;
        self.grid(f)?;
        self.field.iter().try_for_each(|field| self.tints(f, field))?;
        self.arrows.iter().try_for_each(|&(mv, mark)| self.arrow(f, mv, mark))?;
        Side::BOTH.into_iter().try_for_each(|side| self.towers(f, side))?;
        writeln!(f, "</svg>")
    }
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
        let [light, dark] = if self.field.is_some() { PALE_WOOD } else { WOOD };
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

    /// The tints are relative to the strongest force on this board.
    fn tints(&self, f: &mut Formatter<'_>, field: &Field) -> fmt::Result {
        let cells = self.position.variant().cells;
        let strongest = cells.into_iter().map(|cell| field.at(cell).abs()).max().unwrap_or(0);
        for (cell, force) in cells.into_iter().map(|cell| (cell, field.at(cell))).filter(|&(_, force)| force != 0) {
            let opacity = STRONGEST_TINT * f64::from(force.abs()) / f64::from(strongest);
            let (square, colour) = (self.square(cell), FORCE[usize::from(force < 0)]);
            writeln!(
                f,
                r#"<path d="{square}" fill="{colour}" opacity="{opacity:.2}"><title>{cell}: {force}</title></path>"#
            )?;
        }
        Ok(())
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
