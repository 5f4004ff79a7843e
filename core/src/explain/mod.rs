//! Scores and moves as people understand them: winning chances, reasons in words, and diagrams.

mod chances;
mod danger;
mod effect;
mod explanation;
mod forecast;
mod plan;
mod reasons;
mod svg;
mod words;
mod worth;

pub use chances::{Chances, Model, score_text};
pub use danger::Danger;
pub use explanation::{Comparison, Explanation, MoveReason, SearchedMove};
pub use forecast::Theme;
pub use plan::{Local, LocalKind, Plan};
#[cfg(test)]
pub(crate) use reasons::reasons;
pub(crate) use reasons::{Findings, HOPELESS, is_clearly_worse, judged_reasons};
pub use reasons::{Kind as ReasonKind, Reason};
pub use svg::{Mark, Picture};
pub use words::{a_tower, by_mass, capitalised, counted, listed, numbered, shown};
pub use worth::share_of_side;
