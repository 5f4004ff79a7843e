//! The chances in the course of a game: White's from below, Black's from above, a draw between.

use std::fmt::{self, Display, Formatter};

use dualchess_core::explain::{Chances, numbered};

use crate::analysis::review::Judgement;

pub(super) struct Graph<'a> {
    pub game: u64,
    pub moves: &'a [Judgement],
}

/// How far along the graph a ply is, in percent: in the middle of its column.
pub(super) fn offset(ply: usize, plies: usize) -> f64 {
    100.0 * (ply as f64 - 0.5) / plies as f64
}

impl Display for Graph<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<div class="graph"><svg viewBox="0 0 100 1000" preserveAspectRatio="none" role="img">"#)?;
        write!(f, "<title>White's chances after each move</title>")?;
        self.area(f, "draw", |chances| chances.loss)?;
        self.area(f, "white", |chances| chances.loss + chances.draw)?;
        writeln!(f, r#"<path class="even" d="M0 500H100"/></svg>"#)?;
        for judged in self.moves {
            let (text, chances) = (numbered(&judged.position, &[judged.played.mv()]), judged.white_chances());
            let (game, ply, mark) = (self.game, judged.ply, judged.verdict.mark());
            write!(f, r#"<label for="g{game}-{ply}" title="{text}{mark}: White's win/draw/loss {chances}">"#)?;
            if judged.verdict.is_error() {
                write!(
                    f,
                    r#"<i class="{}" style="bottom:{:.1}%"></i>"#,
                    judged.verdict.name(),
                    100.0 * chances.expected()
                )?;
            }
            writeln!(f, "</label>")?;
        }
        write!(f, "</div>")
    }
}

impl Graph<'_> {
    /// Everything below a line, whose depth from the top is in thousandths.
    fn area(&self, f: &mut Formatter<'_>, class: &str, depth: fn(Chances) -> u16) -> fmt::Result {
        let depth = |judged: &Judgement| depth(judged.white_chances());
        let (Some(first), Some(last)) = (self.moves.first(), self.moves.last()) else { return Ok(()) };
        write!(f, r#"<path class="{class}" d="M0 1000V{}L"#, depth(first))?;
        for judged in self.moves {
            write!(f, "{:.2} {} ", offset(judged.ply, self.moves.len()), depth(judged))?;
        }
        write!(f, r#"100 {}V1000z"/>"#, depth(last))
    }
}
