//! Reviews as one page that needs no other file and no script.
//!
//! Each move is a radio button followed by its panel, which the style sheet shows while the button
//! is checked. So the browser itself steps through a game with the arrow keys.

mod card;
mod graph;

use dualchess_core::explain::{Picture, counted};
use dualchess_core::record::pgn::Record;
use dualchess_core::rules::Spelling::Marked;
use dualchess_core::rules::{Side, Variant};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::card::card;
use super::{Judgement, Review};

/// What ends the page, after the last [`section`].
pub(crate) const CLOSING: &str = "<footer>Chances are the expected result, with a draw as half a win. An inaccuracy loses \
    5 points of them, a mistake 10 or a tower, and a blunder 20.</footer>\n</body>\n</html>\n";

/// What begins the page. The games follow one by one, so its body is left open.
pub(crate) fn opening(source: &str) -> String {
    let page = html! {
        (DOCTYPE) (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            title { "Review of " (source) }
            style { (PreEscaped(include_str!("report.css"))) }
        }
        (PreEscaped("<body>")) h1 { "dualchess " span { "review of " (source) } }
    };
    page.into_string()
}

/// One game of the page; `number` is its place in the file, from 1.
pub(crate) fn section(number: u64, record: &Record, review: &Review) -> String {
    let first = review.moments().next().map(|moment| moment.ply);
    let section = html! {
        section id={ "game-" (number) } {
            p.facts { (facts(number, record)) " · judged at level " (review.level) }
            header {
                (player(record, review, Side::White))
                p.result { (record.result.map_or("*".into(), |result| result.to_string().replace("1/2", "½"))) }
                (player(record, review, Side::Black))
            }
            @if first.is_some() {
                h3 { "What decided the game" }
                .turns { @for judged in review.moments() { article { (card(judged)) } } }
            }
            .stage { (graph::graph(number, &review.moves)) (moves(number, record, review, first)) }
        }
    };
    section.into_string() + "\n"
}

fn facts(number: u64, Record { tags, start, .. }: &Record) -> String {
    let facts = [
        Some(format!("Game {number}")),
        tags.get("Event").map(str::to_owned),
        tags.get("Round").map(|round| format!("round {round}")),
        tags.get("Date").map(str::to_owned),
        Some(start.variant()).filter(|&variant| *variant != Variant::default()).map(Variant::to_string),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn player(record: &Record, review: &Review, side: Side) -> Markup {
    let (summary, colour) = (review.summary(side), side.to_string());
    html! {
        .player.(colour) {
            h2 { (record.tags.get(&colour).unwrap_or(&colour)) }
            p { strong { (summary.accuracy.map_or("–".into(), |accuracy| format!("{accuracy:.0}%"))) } " accuracy" }
            ul {
                li.Inaccuracy { (summary.inaccuracies) @if summary.inaccuracies == 1 { " inaccuracy" } @else { " inaccuracies" } }
                li.Mistake { (counted(summary.mistakes as u64, "mistake")) }
                li.Blunder { (counted(summary.blunders as u64, "blunder")) }
            }
        }
    }
}

/// With no `chosen` ply the page opens on the final position.
fn moves(game: u64, record: &Record, review: &Review, chosen: Option<usize>) -> Markup {
    let (plies, end) = (review.moves.len(), record.game());
    let button = |ply: usize, class: Option<&str>, label: &str| {
        html! {
            input type="radio" name={ "g" (game) } id={ "g" (game) "-" (ply) } checked[chosen.unwrap_or(plies + 1) == ply];
            label for={ "g" (game) "-" (ply) } class=[class] { (label) }
        }
    };
    let picture = Picture { position: end.position(), worth: None, arrows: Vec::new(), caption: String::new() };
    html! {
        .moves {
            p.hint { "Choose a move here or on the graph, then use the arrow keys." }
            @for judged @ Judgement { ply, position, verdict, side, played, .. } in &review.moves {
                @if *side == Side::White || *ply == 1 { span.number { (position.move_number()) } }
                .ply.(side) {
                    (button(*ply, Some(verdict.name()), &(position.spell(played.mv(), Marked) + verdict.mark())))
                    i.cursor style=(format!("left:{:.2}%", graph::offset(*ply, plies))) {}
                    .panel { (card(judged)) }
                }
            }
            .ply.end {
                (button(plies + 1, None, "Final position"))
                .panel {
                    (PreEscaped(picture.to_string()))
                    .words { h4 { (end.outcome().map_or("The record ends here".into(), |outcome| outcome.to_string())) } }
                }
            }
        }
    }
}
