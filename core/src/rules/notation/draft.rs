//! The written form of a move, or of its beginning, before the rules have judged it.

use arrayvec::ArrayVec;

use super::{Bare, Spelling};
use crate::rules::movegen::split::SOW_LIMIT;
use crate::rules::{Cell, Operation, Position, excerpt};

/// What happens on a cell of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `-`: it stands on an empty cell.
    Stand,
    /// `+`: it merges.
    Merge,
    /// `x`: it eats or destroys.
    Remove,
}

impl Mark {
    pub fn spell(self, spelling: Spelling) -> &'static str {
        match (self, spelling) {
            (Mark::Stand, Spelling::Marked) => "-",
            (Mark::Stand, Spelling::Wire) => "",
            (Mark::Merge, Spelling::Marked) => "+",
            (Mark::Merge, Spelling::Wire) => "m",
            (Mark::Remove, _) => "x",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub mark: Mark,
    pub cell: Cell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub operation: Operation,
    pub origin: Cell,
    pub steps: ArrayVec<Step, SOW_LIMIT>,
    /// The mass written after a birth's cell.
    pub child: Option<u8>,
}

impl Draft {
    pub fn new(operation: Operation, origin: Cell) -> Draft {
        Draft { operation, origin, steps: ArrayVec::new(), child: None }
    }

    /// Reads a letter, an origin and any whole steps, in either spelling and any letter case.
    pub fn parse(text: &str) -> Result<Draft, String> {
        let (operation, rest) = Draft::parse_operation(text.trim())?;
        Draft::parse_cells(operation, rest)
    }

    /// Like [`Draft::parse`], but also takes cells without a letter, if they fit one legal move.
    pub fn read(text: &str, position: &Position) -> Result<Draft, String> {
        Bare::parse(text).map_or_else(|| Draft::parse(text), |bare| bare?.resolve(position))
    }

    /// Reads what follows the letter.
    pub(super) fn parse_cells(operation: Operation, text: &str) -> Result<Draft, String> {
        let (origin, mut rest) = parse_cell(text)?;
        let mut draft = Draft::new(operation, origin);
        if operation == Operation::Birth && !rest.is_empty() {
            let digits =
                rest.strip_prefix(['=', 'm', 'M']).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()));
            let mass = digits.and_then(|digits| digits.parse().ok());
            draft.child = Some(mass.ok_or("a birth ends with its child's mass, as in Nd2=2")?);
            return Ok(draft);
        }
        while let Some(first) = rest.chars().next() {
            let (mark, width) = match first {
                '+' | 'm' | 'M' => (Mark::Merge, 1),
                'x' | 'X' | '×' => (Mark::Remove, first.len_utf8()),
                '-' | '‐' | '‑' | '–' | '—' | '−' => (Mark::Stand, first.len_utf8()),
                _ => (Mark::Stand, 0),
            };
            let (cell, after) = parse_cell(&rest[width..])?;
            draft.steps.try_push(Step { mark, cell }).map_err(|_| "it has more cells than any move can")?;
            rest = after;
        }
        Ok(draft)
    }

    /// Splits the operation's letter, or `Dt` or `Ds`, from the rest of a move.
    pub fn parse_operation(text: &str) -> Result<(Operation, &str), String> {
        let split = text.strip_prefix(['D', 'd']);
        let mut letters = split.unwrap_or(text).chars();
        let letter = letters.next().map(|letter| letter.to_ascii_uppercase());
        let named = |operation: &Operation| {
            Some(operation.letter()) == letter && (split.is_none() || operation.family() == 'D')
        };
        let operation = Operation::ALL
            .into_iter()
            .find(named)
            .ok_or("a move begins with R, G, B, T, S or N, or with a cell, as in Rc3-c4 or c3c4")?;
        Ok((operation, letters.as_str()))
    }

    pub fn spell(&self, spelling: Spelling) -> String {
        let mut text = String::with_capacity(24);
        let push_cell =
            |text: &mut String, cell: Cell| text.extend([b'a' + cell.file(), b'1' + cell.rank()].map(char::from));
        text.push(self.operation.letter());
        push_cell(&mut text, self.origin);
        for step in &self.steps {
            text.push_str(step.mark.spell(spelling));
            push_cell(&mut text, step.cell);
        }
        if let Some(mass) = self.child {
            text.push(if spelling == Spelling::Marked { '=' } else { 'm' });
            text.push_str(&mass.to_string());
        }
        text
    }
}

fn parse_cell(text: &str) -> Result<(Cell, &str), String> {
    let cell = text.split_at_checked(2).and_then(|(name, rest)| Some((Cell::parse(name)?, rest)));
    cell.ok_or_else(|| match text {
        "" => "a cell is missing at its end".into(),
        _ => format!("expected a cell from a1 to h8 at '{}'", excerpt(text)),
    })
}
