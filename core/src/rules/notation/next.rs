//! How the beginning of a move can go on, for building moves cell by cell. No move list is made,
//! so it is as quick with a million legal moves as with ten.

use super::{Draft, Fault, Mark, Step};
use crate::rules::movegen::travel;
use crate::rules::{Bitboard, Operation, Position};

/// A draft with which at least one legal move begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Continuation {
    pub draft: Draft,
    /// Whether it is a legal move as it stands.
    pub whole: bool,
}

impl Position {
    /// Each origin from which one of these operations can be made, in the order of cells.
    #[doc(hidden)]
    pub fn beginnings(&self, operations: &[Operation]) -> Vec<Continuation> {
        let cells = self.variant().cells.into_iter();
        let drafts = cells.flat_map(|origin| operations.iter().map(move |&operation| Draft::new(operation, origin)));
        // Judging the others would only spell out why each is refused.
        let is_possible = |draft: &Draft| draft.operation == Operation::Birth || self.ours().has(draft.origin);
        drafts.filter(is_possible).filter_map(|draft| draft.if_viable(self)).collect()
    }
}

impl Draft {
    /// Each way to add one step, or a child's mass, on the way to a legal move.
    pub fn continuations(&self, position: &Position) -> Vec<Continuation> {
        if let Err(Fault::Illegal(_)) = self.judge(position) {
            return Vec::new();
        }
        self.extensions(position).into_iter().filter_map(|draft| draft.if_viable(position)).collect()
    }

    pub(super) fn if_viable(self, position: &Position) -> Option<Continuation> {
        let whole = match self.judge(position) {
            Ok(_) => true,
            Err(Fault::Illegal(_)) => return None,
            Err(Fault::Unfinished(_)) => {
                self.extensions(position).into_iter().find_map(|draft| draft.if_viable(position))?;
                false
            }
        };
        Some(Continuation { draft: self, whole })
    }

    /// The drafts one step longer that are worth judging.
    fn extensions(&self, position: &Position) -> Vec<Draft> {
        let last = self.steps.last().map_or(self.origin, |step| step.cell);
        let cells = match self.operation {
            Operation::Birth if self.child.is_none() => {
                let masses = 1..=position.variant().max_child;
                return masses.map(|mass| Draft { child: Some(mass), ..self.clone() }).collect();
            }
            Operation::Move | Operation::Merge | Operation::Eat if self.steps.is_empty() => {
                travel::reach(position, self.origin)
            }
            Operation::Birth | Operation::Move | Operation::Merge => Bitboard::EMPTY,
            Operation::Eat => position.board().occupied(),
            Operation::Sow => Bitboard::of(last).beside(),
            Operation::Burst => Bitboard::of(self.origin).beside(),
        };
        let steps = (cells & position.variant().cells).into_iter().flat_map(|cell| {
            let marks: &[Mark] =
                if position.tower(cell).is_some() { &[Mark::Merge, Mark::Remove] } else { &[Mark::Stand] };
            marks.iter().map(move |&mark| Step { mark, cell })
        });
        let extended = |step| {
            let mut draft = self.clone();
            draft.steps.try_push(step).ok().map(|()| draft)
        };
        steps.filter_map(extended).collect()
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::{Move, Variant};

    /// Positions of random games, with few enough moves to walk through every order of their cells.
    pub fn positions() -> Vec<Position> {
        let mut rng = fastrand::Rng::with_seed(1);
        let variants = ["standard", "small", "tiny", "files=5,ranks=4,home_ranks=2,max_mass=8,sow_min=2,burst_min=2"];
        let mut positions = Vec::new();
        for variant in variants.repeat(4) {
            let mut position = Position::start(variant.parse().unwrap());
            for _ in 0..60 {
                let moves = position.legal_moves();
                positions.extend((moves.len() < 1500 && rng.u8(..4) == 0).then_some(position));
                // Merging builds the tall towers that have the interesting moves.
                let merges = moves.iter().filter(|mv| mv.operation() == Operation::Merge).copied().collect::<Vec<_>>();
                let choices = if rng.bool() && !merges.is_empty() { merges } else { moves };
                let Some(mv) = rng.choice(choices) else { break };
                position.apply(mv);
            }
        }
        for fen in ["8/2dd4/8/8/8/8/8/1BF5 w", "7a/8/8/2b5/1cLb4/2DF4/8/8 w", "7a/8/8/8/8/O7/1O6/EO6 w"] {
            positions.push(Position::from_fen(fen, Variant::default()).unwrap());
        }
        positions
    }

    /// Every whole draft that can be built from these.
    pub fn whole_drafts(position: &Position, continuations: Vec<Continuation>) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for Continuation { draft, whole } in continuations {
            let further = draft.continuations(position);
            assert!(whole || !further.is_empty(), "{draft:?} is a dead end in {position:?}");
            drafts.extend(whole.then_some(draft));
            drafts.extend(whole_drafts(position, further));
        }
        drafts
    }

    #[test]
    fn building_cell_by_cell_reaches_exactly_the_legal_moves() {
        for position in positions() {
            let drafts = whole_drafts(&position, position.beginnings(&Operation::ALL));
            let built: BTreeSet<Move> = drafts.iter().map(|draft| draft.judge(&position).unwrap()).collect();
            assert_eq!(built, position.legal_moves().into_iter().collect(), "{position:?}");
            assert!(built.iter().all(|&mv| drafts.contains(&position.draft(mv))), "{position:?}");
        }
    }

    #[test]
    fn the_parts_of_a_burst_may_come_in_any_order() {
        let position = Position::from_fen("7a/8/8/8/2b5/2DA4/8/8 w", Variant::default()).unwrap();
        let next = Draft::parse("Sc3xc4").unwrap().continuations(&position);
        assert!(next.contains(&Continuation { draft: Draft::parse("Sc3xc4+d3").unwrap(), whole: true }));
    }
}
