//! One move with its picture and its reasons.

use std::fmt::{self, Display, Formatter};

use dualchess_core::explain::{Mark, Picture, numbered, score_text, shown};
use dualchess_core::rules::Spelling::Marked;

use crate::analysis::review::judgement::Choice;
use crate::analysis::review::{Judgement, Verdict};

pub(super) struct Card<'a>(pub &'a Judgement);

impl Display for Card<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Judgement { position, played, best, verdict, side, .. } = self.0;
        let arrows = match verdict {
            Verdict::Best => vec![(played.mv(), Mark::Best)],
            Verdict::Good => vec![(played.mv(), Mark::Other)],
            _ => vec![(best.mv(), Mark::Best), (played.mv(), Mark::Bad)],
        };
        write!(f, r#"{}<div class="words">"#, Picture { position, field: None, arrows, caption: String::new() })?;
        let (text, name) = (numbered(position, &[played.mv()]), verdict.name());
        write!(f, r#"<h4>{text}{} <span class="{name}">{name}</span></h4>"#, verdict.mark())?;
        let standing = |choice: &Choice| {
            format!("{:.0}% for {side}, {}", 100.0 * choice.chances.expected(), score_text(choice.line.score))
        };
        write!(f, "<p>{} <small>{}</small></p>", self.0.headline().unwrap_or_default(), standing(played))?;
        if *verdict != Verdict::Best {
            let (lead, text) = (
                if verdict.is_error() { "Better is" } else { "The engine prefers" },
                position.spell(best.mv(), Marked),
            );
            write!(
                f,
                r#"<p class="better"><b>{lead} {text}.</b> {} <small>{}</small>"#,
                self.0.why_best(),
                standing(best)
            )?;
            write!(f, "<small>{}</small></p>", unbroken(&numbered(position, shown(&best.line.pv))))?;
        }
        write!(f, "</div>")
    }
}

/// A line that wraps between moves, and not at the hyphens inside them.
fn unbroken(line: &str) -> String {
    format!("<span>{}</span>", line.replace(". ", ".&nbsp;").replace(' ', "</span> <span>"))
}
