//! What a search reports while it runs.

use std::fmt;

use super::EngineError;
use crate::explain::Plan;
use crate::search::Report;

/// What a search in the background has to say.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The plan of the move that is played; not sent if the game is over. It comes when the search has
    /// chosen, and in a search without a limit whenever the best move or its goal changes.
    Planned(Intention),
    /// The best lines so far.
    Progress(Report),
    /// Something that the search works around, such as too little memory for `Hash`.
    Problem(EngineError),
    /// Something that may not be what was meant, such as tables for other rules.
    Warning(String),
    /// The result. Every search ends with exactly one.
    Finished(Report),
}

/// The engine's plan. It displays as one line for people.
#[derive(Clone, Debug)]
pub struct Intention(pub Box<Plan>);

impl fmt::Display for Intention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
