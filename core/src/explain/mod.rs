//! Scores and moves as people understand them: winning chances, reasons in words, and diagrams.

mod chances;
mod explanation;
mod reasons;
mod svg;
mod words;

pub use chances::{Chances, Model, score_text};
pub use explanation::Explanation;
pub use reasons::{Reason, reasons};
pub use svg::{Mark, Picture};
pub use words::{a_tower, by_mass, capitalised, counted, listed, numbered, shown};
