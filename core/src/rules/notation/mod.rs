//! Moves as text. Text is read into a [`Draft`], which the rules then judge step by step.

mod bare;
mod choice;
mod draft;
mod judge;
mod next;
mod route;

pub use bare::Bare;
pub use choice::{Choice, Preview};
pub use draft::{Draft, Mark, Step};
pub use judge::Fault;
pub use next::Continuation;
pub use route::{Action, Waypoint};

use super::movegen::chains;
use super::{Cell, Move, MoveKind, Position, excerpt};

/// The two ways to write a move. Both are read everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// For people and PGN: `Tc3-d3xd4+e4`.
    Marked,
    /// For the protocol and JSON, in letters and digits only: `Tc3d3xd4me4`.
    Wire,
}

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("illegal move '{text}': {reason}")]
pub struct MoveError {
    text: String,
    reason: String,
}

impl MoveError {
    pub(super) fn not_legal_here(mv: Move) -> MoveError {
        MoveError { text: format!("{mv:?}"), reason: "it belongs to another position".into() }
    }

    /// The cause alone, such as "the step to c7 needs reserve 5, has 4".
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl Position {
    /// Reads a legal move in either spelling and any letter case. Its cells alone, as in `c3c4`, will do
    /// if they fit no other move.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let judged = Draft::read(text, self).and_then(|draft| draft.judge(self).map_err(Fault::into_reason));
        judged.map_err(|reason| MoveError { text: excerpt(text), reason })
    }

    /// Writes a move that is legal here, in canonical order.
    pub fn spell(&self, mv: Move, spelling: Spelling) -> String {
        self.draft(mv).spell(spelling)
    }

    /// Writes each move of a legal line.
    pub fn spell_line(&self, line: &[Move], spelling: Spelling) -> Vec<String> {
        self.along(line).map(|(position, mv)| position.spell(mv, spelling)).collect()
    }

    /// The cells that a legal move changes, in the order in which it is written: its origin first.
    pub fn move_cells(&self, mv: Move) -> Vec<Cell> {
        std::iter::once(mv.origin()).chain(self.draft(mv).steps.iter().map(|step| step.cell)).collect()
    }

    /// The cells and marks of a legal move, in canonical order.
    #[doc(hidden)]
    pub fn draft(&self, mv: Move) -> Draft {
        let mut draft = Draft::new(mv.operation(), mv.origin());
        let mut push = |mark, cell| draft.steps.push(Step { mark, cell });
        match mv.kind() {
            MoveKind::Move => push(Mark::Stand, mv.target()),
            MoveKind::Merge => push(Mark::Merge, mv.target()),
            MoveKind::EatAndStop | MoveKind::EatAndMerge => {
                for cell in chains::first_order(self, mv.origin(), mv.eaten(), mv.target()).unwrap_or_default() {
                    push(Mark::Remove, cell);
                }
                push(if mv.kind() == MoveKind::EatAndStop { Mark::Remove } else { Mark::Merge }, mv.target());
            }
            MoveKind::Sow | MoveKind::Burst => {
                for (cell, destroys) in mv.parts() {
                    let joins = if self.tower(cell).is_some() { Mark::Merge } else { Mark::Stand };
                    push(if destroys { Mark::Remove } else { joins }, cell);
                }
            }
            MoveKind::Birth => draft.child = Some(mv.child_mass()),
        }
        draft
    }
}
