//! Scores and moves as people understand them: winning chances, reasons in words, and diagrams.

mod chances;
mod explanation;
mod reasons;
mod svg;
mod words;

pub(crate) use chances::{Chances, Model, score_text};
pub(crate) use explanation::Explanation;
pub(crate) use reasons::{Reason, reasons};
pub(crate) use svg::{Mark, Picture};
pub(crate) use words::{counted, listed, numbered, shown};
