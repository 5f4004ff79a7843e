//! Reviews as one page that needs no other file and no script.
//!
//! Each move is a radio button followed by its panel, which the style sheet shows while the button
//! is checked. So the browser itself steps through a game with the arrow keys.

mod card;
mod graph;

use std::fmt::{self, Display, Formatter};

use dualchess_core::explain::{Picture, counted};
use dualchess_core::record::pgn::Record;
use dualchess_core::rules::Spelling::Marked;
use dualchess_core::rules::{Side, Variant};

use self::card::Card;
use self::graph::Graph;
use super::{Judgement, Review};

/// How many of a game's worst moves are also shown below it.
const TURNING_POINTS: usize = 4;

/// What ends the page, after the last [`Section`].
pub(crate) const CLOSING: &str = "<footer>Chances are the expected result, with a draw as half a win. An inaccuracy loses \
    5 points of them, a mistake 10 and a blunder 20.</footer>\n</body>\n</html>\n";

/// What begins the page.
pub(crate) fn opening(source: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Review of {source}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <h1>dualchess <span>review of {source}</span></h1>\n",
        include_str!("report.css"),
        source = escaped(source),
    )
}

/// One game of the page.
pub(crate) struct Section<'a> {
    /// Its place in the file, from 1.
    pub number: u64,
    pub record: &'a Record,
    pub review: &'a Review,
}

impl Display for Section<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut errors: Vec<&Judgement> = self.review.moves.iter().filter(|judged| judged.verdict.is_error()).collect();
        errors.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        errors.truncate(TURNING_POINTS);
        writeln!(f, r#"<section id="game-{}">"#, self.number)?;
        self.heading(f)?;
        writeln!(f, "<div class=\"stage\">\n{}", Graph { game: self.number, moves: &self.review.moves })?;
        self.moves(f, errors.first().map(|worst| worst.ply))?;
        writeln!(f, "</div>")?;
        if !errors.is_empty() {
            writeln!(f, "<h3>Turning points</h3>\n<div class=\"turns\">")?;
            errors.sort_by_key(|judged| judged.ply);
            errors.iter().try_for_each(|judged| writeln!(f, "<article>{}</article>", Card(judged)))?;
            writeln!(f, "</div>")?;
        }
        writeln!(f, "</section>")
    }
}

impl Section<'_> {
    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Record { tags, start, result, .. } = self.record;
        let variant = Some(start.variant()).filter(|&variant| *variant != Variant::default());
        let facts = [
            Some(format!("Game {}", self.number)),
            tags.get("Event").map(str::to_owned),
            tags.get("Round").map(|round| format!("round {round}")),
            tags.get("Date").map(str::to_owned),
            variant.map(Variant::to_string),
        ];
        writeln!(
            f,
            r#"<p class="facts">{}</p>"#,
            escaped(&facts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
        )?;
        writeln!(f, "<header>")?;
        self.player(f, Side::White)?;
        writeln!(
            f,
            r#"<p class="result">{}</p>"#,
            result.map_or("*".into(), |result| result.to_string().replace("1/2", "½"))
        )?;
        self.player(f, Side::Black)?;
        writeln!(f, "</header>")
    }

    fn player(&self, f: &mut Formatter<'_>, side: Side) -> fmt::Result {
        let (summary, colour) = (self.review.summary(side), side.to_string());
        let name = escaped(self.record.tags.get(&colour).unwrap_or(&colour));
        let accuracy = summary.accuracy.map_or("–".into(), |accuracy| format!("{accuracy:.0}%"));
        let inaccuracies = format!(
            "{} {}",
            summary.inaccuracies,
            if summary.inaccuracies == 1 { "inaccuracy" } else { "inaccuracies" }
        );
        let (mistakes, blunders) =
            (counted(summary.mistakes as u64, "mistake"), counted(summary.blunders as u64, "blunder"));
        writeln!(f, r#"<div class="player {colour}"><h2>{name}</h2><p><strong>{accuracy}</strong> accuracy</p>"#)?;
        writeln!(
            f,
            r#"<ul><li class="Inaccuracy">{inaccuracies}</li><li class="Mistake">{mistakes}</li><li class="Blunder">{blunders}</li></ul></div>"#
        )
    }

    /// With no `chosen` ply the page opens on the final position.
    fn moves(&self, f: &mut Formatter<'_>, chosen: Option<usize>) -> fmt::Result {
        let (game, plies) = (self.number, self.review.moves.len());
        let button = |ply: usize| {
            let checked = if chosen.unwrap_or(plies + 1) == ply { " checked" } else { "" };
            format!(r#"<input type="radio" name="g{game}" id="g{game}-{ply}"{checked}><label for="g{game}-{ply}""#)
        };
        writeln!(
            f,
            r#"<div class="moves"><p class="hint">Choose a move here or on the graph, then use the arrow keys.</p>"#
        )?;
        for judged in &self.review.moves {
            let Judgement { ply, position, verdict, .. } = *judged;
            let (side, text) = (judged.side, position.spell(judged.played.mv(), Marked));
            if side == Side::White || ply == 1 {
                write!(f, r#"<span class="number">{}</span>"#, position.move_number())?;
            }
            let (class, mark) = (verdict.name(), verdict.mark());
            write!(f, r#"<div class="ply {side}">{} class="{class}">{text}{mark}</label>"#, button(ply))?;
            let cursor = graph::offset(ply, plies);
            writeln!(
                f,
                r#"<i class="cursor" style="left:{cursor:.2}%"></i><div class="panel">{}</div></div>"#,
                Card(judged)
            )?;
        }
        let end = self.record.game();
        let picture = Picture { position: end.position(), field: None, arrows: Vec::new(), caption: String::new() };
        let standing = end.outcome().map_or("The record ends here".into(), |outcome| outcome.to_string());
        write!(f, r#"<div class="ply end">{}>Final position</label>"#, button(plies + 1))?;
        writeln!(f, "<div class=\"panel\">{picture}<div class=\"words\"><h4>{standing}</h4></div></div></div>\n</div>")
    }
}

/// Users' text, safe between tags.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
