//! The phrases of which sentences are made. They address the side that makes the move.

use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Cell, Move, Position, Side, Spelling};

/// The end of a long line is guesswork.
const PLIES_SHOWN: usize = 8;

/// As much of a line as is worth reading.
pub fn shown(line: &[Move]) -> &[Move] {
    &line[..line.len().min(PLIES_SHOWN)]
}

/// A legal line as in a game's record: `12... Rc6-c5 13. Bc3+d4`.
pub fn numbered(position: &Position, line: &[Move]) -> String {
    let write = |(index, (position, mv)): (usize, (Position, Move))| {
        let (number, text) = (position.move_number(), position.spell(mv, Spelling::Marked));
        match (position.side_to_move(), index) {
            (Side::White, _) => format!("{number}. {text}"),
            (Side::Black, 0) => format!("{number}... {text}"),
            (Side::Black, _) => text,
        }
    };
    position.along(line).enumerate().map(write).collect::<Vec<_>>().join(" ")
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// `1 move` or `2 moves`.
pub fn counted(count: impl Into<u64>, thing: &str) -> String {
    match count.into() {
        1 => format!("1 {thing}"),
        count => format!("{count} {thing}s"),
    }
}

/// `a unit`, `a 4` or `an 8`.
pub fn a_tower(mass: u8) -> String {
    format!("{} {}", if matches!(mass, 8 | 11) { "an" } else { "a" }, by_mass(mass))
}

/// `unit` or `4`.
pub fn by_mass(mass: u8) -> String {
    if mass == 1 { "unit".into() } else { mass.to_string() }
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// Names the towers of one position.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub position: &'a Position,
    pub you: Side,
}

impl Names<'_> {
    /// `your 4 on c3`, or `the unit on d5` for an enemy's.
    pub fn tower(self, cell: Cell) -> String {
        let board = self.position.board();
        let whose = if board.side(self.you).has(cell) { "your" } else { "the" };
        format!("{whose} {} on {cell}", by_mass(board.mass(cell)))
    }

    pub fn towers(self, cells: Bitboard) -> String {
        listed(cells.into_iter().map(|cell| self.tower(cell)))
    }

    /// Like [`Names::tower`], but a tower of a centre is named as that.
    pub fn target(self, cell: Cell) -> String {
        match Side::BOTH.into_iter().find(|&side| centres(self.position.board(), side).has(cell)) {
            Some(side) if side == self.you => format!("your centre on {cell}"),
            Some(_) => format!("the enemy centre on {cell}"),
            None => self.tower(cell),
        }
    }
}
