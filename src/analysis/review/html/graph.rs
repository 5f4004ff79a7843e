//! The chances in the course of a game: White's from below, Black's from above, a draw between.

use dualchess_core::explain::{Chances, numbered};
use maud::{Markup, html};

use crate::analysis::review::Judgement;

pub(super) fn graph(game: u64, moves: &[Judgement]) -> Markup {
    html! {
        .graph {
            svg viewBox="0 0 100 1000" preserveAspectRatio="none" role="img" {
                title { "White's chances after each move" }
                path.draw d=[area(moves, |chances| chances.loss)] {}
                path.white d=[area(moves, |chances| chances.loss + chances.draw)] {}
                path.even d="M0 500H100" {}
            }
            @for judged in moves {
                @let (text, chances) = (numbered(&judged.position, &[judged.played.mv()]), judged.white_chances());
                label for={ "g" (game) "-" (judged.ply) }
                    title={ (text) (judged.verdict.mark()) ": White's win/draw/loss " (chances) } {
                    @if judged.verdict.is_error() {
                        i.(judged.verdict.name()) style=(format!("bottom:{:.1}%", 100.0 * chances.expected())) {}
                    }
                }
            }
        }
    }
}

/// How far along the graph a ply is, in percent: in the middle of its column.
pub(super) fn offset(ply: usize, plies: usize) -> f64 {
    100.0 * (ply as f64 - 0.5) / plies as f64
}

/// The outline of everything below a curve, whose depth from the top is in thousandths.
fn area(moves: &[Judgement], depth: fn(Chances) -> u16) -> Option<String> {
    let depth = |judged: &Judgement| depth(judged.white_chances());
    let point = |judged: &Judgement| format!("{:.2} {} ", offset(judged.ply, moves.len()), depth(judged));
    let points: String = moves.iter().map(point).collect();
    Some(format!("M0 1000V{}L{points}100 {}V1000z", depth(moves.first()?), depth(moves.last()?)))
}
