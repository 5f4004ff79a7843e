//! Seeded positions and games for tests.

use fastrand::Rng;

use super::{Board, Cell, Game, Position, Side, Tower, Variant};

/// A position under the standard rules.
pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::default()).unwrap()
}

/// The standard rules half of the time, and otherwise any.
fn variant(random: &mut Rng) -> Variant {
    if random.bool() {
        return Variant::default();
    }
    loop {
        let pairs: Vec<_> = Variant::ranges().map(|(name, range)| (name, random.u16(range).into())).collect();
        if let Ok(variant) = Variant::from_pairs(pairs) {
            return variant;
        }
    }
}

/// Up to a dozen towers, mostly light, anywhere on the board. Both sides have one.
pub fn scattered(seed: u64, count: usize) -> impl Iterator<Item = Position> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let variant = variant(&mut random);
        let mut cells: Vec<Cell> = variant.cells.into_iter().collect();
        random.shuffle(&mut cells);
        let mut board = Board::EMPTY;
        for (index, &cell) in cells.iter().take(random.usize(2..=12)).enumerate() {
            let heaviest = if random.u8(..4) == 0 { variant.max_mass } else { 4 };
            board.set(cell, Tower::new(Side::BOTH[index % 2], random.u8(1..=heaviest)));
        }
        Position::new(variant, board, Side::BOTH[random.usize(..2)])
    })
}

/// Up to 30 random plies from each of [`scattered`]'s positions.
pub fn games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let mut random = Rng::with_seed(seed);
    scattered(seed, count).map(move |start| {
        let mut game = Game::new(start);
        for _ in 0..30 {
            // Sorted, so that the games do not change with the generator's order.
            let mut moves = game.position().legal_moves();
            moves.sort_unstable();
            let Some(mv) = random.choice(moves) else { break };
            game.push(mv);
        }
        game
    })
}
