//! Seeded variants and positions, from bare to crowded.

use dualchess::{Position, Variant};
use fastrand::Rng;

pub fn variant(rng: &mut Rng) -> Variant {
    if rng.u8(..4) == 0 {
        return Variant::default();
    }
    let ranges = [
        ("files", 3..=8),
        ("ranks", 3..=8),
        ("home_ranks", 1..=1),
        ("max_mass", 8..=15),
        ("max_range", 2..=8),
        ("max_eats", 1..=4),
        ("sow_min", 2..=8),
        ("sow_max", 2..=6),
        ("burst_min", 2..=8),
        ("max_child", 1..=7),
        ("quiet_limit", 10..=1000),
    ];
    ranges.map(|(name, range)| format!("{name}={}", rng.u16(range))).join(",").parse().unwrap()
}

/// The rows of a board from the top, with `1` for each empty cell.
pub fn rows(rng: &mut Rng, variant: Variant) -> Vec<Vec<char>> {
    let rule = |name| variant.parameters().find(|&(key, _)| key == name).unwrap().1 as usize;
    let palettes: [&[u8]; 6] = [
        &[1, 1, 1, 2, 2, 3, 4],
        &[1, 2, 2, 4, 4, 6, 8],
        &[1, 2, 3, 3, 6, 9, 12, 15],
        &[4, 4, 6, 8, 10, 14],
        &[7, 8, 9, 11, 13, 15],
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    ];
    let palette = palettes[rng.usize(..palettes.len())];
    let (files, ranks) = (rule("files"), rule("ranks"));
    let mut rows = vec![vec!['1'; files]; ranks];
    // Towers gather in one part of the board, so that even a few of them meet.
    let (width, height) = (rng.usize(2..=files), rng.usize(2..=ranks));
    let (left, top) = (rng.usize(..=files - width), rng.usize(..=ranks - height));
    for _ in 0..rng.usize(2..=18) {
        let mass = palette[rng.usize(..palette.len())].min(rule("max_mass") as u8);
        let unit = if rng.bool() { b'A' } else { b'a' };
        rows[top + rng.usize(..height)][left + rng.usize(..width)] = char::from(unit + mass - 1);
    }
    rows
}

pub fn from_rows(rows: &[Vec<char>], rest: &str, variant: Variant) -> Position {
    let board: Vec<String> = rows.iter().map(String::from_iter).collect();
    Position::from_fen(&format!("{} {rest}", board.join("/")), variant).unwrap()
}

pub fn position(rng: &mut Rng) -> Position {
    let variant = variant(rng);
    let rest = format!("{} {} {}", if rng.bool() { 'w' } else { 'b' }, rng.u8(..120), rng.u8(1..));
    from_rows(&rows(rng, variant), &rest, variant)
}
