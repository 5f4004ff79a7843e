//! The force field: the sum of all kernels, White's positive and Black's negative.

use super::kernels::{Kernels, Plane};
use super::sources::{Source, catapults};
use crate::cpu::dispatched;
use crate::rules::movegen::birth::centres;
use crate::rules::{Bitboard, Board, Cell, Position, Side, Tower, Variant};

/// The force on every cell. It remembers the board that it is the field of, so it can follow any
/// change by the kernels of what changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    force: Plane,
    board: Board,
    centres: [Bitboard; 2],
    catapults: [Bitboard; 2],
}

/// A cell whose force no cell round it exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Extremum {
    /// Where it is.
    pub cell: Cell,
    /// White-positive.
    pub value: i32,
}

/// Where each side's force is locally greatest, the strongest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Extrema {
    /// White's.
    pub peaks: Vec<Extremum>,
    /// Black's.
    pub troughs: Vec<Extremum>,
}

dispatched! {
    fn follow_fast(field: &mut Field, earlier: &Field, position: &Position, kernels: &Kernels) = Field::follow;
}

impl Field {
    /// The field of an empty board.
    pub const EMPTY: Field = Field {
        force: Plane([0; 64]),
        board: Board::EMPTY,
        centres: [Bitboard::EMPTY; 2],
        catapults: [Bitboard::EMPTY; 2],
    };

    pub fn new(position: &Position, kernels: &Kernels) -> Field {
        let mut field = Field::EMPTY;
        follow_fast(&mut field, &Field::EMPTY, position, kernels);
        field
    }

    /// Becomes the field of a position, from that of an `earlier` one under the same rules and kernels.
    #[inline(always)]
    pub fn follow(&mut self, earlier: &Field, position: &Position, kernels: &Kernels) {
        let (table, board) = (kernels.table(position.variant()), position.board());
        let mut force = earlier.force;
        let sign = |board: &Board, cell| if board.side(Side::White).has(cell) { 1 } else { -1 };
        for cell in earlier.board.difference(board) {
            force.add(table.kernel(Source::Tower(earlier.board.mass(cell)), cell), -sign(&earlier.board, cell));
            force.add(table.kernel(Source::Tower(board.mass(cell)), cell), sign(board, cell));
        }
        for side in Side::BOTH {
            let index = side.index();
            (self.centres[index], self.catapults[index]) = (centres(board, side), catapults(board, side));
            for (source, before, now) in [
                (Source::Centre, earlier.centres[index], self.centres[index]),
                (Source::Catapult, earlier.catapults[index], self.catapults[index]),
            ] {
                for cell in before ^ now {
                    force
                        .add(table.kernel(source, cell), if now.has(cell) { side.sign() } else { -side.sign() } as i16);
                }
            }
        }
        (self.force, self.board) = (force, *board);
    }

    /// Two White-positive sums over the towers: of the force that favours a tower, and of the force
    /// against it times its mass.
    #[inline(always)]
    pub fn on_towers(&self) -> (i32, i32) {
        let (mut support, mut siege) = (0, 0);
        for (index, &force) in self.force.0.iter().enumerate() {
            let code = Tower::code(self.board.tower(Cell::from_index(index))) as i16;
            let (white, black) = (force.max(0), force.min(0));
            let (favouring, against) = if code < 16 { (white, black) } else { (black, white) };
            support += i32::from(favouring) * i32::from(code.min(1));
            siege += i32::from(against) * i32::from(code & 15);
        }
        (support, siege)
    }

