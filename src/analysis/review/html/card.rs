//! One move with its picture and its reasons.

use dualchess_core::explain::{Mark, Picture, numbered, shown};
use dualchess_core::rules::Spelling::Marked;
use maud::{Markup, PreEscaped, html};

use crate::analysis::review::{Choice, Judgement, Verdict};

pub(super) fn card(judged: &Judgement) -> Markup {
    let Judgement { position, played, best, verdict, side, .. } = judged;
    let arrows = match verdict {
        Verdict::Best => vec![(played.mv(), Mark::Best)],
        Verdict::Good => vec![(played.mv(), Mark::Other)],
        _ => vec![(best.mv(), Mark::Best), (played.mv(), Mark::Bad)],
    };
    let outlook = |choice: &Choice| format!("{}% for {side}", choice.chances.percent());
    let lead = if verdict.is_error() { "Better is " } else { "The engine prefers " };
    let replies = numbered(&position.after(played.mv()), &judged.refutation);
    // The line wraps between moves, and not at the hyphens inside them.
    let line = numbered(position, shown(&best.line.pv)).replace(". ", ".\u{a0}");
    html! {
        (PreEscaped(Picture { position, worth: None, arrows, caption: String::new() }.to_string()))
        .words {
            h4 { (numbered(position, &[played.mv()])) (verdict.mark()) " " span.(verdict.name()) { (verdict.name()) } }
            p { (judged.headline().unwrap_or_default()) " " small { (outlook(played)) } }
            @if !replies.is_empty() { p { small { "It is refuted by " (replies) "." } } }
            @if *verdict != Verdict::Best {
                p.better {
                    b { (lead) (position.spell(best.mv(), Marked)) "." } " " (judged.why_best()) " "
                    small { (outlook(best)) }
                    small { @for word in line.split(' ') { span { (word) } " " } }
                }
            }
        }
    }
}
