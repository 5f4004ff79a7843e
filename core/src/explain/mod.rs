//! Scores and moves as people understand them: winning chances, reasons in words, and diagrams.

mod chances;
mod danger;
mod explanation;
mod plan;
mod reasons;
mod svg;
mod words;

pub use chances::{Chances, Model, score_text};
pub use danger::Danger;
pub use explanation::{Comparison, Explanation, MoveReason, SearchedMove};
pub use plan::{Local, LocalKind, Plan};
pub use reasons::{Kind as ReasonKind, Reason, judged_reasons, reasons};
pub use svg::{Mark, Picture};
pub use words::{a_tower, by_mass, capitalised, counted, listed, numbered, shown};
