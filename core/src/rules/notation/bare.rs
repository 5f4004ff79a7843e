//! Moves written without their letter, as chess players type them: `c3c4`, `c3-c4` or `b1xc1`.

use super::{Continuation, Draft, Mark, Spelling, Step};
use crate::rules::{Cell, Move, Operation, Position};

/// The cells of a move or of its beginning. A step without `+` or `x` leaves open what happens there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bare(Draft);

impl Bare {
    /// `None` if the text does not begin with a cell. `g7c8` does, and `Gg7xc8` does not.
    pub fn parse(text: &str) -> Option<Result<Bare, String>> {
        let text = text.trim();
        Cell::parse(text.get(..2)?)?;
        let is_a_birth = text[2..].strip_prefix(['=', 'm', 'M']).is_some_and(|mass| mass.parse::<u8>().is_ok());
        let operation = if is_a_birth { Operation::Birth } else { Operation::Move };
        Some(Draft::parse_cells(operation, text).map(Bare))
    }

    /// Whether a word names a tower and at least one cell for it, which no ordinary word does.
    pub fn is_like_a_move(word: &str) -> bool {
        matches!(Bare::parse(word), Some(Ok(Bare(draft))) if !draft.steps.is_empty() || draft.child.is_some())
    }

    /// Each way to read the cells with which a legal move begins.
    pub fn readings(&self, position: &Position) -> Vec<Continuation> {
        let Bare(written) = self;
        let fits = |operation: &Operation| match operation {
            Operation::Birth => written.steps.is_empty(),
            _ => written.child.is_none(),
        };
        let begun = |operation| Draft { child: written.child, ..Draft::new(operation, written.origin) };
        let mut drafts: Vec<Draft> = Operation::ALL.into_iter().filter(fits).map(begun).collect();
        for &Step { mark, cell } in &written.steps {
            let is_open = mark == Mark::Stand && position.tower(cell).is_some();
            let marks = if is_open { vec![Mark::Merge, Mark::Remove] } else { vec![mark] };
            let extended = |draft: &Draft, mark| {
                let mut draft = draft.clone();
                draft.steps.push(Step { mark, cell });
                draft
            };
            drafts = drafts.iter().flat_map(|draft| marks.iter().map(|&mark| extended(draft, mark))).collect();
        }
        drafts.into_iter().filter_map(|draft| draft.if_viable(position)).collect()
    }

    /// The one legal move with these cells, or why there is none or more than one.
    pub fn resolve(&self, position: &Position) -> Result<Draft, String> {
        let mut moves: Vec<(Move, Draft)> = Vec::new();
        for reading in self.readings(position) {
            let is_a_childless_birth = reading.draft.operation == Operation::Birth && !reading.whole;
            let completed = if is_a_childless_birth { reading.draft.continuations(position) } else { vec![reading] };
            moves.extend(completed.into_iter().filter_map(|it| Some((it.draft.judge(position).ok()?, it.draft))));
        }
        match &moves[..] {
            [] => Err(self.refusal(position)),
            [(_, draft)] => Ok(draft.clone()),
            several => {
                const MOST_NAMED: usize = 4;
                let names: Vec<_> = several.iter().take(MOST_NAMED).map(|(_, it)| it.spell(Spelling::Marked)).collect();
                let more = if several.len() > MOST_NAMED { " or another" } else { "" };
                Err(format!("these cells fit {} moves; write {}{more}", several.len(), names.join(" or ")))
            }
        }
    }

    /// What is wrong with the move that was most likely meant.
    pub fn refusal(&self, position: &Position) -> String {
        let Bare(mut draft) = self.clone();
        let is_empty = |cell| position.tower(cell).is_none();
        let is_beside_the_origin = |step: &Step| step.cell.distance(draft.origin) == 1;
        draft.operation = match draft.steps[..] {
            [] if is_empty(draft.origin) && position.beginnings(&[Operation::Birth]).is_empty() => draft.operation,
            [] if is_empty(draft.origin) => Operation::Birth,
            [] => draft.operation,
            [Step { mark: Mark::Stand, cell }] if is_empty(cell) => Operation::Move,
            [Step { mark: Mark::Stand | Mark::Merge, .. }] => Operation::Merge,
            ref steps if steps.len() == 1 || !steps.iter().any(|step| is_empty(step.cell)) => Operation::Eat,
            ref steps if steps.iter().all(is_beside_the_origin) => Operation::Burst,
            _ => Operation::Sow,
        };
        let meeting = if draft.operation == Operation::Eat { Mark::Remove } else { Mark::Merge };
        for step in draft.steps.iter_mut().filter(|step| step.mark == Mark::Stand && !is_empty(step.cell)) {
            step.mark = meeting;
        }
        draft.judge(position).err().map_or("no legal move has these cells".into(), |fault| fault.into_reason())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::next::tests::{positions, whole_drafts};
    use super::*;
    use crate::rules::Variant;

    #[test]
    fn cells_are_accepted_exactly_where_they_fit_one_move() {
        for position in positions() {
            let mut fitting = std::collections::BTreeMap::<String, BTreeSet<Move>>::new();
            for draft in whole_drafts(&position, position.beginnings(&Operation::ALL)) {
                let cells = [draft.origin].into_iter().chain(draft.steps.iter().map(|step| step.cell));
                let text = cells.map(|cell| cell.to_string()).collect();
                fitting.entry(text).or_default().insert(draft.judge(&position).unwrap());
            }
            for (text, moves) in fitting {
                let only = moves.first().copied().filter(|_| moves.len() == 1);
                assert_eq!(position.parse_move(&text).ok(), only, "{text} in {position:?}");
            }
        }
    }

    #[test]
    fn marks_choose_among_the_moves_and_a_refusal_says_why() {
        let position = Position::from_fen("8/2dd2B1/8/8/8/8/4DD2/1BF4a w", Variant::default()).unwrap();
        let read = |text| position.parse_move(text).map(|mv| position.spell(mv, Spelling::Marked));
        for (text, mv) in [
            ("g7g8", "Rg7-g8"),
            ("B1-B3", "Rb1-b3"),
            ("b1+c1", "Bb1+c1"),
            ("b1xc1", "Gb1xc1"),
            ("b1c1c7md7", "Gb1xc1xc7+d7"),
            ("e3", "Ne3=2"),
            ("e3=2", "Ne3=2"),
        ] {
            assert_eq!(read(text).as_deref(), Ok(mv));
        }
        for (text, reason) in [
            ("b1c1", "these cells fit 2 moves; write "),
            ("g7c8", "the way from g7 to c8 needs reserve 5, has 2"),
            ("c7c6", "is Black's"),
            ("a4a5", "there is no tower on a4"),
            ("g7", "it does not say where the tower goes"),
            ("e3=3", "has mass 2, not 3"),
            ("g7g9", "expected a cell"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.reason().contains(reason), "{error}");
        }
    }
}
