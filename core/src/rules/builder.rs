//! Setting up a position tower by tower.

use super::{Board, Cell, Position, Side, Tower, Variant};

/// Why a set-up is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

/// A position that is being set up. Nothing is checked until [`PositionBuilder::build`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionBuilder {
    variant: Variant,
    towers: [Option<(Side, u8)>; 64],
    side: Side,
    quiet_plies: u32,
    move_number: u32,
}

impl PositionBuilder {
    /// An empty board, with White to make move 1.
    pub fn new(variant: Variant) -> PositionBuilder {
        PositionBuilder { variant, towers: [None; 64], side: Side::White, quiet_plies: 0, move_number: 1 }
    }

    /// Puts a tower on a cell, in place of any other.
    pub fn put(&mut self, cell: Cell, side: Side, mass: u8) -> &mut PositionBuilder {
        self.towers[cell.index()] = Some((side, mass));
        self
    }

    /// Empties a cell.
    pub fn remove(&mut self, cell: Cell) -> &mut PositionBuilder {
        self.towers[cell.index()] = None;
        self
    }

    /// Sets whose turn it is.
    pub fn side_to_move(&mut self, side: Side) -> &mut PositionBuilder {
        self.side = side;
        self
    }

    /// Sets the plies since the last take.
    pub fn quiet_plies(&mut self, plies: u32) -> &mut PositionBuilder {
        self.quiet_plies = plies;
        self
    }

    /// Sets the move number, which starts at 1.
    pub fn move_number(&mut self, number: u32) -> &mut PositionBuilder {
        self.move_number = number;
        self
    }

    /// The position, if a FEN could hold it: there is a tower, each stands on the variant's board
    /// with a mass that it allows, and the move number is not 0.
    pub fn build(&self) -> Result<Position, SetupError> {
        let (variant, mut board) = (self.variant, Board::EMPTY);
        for (index, tower) in self.towers.into_iter().enumerate() {
            let (cell, Some((side, mass))) = (Cell::from_index(index), tower) else { continue };
            if !variant.cells.has(cell) {
                return Err(SetupError(format!("{cell} is not on the board of variant {variant}")));
            } else if !(1..=variant.max_mass).contains(&mass) {
                let most = variant.max_mass;
                return Err(SetupError(format!("the mass on {cell} is {mass}, but must be from 1 to {most}")));
            }
            board.set(cell, Tower::new(side, mass));
        }
        if board.occupied().is_empty() {
            return Err(SetupError("the board has no tower".into()));
        } else if self.move_number == 0 {
            return Err(SetupError("the move number is 0, but starts at 1".into()));
        }
        Ok(Position::new(variant, board, self.side).with_counters(self.quiet_plies, self.move_number))
    }
}

impl From<Position> for PositionBuilder {
    fn from(position: Position) -> PositionBuilder {
        let tower = |index| position.tower(Cell::from_index(index)).map(|tower| (tower.side(), tower.mass()));
        PositionBuilder {
            variant: *position.variant(),
            towers: std::array::from_fn(tower),
            side: position.side_to_move(),
            quiet_plies: position.quiet_plies(),
            move_number: position.move_number(),
        }
    }
}
