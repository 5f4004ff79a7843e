//! Positions as text.

use std::fmt::{self, Write};

use super::{Board, Cell, Position, Side, Tower, Variant, excerpt};

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN: {0}")]
pub struct FenError(String);

impl FenError {
    pub(super) fn after_startpos(word: &str) -> FenError {
        FenError(format!("'{}' follows startpos, where only 'moves' may", excerpt(word)))
    }
}

impl Position {
    /// Reads a FEN: the board, `w` or `b`, and optionally the quiet plies and the move number.
    /// What chess programs add, such as `- -` for castling and en passant, is ignored.
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Position, FenError> {
        read(fen, variant).map_err(FenError)
    }
}

fn read(fen: &str, variant: Variant) -> Result<Position, String> {
    // A link has underscores for spaces, and EPD ends with a semicolon.
    let fields = fen.trim_end().trim_end_matches(';').split(|c: char| c.is_whitespace() || c == '_');
    let mut fields = fields.filter(|field| !field.is_empty());
    let board = fields.next().ok_or("it is empty")?;
    // Programs for chess variants add an empty hand, and some end the last rank like the others.
    let board = ["[]", "[-]", "/"].iter().find_map(|ending| board.strip_suffix(ending)).unwrap_or(board);
    let board = read_board(board, &variant)?;
    let side = match fields.next() {
        Some("w" | "W") => Side::White,
        Some("b" | "B") => Side::Black,
        Some(other) => return Err(format!("the side to move is '{}', but must be w or b", excerpt(other))),
        None => return Err("the side to move (w or b) is missing after the board".into()),
    };
    let is_castling = |field: &str| field == "-" || field.chars().all(|c| "KQkq".contains(c));
    let fields: Vec<&str> = fields.collect();
    let mut fields = match fields[..] {
        [castling, "-", ref counters @ ..] if is_castling(castling) => counters,
        ["-", _, _] => &fields[1..],
        _ => &fields[..],
    }
    .iter()
    .copied();
    let quiet_plies = read_counter(fields.next(), "the count of plies since the last take")?;
    let move_number = read_counter(fields.next(), "the move number")?.max(1);
    if let Some(extra) = fields.next() {
        return Err(format!("'{}' follows the move number, which is the last field", excerpt(extra)));
    }
    Ok(Position::new(variant, board, side).with_counters(quiet_plies, move_number))
}

/// 0 if it is left out.
fn read_counter(field: Option<&str>, name: &str) -> Result<u32, String> {
    let Some(field) = field.filter(|&field| field != "-") else { return Ok(0) };
    field
        .parse()
        .map_err(|_| format!("{name} is '{}', but must be a whole number from 0 to {}", excerpt(field), u32::MAX))
}

fn read_board(text: &str, variant: &Variant) -> Result<Board, String> {
    let ranks = text.split('/').count();
    if ranks != usize::from(variant.ranks) {
        let noun = if ranks == 1 { "rank" } else { "ranks" };
        return Err(format!(
            "'{}' has {ranks} {noun}, but the board of variant {variant} has {}",
            excerpt(text),
            variant.ranks
        ));
    }
    let mut board = Board::EMPTY;
    for (row, rank) in text.split('/').zip((0..variant.ranks).rev()) {
        read_rank(row, rank, variant, &mut board).map_err(|cause| format!("rank {} {cause}", rank + 1))?;
    }
    if board.occupied().is_empty() {
        return Err("the board has no tower".into());
    }
    Ok(board)
}

fn read_rank(row: &str, rank: u8, variant: &Variant, board: &mut Board) -> Result<(), String> {
    let mut file = 0;
    for letter in row.chars() {
        if let Some(run @ 1..) = letter.to_digit(10) {
            file += run as usize;
            continue;
        }
        let tower = Tower::from_letter(letter).ok_or_else(|| {
            format!("holds {letter:?}, which is neither a run of 1 to 8 cells nor a tower A to O or a to o")
        })?;
        if tower.mass() > variant.max_mass {
            return Err(format!("holds '{letter}', of mass {}, but max_mass is {}", tower.mass(), variant.max_mass));
        }
        if file < usize::from(variant.files) {
            board.set(Cell::from_index(usize::from(rank) * 8 + file), Some(tower));
        }
        file += 1;
    }
    if file != usize::from(variant.files) {
        return Err(format!("has {file} cells, but the board of variant {variant} has {} files", variant.files));
    }
    Ok(())
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..self.variant().ranks).rev() {
            let mut run = 0;
            for cell in (0..self.variant().files).filter_map(|file| Cell::new(file, rank)) {
                match self.tower(cell) {
                    None => run += 1,
                    Some(tower) if run == 0 => f.write_char(tower.letter())?,
                    Some(tower) => write!(f, "{}{}", std::mem::take(&mut run), tower.letter())?,
                }
            }
            if run > 0 {
                write!(f, "{run}")?;
            }
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        let side = if self.side_to_move() == Side::White { 'w' } else { 'b' };
        write!(f, "{side} {} {}", self.quiet_plies(), self.move_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ; variant {}", self.variant())
    }
}
