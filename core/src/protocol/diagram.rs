//! The board as text, for people.

use crate::rules::{Cell, Position, Side};

/// Rank by rank from the top: `W4` is a white tower of mass 4, and `b12` a black one of 12.
pub fn diagram(position: &Position) -> String {
    let variant = position.variant();
    let draw = |cell| match position.tower(cell) {
        None => format!("{:>4}", "."),
        Some(tower) => {
            format!("{:>4}", format!("{}{}", if tower.side() == Side::White { 'W' } else { 'b' }, tower.mass()))
        }
    };
    let mut text = String::new();
    for rank in (0..variant.ranks).rev() {
        let cells: String = (0..variant.files).filter_map(|file| Cell::new(file, rank)).map(draw).collect();
        text += &format!(" {}{cells}\n", rank + 1);
    }
    let files: String = (b'a'..).take(variant.files.into()).map(|file| format!("{:>4}", char::from(file))).collect();
    text + "  " + &files
}
