//! A board as a map from cells to towers.

use std::collections::BTreeMap;

/// A rank and a file, from 0. Compares in the order a1, b1, … h8.
pub type Cell = (i32, i32);

/// A variant's parameters by name.
pub type Rules = BTreeMap<&'static str, u16>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tower {
    pub white: bool,
    pub mass: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board<'a> {
    pub rules: &'a Rules,
    pub towers: BTreeMap<Cell, Tower>,
    pub white_to_move: bool,
    pub quiet_plies: i32,
    pub move_number: i32,
}

pub fn name((rank, file): Cell) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

impl<'a> Board<'a> {
    /// Reads a correct FEN of four fields.
    pub fn new(fen: &str, rules: &'a Rules) -> Board<'a> {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut towers = BTreeMap::new();
        for (rank, row) in (0..).zip(fields[0].split('/').rev()) {
            let mut file = 0;
            for letter in row.bytes() {
                if letter.is_ascii_digit() {
                    file += i32::from(letter - b'0');
                } else {
                    let mass = i32::from(letter.to_ascii_lowercase() - b'a') + 1;
                    towers.insert((rank, file), Tower { white: letter.is_ascii_uppercase(), mass });
                    file += 1;
                }
            }
        }
        let (quiet_plies, move_number) = (fields[2].parse().unwrap(), fields[3].parse().unwrap());
        Board { rules, towers, white_to_move: fields[1] == "w", quiet_plies, move_number }
    }

    pub fn fen(&self) -> String {
        let letter = |cell| match self.towers.get(&cell) {
            Some(tower) => char::from(if tower.white { b'A' } else { b'a' } + tower.mass as u8 - 1),
            None => '.',
        };
        let row = |rank| (0..self.rule("files")).map(|file| letter((rank, file))).collect::<String>();
        let mut board = (0..self.rule("ranks")).rev().map(row).collect::<Vec<_>>().join("/");
        for run in (1..=8).rev() {
            board = board.replace(&".".repeat(run), &run.to_string());
        }
        format!("{board} {} {} {}", if self.white_to_move { 'w' } else { 'b' }, self.quiet_plies, self.move_number)
    }

    pub fn rule(&self, name: &str) -> i32 {
        self.rules[name].into()
    }

    /// The cells one step away, each with the step's cost.
    pub fn neighbours(&self, (rank, file): Cell) -> Vec<(Cell, i32)> {
        let steps = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        let on_board =
            |(rank, file): Cell| (0..self.rule("ranks")).contains(&rank) && (0..self.rule("files")).contains(&file);
        let step = |(up, right): Cell| ((rank + up, file + right), if up != 0 && right != 0 { 2 } else { 1 });
        steps.into_iter().map(step).filter(|&(cell, _)| on_board(cell)).collect()
    }

    pub fn beside(&self, cell: Cell) -> Vec<Cell> {
        self.neighbours(cell).into_iter().filter(|&(_, cost)| cost == 1).map(|(cell, _)| cell).collect()
    }
}