    /// The force on a cell, White-positive.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> i32 {
        self.force.0[cell.index()].into()
    }

    /// The White-positive sum over a variant's board, each cell counted up to `cap` either way.
    #[inline(always)]
    pub fn capped_sum(&self, variant: &Variant, cap: i16) -> i32 {
        let whole_grid: i16 = self.force.0.iter().map(|force| (*force).min(cap).max(-cap)).sum();
        let outside = (!variant.cells).into_iter().map(|cell| self.at(cell).clamp((-cap).into(), cap.into()));
        i32::from(whole_grid) - outside.sum::<i32>()
    }

    /// A side's towers that belong to a centre.
    #[inline(always)]
    pub fn centres(&self, side: Side) -> Bitboard {
        self.centres[side.index()]
    }

    /// The runners of a side's loaded catapults.
    #[inline(always)]
    pub fn catapults(&self, side: Side) -> Bitboard {
        self.catapults[side.index()]
    }

    pub fn all_extrema(&self, variant: &Variant) -> Extrema {
        Extrema { peaks: self.extrema(variant, Side::White), troughs: self.extrema(variant, Side::Black) }
    }

    /// Where a side's force is locally greatest, strongest first: the peaks for White, the troughs
    /// for Black. Each cell is compared with the eight round it, and a plateau counts whole.
    pub fn extrema(&self, variant: &Variant, side: Side) -> Vec<Extremum> {
        let own = |cell: Cell| self.at(cell) * side.sign();
        let is_top = |&cell: &Cell| {
            let row = Bitboard::of(cell) | Bitboard::of(cell).along_ranks();
            own(cell) > 0
                && ((row | row.along_files()) & variant.cells).into_iter().all(|other| own(other) <= own(cell))
        };
        let mut tops: Vec<Cell> = variant.cells.into_iter().filter(is_top).collect();
        tops.sort_by_key(|&cell| -own(cell));
        tops.into_iter().map(|cell| Extremum { cell, value: self.at(cell) }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coefficients::Coefficients;
    use crate::rules::samples;

    fn plain_force(position: &Position, coefficients: &Coefficients, cell: Cell) -> i32 {
        let height = |source: Source, from: Cell| {
            let shares = source.shares(from.distance(cell), position.variant().max_range);
            shares.map(|(id, share)| coefficients[id] as f32 * share).sum::<f32>().round() as i32
        };
        Source::on(position).map(|(source, from, side)| side.sign() * height(source, from)).sum()
    }

    #[test]
    fn incremental_portable_and_dispatched_fields_equal_the_plain_sum() {
        let coefficients = Coefficients::default();
        let kernels = Kernels::new(&coefficients);
        for game in samples::games(1, 20) {
            let mut portable = Field::EMPTY;
            for (position, _) in game.replay() {
                portable.follow(&portable.clone(), &position, &kernels);
                assert_eq!(portable, Field::new(&position, &kernels));
                for cell in position.variant().cells {
                    assert_eq!(
                        portable.at(cell),
                        plain_force(&position, &coefficients, cell),
                        "{cell} in {position:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn combinations_have_kernels_of_their_own() {
        let position = samples::position("7a/8/8/8/8/8/B7/1DD5 w");
        let combinations: Vec<_> =
            Source::on(&position).filter(|(source, ..)| !matches!(source, Source::Tower(_))).collect();
        let named: Vec<_> = combinations.iter().map(|(source, cell, _)| format!("{source:?} {cell}")).collect();
        assert_eq!(named, ["Centre b1", "Centre c1", "Catapult a2"]);
    }

    #[test]
    fn lone_towers_are_the_extrema() {
        let position = samples::position("8/6c1/8/8/8/8/1D6/8 w");
        let mut coefficients = Coefficients::default();
        coefficients.overlay_pairs("kernel_peak_3=60,kernel_rim_3=20,kernel_peak_4=80,kernel_rim_4=20").unwrap();
        coefficients.overlay_pairs("kernel_fringe_3=5,kernel_fringe_4=5").unwrap();
        let field = Field::new(&position, &Kernels::new(&coefficients));
        let cells =
            |side| field.extrema(position.variant(), side).iter().map(|top| top.cell.to_string()).collect::<Vec<_>>();
        assert_eq!((cells(Side::White), cells(Side::Black)), (vec!["b2".to_owned()], vec!["g7".to_owned()]));
    }
}
